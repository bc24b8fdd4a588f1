//! The positions that have stood, and which of them may not come back.

use henka_stones::{Colour, scramble};

use super::Pipeline;
use crate::rules::Ko;

/// Notes that the position on a board has stood.
#[inline(always)]
pub(super) fn note_position(game: &mut Pipeline, board: usize) {
    if matches!(game.plan.ko, Ko::Positional | Ko::Situational) {
        let state = game.state.board(board);
        game.state.history.insert(key(
            game,
            board,
            state.position.hash(),
            state.progress.turn.to_move,
        ));
    }
}

/// Notes a position as if this colour had been to move in it, and had passed.
pub(super) fn note_as_passed(game: &mut Pipeline, board: usize, hash: u64, colour: Colour) {
    game.state.history.insert(key(game, board, hash, colour));
    game.state.progress_mut(board).previous = Some(hash);
}

/// Whether the ko rule bars a position. `previous` stood before the previous move.
#[inline(always)]
pub(super) fn repeats(
    game: &Pipeline,
    board: usize,
    hash: u64,
    previous: Option<u64>,
    to_move: Colour,
) -> bool {
    match game.plan.ko {
        Ko::None => false,
        Ko::Simple => previous == Some(hash),
        Ko::Positional | Ko::Situational => {
            game.state.history.contains(key(game, board, hash, to_move))
        }
    }
}

#[inline(always)]
fn key(game: &Pipeline, board: usize, hash: u64, to_move: Colour) -> u64 {
    let key = hash ^ game.state.progress(board).epoch;
    match game.plan.ko {
        Ko::Situational => key ^ scramble(u64::MAX - to_move as u64),
        _ => key,
    }
}
