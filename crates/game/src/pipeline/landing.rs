//! How the stones of a move come onto the board.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Colours};
use smallvec::SmallVec;

use super::agenda::Sealed;
use super::{Pipeline, moves, stones};
use crate::Mark;
use crate::refusal::Flow;

/// Stones lifted and stones placed, judged as one.
#[derive(Debug, Clone)]
pub struct Move {
    /// The board, from 0.
    pub board: usize,
    /// The colour as whose move it is judged.
    pub colour: Colour,
    /// The stones that it places.
    pub stones: SmallVec<[(Point, Colour); 4]>,
    /// Colours that all of those have besides their own.
    pub further: Colours,
    /// The stones that it first picks up. Their marks and values go to the stones placed, in order.
    pub lifted: PointSet,
    /// The stones that it takes as prisoners, whatever their liberties.
    pub taken: PointSet,
    /// The mark that its stones carry.
    pub mark: Option<Mark>,
    /// Whether, if it is illegal, the move is lost and not refused.
    pub or_skip: bool,
}

impl Move {
    #[inline]
    pub(super) fn new(
        board: usize,
        colour: Colour,
        points: impl IntoIterator<Item = Point>,
    ) -> Self {
        let mut stones = SmallVec::new();
        points.into_iter().for_each(|point| stones.push((point, colour)));
        let (lifted, taken, further) = Default::default();
        Self { board, colour, stones, further, lifted, taken, mark: None, or_skip: false }
    }

    pub(super) fn add(&mut self, point: Point, colour: Colour) {
        self.stones.push((point, colour));
    }

    /// Its point, if it only places one bare stone of its own colour.
    #[inline]
    pub(super) fn as_one_stone(&self) -> Option<Point> {
        let [(point, colour)] = self.stones[..] else { return None };
        let is_bare = colour == self.colour && self.further.is_empty() && self.mark.is_none();
        (is_bare && self.lifted.is_empty() && self.taken.is_empty()).then_some(point)
    }
}

/// Places one stone and takes off what it captures, in one pass over its neighbours.
#[inline(always)]
pub(super) fn land_stone(game: &mut Pipeline, board: usize, point: Point, colour: Colour) {
    let (position, progress) = game.state.play_mut(board);
    progress.last.played.insert(point);
    position.play(point, colour, |stone, owner| progress.last.captured.push((stone, owner)));
    let has_captured = !progress.last.captured.is_empty();
    if game.listener.is_referee() {
        report(game, &Move::new(board, colour, [point]), &[], &[]);
    }
    if has_captured {
        stones::book_captures(game, board, colour);
    }
}

/// Lifts, places and takes a move's stones. In a round, those on one point become one stone.
pub(super) fn land(game: &mut Pipeline, landing: &Move, round: &[Sealed]) -> Flow {
    let (board, mut lifted) = (landing.board, Vec::new());
    let (mut marks, mut baggage) = (Vec::new(), Vec::new());
    if !landing.lifted.is_empty() {
        for point in landing.lifted.iter() {
            let position = game.state.position(board);
            let Some(colour) = position.at(point) else { continue };
            lifted.push((point, colour));
            baggage.push((position.further_colours(point), game.state.take_values(board, point)));
            if game.state.board(board).markings.mark_at(point).is_some() {
                marks.extend(game.state.markings_mut(board).take_mark(point));
            }
        }
        let (position, progress) = game.state.play_mut(board);
        position.remove(&landing.lifted);
        progress.last.travelled = !lifted.is_empty();
    }

    let (mut marks, mut baggage) = (marks.into_iter(), baggage.into_iter());
    for &(point, colour) in &landing.stones {
        let (carried, values) = baggage.next().unwrap_or_default();
        let (position, progress) = game.state.play_mut(board);
        if !round.is_empty() && progress.last.played.contains(point) {
            continue;
        }
        stones::check_free(position, point)?;
        let colliding = round.iter().filter(|it| it.2 == Some(point)).map(|it| it.1).collect();
        position.place_mixed(point, colour, landing.further | carried | colliding);
        progress.last.played.insert(point);
        if let Some(mark) = landing.mark.clone().or_else(|| marks.next()) {
            game.state.markings_mut(board).marks.push((point, mark));
        }
        game.state.put_values(board, point, values);
    }
    if game.listener.is_referee() {
        report(game, landing, &lifted, round);
    }
    if !landing.taken.is_empty() {
        let mortal = game.state.board(board).spare_immortal(landing.taken.clone());
        stones::capture(game, board, &mortal);
    }
    Ok(())
}

/// A move is reported for each colour of stone in it.
#[cold]
fn report(game: &mut Pipeline, landing: &Move, lifted: &[(Point, Colour)], round: &[Sealed]) {
    let (board, to_move) = (landing.board, game.state.progress(landing.board).turn.to_move);
    for owner in Colour::ALL {
        let of_owner = |stones: &[(Point, Colour)]| -> Vec<Point> {
            stones.iter().filter(|it| it.1 == owner).map(|it| it.0).collect()
        };
        let (placed, gone) = (of_owner(&landing.stones), of_owner(lifted));
        let sealers: Vec<_> =
            round.iter().filter(|it| it.1 == owner).filter_map(|it| Some((it.0, it.2?))).collect();
        if !sealers.is_empty() {
            for (seat, point) in sealers {
                game.report(|it, state| {
                    it.moved(state, board, (Some(seat), owner), owner, vec![point], Vec::new())
                });
            }
        } else if !placed.is_empty() || !gone.is_empty() {
            let mover = (moves::credited(game, board, to_move), to_move);
            game.report(|it, state| it.moved(state, board, mover, owner, placed, gone));
        }
    }
}
