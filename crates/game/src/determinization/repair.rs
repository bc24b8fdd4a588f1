//! Making a made-up game agree with what a seat has seen, by force.

use henka_board::{Point, PointSet};
use henka_stones::Colour;

use super::observation::{Observation, believed_by, differences};
use crate::lot::Lot;
use crate::pipeline::{Listener, Pipeline, actions, enumeration};
use crate::state::State;
use crate::visibility::Belief;
use crate::{Dice, Seat};

/// How many points are tried for a stone that has to go somewhere else.
const REHOUSING_TRIES: usize = 16;

/// Leaves no trace of what one seat cannot know in a game whose stones it can see: the lot, the
/// others' sealed choices, and the order that refused tries have left the points in.
pub(super) fn redraw_secrets(game: &mut Pipeline, seat: Seat, dice: &mut Dice) {
    let listener = std::mem::replace(&mut game.listener, Listener::Nobody);
    let state = game.state_mut();
    state.course.lot = Lot::new(dice.roll());
    for board in 0..state.boards().len() {
        state.rewire(board, state.graph(board).clone(), state.board(board).edits.clone());
    }
    for other in state.reopen(seat).seats() {
        let mut actions = enumeration::candidates(game, other).unwrap_or_default();
        while !actions.is_empty()
            && actions::act(game, other, &actions.swap_remove(dice.below(actions.len()))).is_err()
        {
        }
    }
    game.listener = listener;
}

/// Forces a game to look as it should to a seat. Unseen stones that are in the way, or were
/// captured though the seat heard of no such thing, go to other points.
pub(super) fn repair(game: &mut Pipeline, seat: Seat, wanted: &Observation, dice: &mut Dice) {
    let (believed, is_hidden) = (believed_by(game, seat), game.beliefs().is_some());
    let state = game.state_mut();
    for (board, (has, wants)) in believed.iter().zip(&wanted.boards).enumerate() {
        let homeless = repair_board(state, board, state.holding(seat), has, wants);
        if is_hidden {
            homeless.into_iter().for_each(|colour| rehouse(state, board, colour, dice));
            give_air(state, board, wants);
        }
        (state.progress_mut(board).turn.to_move, state.ledger_mut(board).komi) =
            wanted.course.boards[board];
    }
    state.commit();
    (state.course.holders, state.course.moves) = (wanted.course.holders, wanted.course.moves);
    if let Some(beliefs) = game.listener.referee().and_then(|visibility| visibility.beliefs_mut()) {
        beliefs.viewers[seat.index()].clone_from(&wanted.boards);
    }
}

/// Puts right the stones and prisoners that a seat sees, and returns the colours of the stones that
/// this leaves with no point.
fn repair_board(
    state: &mut State,
    board: usize,
    own: Option<Colour>,
    has: &Belief,
    wants: &Belief,
) -> Vec<Colour> {
    let mut homeless = Vec::new();
    for point in (&differences(has, wants) & state.graph(board).all()).iter() {
        let (stone, was) = (wants.stones.get(&point), state.position(board).at(point));
        let colour = stone.map(|stone| match stone.0 {
            Colour::Unknown => was.unwrap_or(state.progress(board).last.colour),
            colour => colour,
        });
        homeless.extend(was.filter(|_| was != colour && was != own));
        set(state, board, point, colour);
        state.markings_mut(board).marks.extend(stone.and_then(|it| Some((point, it.1.clone()?))));
    }
    for taker in state.roster.colours().iter() {
        let (taken, told, victim) =
            (has.prisoners[taker], wants.prisoners[taker], state.opponent(taker));
        let prisoners = &mut state.progress_mut(board).prisoners[taker];
        *prisoners = (*prisoners + told).saturating_sub(taken);
        if Some(victim) != own {
            homeless.extend((told..taken).map(|_| victim));
        }
    }
    homeless
}

/// Moves the unseen stones on some points of a seat's board to other points.
pub(super) fn make_room(game: &mut Pipeline, seat: Seat, points: &PointSet, dice: &mut Dice) {
    let board = game.board_of(seat);
    let (seen, state) = (believed_by(game, seat).swap_remove(board), game.state_mut());
    for point in points.iter().filter(|point| !seen.stones.contains_key(point)) {
        if let Some(colour) = state.position(board).at(point) {
            rehouse(state, board, colour, dice);
            set(state, board, point, None);
        }
    }
    state.commit();
    (state.progress_mut(board).previous, state.history) = Default::default();
}

fn set(state: &mut State, board: usize, point: Point, stone: Option<Colour>) {
    state.position_mut(board).set(point, stone);
    state.forget_stones(board, &PointSet::of(point));
}

fn rehouse(state: &mut State, board: usize, colour: Colour, dice: &mut Dice) {
    let position = state.position_mut(board);
    let empty = position.empty_points();
    let draws = (0..REHOUSING_TRIES).filter_map(|_| empty.get(dice.below(empty.len())));
    let home = draws.copied().find(|point| {
        let forecast = position.forecast(*point, colour);
        forecast.breathes && !forecast.captures
    });
    home.into_iter().for_each(|point| position.place(point, colour));
}

/// Takes off unseen stones until every chain has a liberty, where that can be done.
fn give_air(state: &mut State, board: usize, seen: &Belief) {
    for stone in state.board(board).without_liberty().iter() {
        let position = state.position(board);
        if position.at(stone).is_some() && !position.has_liberty(stone) {
            let chain: PointSet = position.chain(stone).collect();
            let near = &position.board().around(&chain) | &chain;
            if let Some(point) = near.iter().find(|point| !seen.stones.contains_key(point)) {
                set(state, board, point, None);
            }
        }
    }
}
