//! What would come of a move: worked out from the chains beside it where no rule could have a say,
//! and otherwise tried and taken back.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Forecast};

use super::{Move, Pipeline, actions, ko, landing, moves};
use crate::refusal::{Flow, accepted};
use crate::rules::HookSet;
use crate::state::Stage;
use crate::{Action, Halt, Hook, Seat};

/// What is known of `play` on an empty point before the stone is placed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Prospect {
    Illegal,
    Legal,
    /// It lands and captures as in go, and then rules have a say.
    Lands,
    Unknown,
}

/// Whether `play` on a board means what a [`Forecast`] takes it to.
#[inline(always)]
pub(crate) fn trusts_forecasts(game: &Pipeline, board: usize) -> bool {
    let state = game.state.board(board);
    game.plan.plays_as_go && state.asks.is_empty() && state.position.has_ordinary_chains()
}

#[inline(always)]
pub(crate) fn prospect(
    game: &Pipeline,
    board: usize,
    point: Point,
    forecast: Forecast,
) -> Prospect {
    match trusts_forecasts(game, board) {
        true => prospect_as_in_go(game, board, point, forecast),
        false => Prospect::Unknown,
    }
}

/// The same where stones land and capture as in go.
#[inline(always)]
fn prospect_as_in_go(game: &Pipeline, board: usize, point: Point, forecast: Forecast) -> Prospect {
    let state = game.state.board(board);
    if (forecast.captures || !forecast.breathes) && state.has_immortal() {
        return Prospect::Unknown;
    }
    if !forecast.breathes {
        return if game.plan.suicide { Prospect::Unknown } else { Prospect::Illegal };
    }
    if game.plan.has_any(HookSet::AFTER_STONE)
        || game.plan.has(Hook::AfterCaptures) && forecast.captures
    {
        return Prospect::Lands;
    }
    let colour = state.progress.turn.to_move;
    let hash = state.position.hash_after(point, colour, forecast);
    match ko::repeats(game, board, hash, state.progress.previous, game.state.opponent(colour)) {
        true => Prospect::Illegal,
        false => Prospect::Legal,
    }
}

/// Whether a stone on a point would capture as in go, and then have a liberty.
#[inline]
pub(super) fn lands_as_in_go(game: &Pipeline, board: usize, point: Point, colour: Colour) -> bool {
    let (state, position) = (game.state.board(board), game.state.position(board));
    let is_free = position.board().all().contains(point) && position.at(point).is_none();
    if !is_free
        || game.plan.has_any(HookSet::of(&[Hook::Effects, Hook::Captures]))
        || !position.has_ordinary_chains()
    {
        return false;
    }
    let forecast = position.forecast(point, colour);
    forecast.breathes && !(forecast.captures && state.has_immortal())
}

/// Whether `play` on an empty point is legal, if that is known without trying it.
#[inline(always)]
fn foresee(game: &Pipeline, board: usize, point: Point) -> Option<bool> {
    let forecast =
        game.state.position(board).forecast(point, game.state.progress(board).turn.to_move);
    match prospect(game, board, point, forecast) {
        Prospect::Illegal => Some(false),
        Prospect::Legal => Some(true),
        Prospect::Lands | Prospect::Unknown => None,
    }
}

/// Whether an action that is on offer would get past ko.
pub(crate) fn is_legal(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow<bool> {
    if game.state.course.stage == Stage::Marking {
        return Ok(true);
    }
    let board = game.board_of(seat);
    let stone = action
        .point()
        .filter(|it| action.is_play() && game.state.position(board).at(*it).is_none());
    match stone.and_then(|point| foresee(game, board, point)) {
        Some(is_legal) => Ok(is_legal),
        None => accepted(game.probe(|game| actions::perform(game, seat, action))),
    }
}

/// Those of some empty points that have to be looked at one by one, where stones land as in go.
/// The others are legal: no rule has a say, the stone breathes, and the position is new.
#[inline]
fn in_doubt(game: &Pipeline, board: usize, points: PointSet) -> PointSet {
    let has_a_say = game.plan.has_any(HookSet::AFTER_STONE) || game.plan.has(Hook::AfterCaptures);
    // Whoever watches the history wants to know of every position that could have been in it.
    if has_a_say || game.state.history.lookups.is_some() {
        return points;
    }
    let (position, colour) = (game.state.position(board), game.state.progress(board).turn.to_move);
    let vacated = &points & position.vacated_by(colour);
    let enclosed = &(&points - &vacated) - &position.board().beside(&position.empty());
    // A forecast does not know of stones that cannot be captured.
    let has_immortal = game.state.board(board).has_immortal();
    let may_smother = |at: &Point| has_immortal || !position.forecast(*at, colour).breathes;
    &vacated | &enclosed.iter().filter(may_smother).collect()
}

/// Those of some empty points on which a seat's `play` would.
pub(super) fn legal_stones(game: &mut Pipeline, seat: Seat, points: PointSet) -> Flow<PointSet> {
    let (board, mut legal) = (game.board_of(seat), points.clone());
    let doubtful =
        if trusts_forecasts(game, board) { in_doubt(game, board, points) } else { points };
    for point in doubtful.iter() {
        let is_legal = match foresee(game, board, point) {
            Some(is_legal) => is_legal,
            None => accepted(game.probe(|it| actions::perform(it, seat, &Action::play(point))))?,
        };
        if !is_legal {
            legal.remove(point);
        }
    }
    Ok(legal)
}

/// Whether a stone of the colour to move would be accepted on a point, whatever `permit` says.
#[inline]
pub(super) fn is_legal_at(game: &mut Pipeline, board: usize, point: Point) -> Flow<bool> {
    let position = game.state.position(board);
    if !position.board().all().contains(point) || position.at(point).is_some() {
        return Ok(false);
    }
    match foresee(game, board, point) {
        Some(is_legal) => Ok(is_legal),
        None => accepted(look_ahead(game, |game| moves::play(game, board, point))),
    }
}

/// Those of some points on which it would. A question that is waiting makes no difference to that.
pub(super) fn legal_among(game: &mut Pipeline, board: usize, points: &PointSet) -> Flow<PointSet> {
    let (position, colour) = (game.state.position(board), game.state.progress(board).turn.to_move);
    let (mut legal, is_as_in_go) =
        (points & &position.empty(), game.plan.plays_as_go && position.has_ordinary_chains());
    let doubtful = if is_as_in_go { in_doubt(game, board, legal.clone()) } else { legal.clone() };
    for point in doubtful.iter() {
        let forecast = is_as_in_go.then(|| game.state.position(board).forecast(point, colour));
        let is_legal = match forecast.map(|it| prospect_as_in_go(game, board, point, it)) {
            Some(Prospect::Legal) => true,
            Some(Prospect::Illegal) => false,
            _ => accepted(look_ahead(game, |game| moves::play(game, board, point)))?,
        };
        if !is_legal {
            legal.remove(point);
        }
    }
    Ok(legal)
}

/// Whether a move would be refused, and why.
pub(super) fn check(game: &mut Pipeline, candidate: Move) -> Flow {
    look_ahead(game, |game| moves::make(game, candidate))
}

/// The depth of a probe that a rule makes. Within one it is not made, and counts as legal, or a
/// rule that looks ahead would look ahead for ever.
const LOOKING_AHEAD: u8 = 2;

fn look_ahead(game: &mut Pipeline, attempt: impl FnOnce(&mut Pipeline) -> Flow) -> Flow {
    match game.listener.probe_depth() {
        LOOKING_AHEAD.. => Ok(()),
        _ => game.probe_at_depth(LOOKING_AHEAD, attempt),
    }
}

/// Whether a move would be refused if it landed as it is, with no `place` hook to change it.
pub(super) fn check_landing(game: &mut Pipeline, landing: &Move) -> Flow {
    if landing.or_skip {
        return Ok(());
    }
    // It must look as far ahead when the move is only being listed as when it is made.
    let depth = game.listener.probe_depth().max(1);
    game.probe_at_depth(depth, |game| moves::judge(game, landing))
}

/// Nothing can refuse a round of sealed stones, so the vetoes hear each when it is sealed, as if it
/// went down alone.
pub(super) fn vet_sealed(game: &mut Pipeline, board: usize, colour: Colour, point: Point) -> Flow {
    if !game.plan.has(Hook::Veto) {
        return Ok(());
    }
    let verdict = game.probe(|game| {
        game.state.progress_mut(board).turn.to_move = colour;
        moves::begin(game, board, colour, false);
        landing::land(game, &Move::new(board, colour, [point]), &[])?;
        game.call_each(board, Hook::Effects)?;
        moves::resolve_captures(game, board)?;
        game.call_each(board, Hook::Veto)
    });
    verdict.or_else(|halt| if matches!(halt, Halt::Refused(_)) { Err(halt) } else { Ok(()) })
}
