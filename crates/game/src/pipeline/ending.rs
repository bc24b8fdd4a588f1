//! How games end: marking, the count, and wins of other kinds.

use std::sync::Arc;

use henka_board::PointSet;
use henka_stones::Colour;

use super::agenda::Counted;
use super::{Pipeline, actions, telling, turns};
use crate::refusal::Flow;
use crate::state::{Ending, Stage, State};
use crate::{Action, Audience, Call, EventKind, Hook, Outcome, Party, Seat, VerbId};

fn sides_of(state: &State, board: usize, party: Party) -> Vec<usize> {
    let seats = party.seats.seats().filter_map(|seat| state.side_of_seat(seat));
    let colours = party.colours.iter().filter_map(|colour| state.side_of_colour(board, colour));
    seats.chain(colours).collect()
}

fn sides_left(state: &State) -> Vec<usize> {
    let mut left: Vec<usize> = match state.roster.named_sides {
        true => state.still_playing().seats().filter_map(|it| state.side_of_seat(it)).collect(),
        false => state.course.playing.iter().map(|colour| colour as usize).collect(),
    };
    left.sort_unstable();
    left.dedup();
    left
}

/// The first decision of an action stands.
fn decide(state: &mut State, winners: &[usize], scores: Vec<(String, f64)>, reason: &str) {
    if state.outcome().is_none() {
        let sides = state.roster.sides().iter().enumerate();
        let winners = sides.filter(|it| winners.contains(&it.0)).map(|it| it.1.clone()).collect();
        let outcome = Outcome { winners, scores, reason: reason.to_owned() };
        state.proceedings_mut().outcome = Some(Arc::new(outcome));
    }
}

/// Ends the game. With nobody in `winners` it is drawn, or just stopped.
pub(super) fn win(state: &mut State, board: usize, winners: Party, reason: &str) {
    decide(state, &sides_of(state, board, winners), Vec::new(), reason);
}

/// Takes a party out of the game, which goes on if two sides are left. A move that is under way, on
/// the board `moving_at`, will hand the turn on itself.
pub(super) fn drop_out(
    game: &mut Pipeline,
    board: usize,
    losers: Party,
    reason: &str,
    moving_at: Option<usize>,
) -> Flow {
    let state = &mut game.state;
    let (losing, mut left) = (sides_of(state, board, losers), sides_left(state));
    left.retain(|side| !losing.contains(side));
    if left.len() <= 1 {
        decide(state, &left, Vec::new(), reason);
        return Ok(());
    }
    for colour in state.roster.colours().iter() {
        if state.side_of_colour(board, colour).is_some_and(|side| losing.contains(&side)) {
            state.course.playing.remove(colour);
        }
    }
    let (colours, seats) = (state.course.playing, state.still_playing());
    let is_left = |party: Party| {
        party.colours.iter().any(|it| colours.contains(it)) || !(party.seats & seats).is_empty()
    };
    for board in 0..state.boards().len() {
        if moving_at != Some(board) && !colours.contains(game.state.progress(board).turn.to_move) {
            turns::hand_on(game, board);
        }
        game.state.asks_mut(board).retain(|ask| is_left(ask.whom));
        if let Some((ask, _)) = game.state.current_ask(board) {
            actions::unseal_if_complete(game, board, ask)?;
        }
    }
    Ok(())
}

pub(super) fn stop_play(game: &mut Pipeline, ending: Ending) -> Flow {
    telling::flush(game)?;
    if ending == Ending::AsIs {
        return count(game);
    }
    (game.state.course.stage, game.state.course.agreed) = (Stage::Marking, Audience::NOBODY);
    game.report(|visibility, _| visibility.marking_began());
    Ok(())
}

/// Carries out `dead`, `agree` or `resume`.
pub(super) fn mark(game: &mut Pipeline, seat: Seat, action: &Action) {
    let (board, state, mut chain) = (game.board_of(seat), &mut game.state, PointSet::new());
    let kind = if let Some(stone) = action.point() {
        chain.extend(state.position(board).chain(stone));
        state.course.agreed = Audience::NOBODY;
        let dead = &mut state.markings_mut(board).dead;
        if dead.contains(stone) {
            *dead -= &chain;
            EventKind::Unmarked
        } else {
            *dead |= &chain;
            EventKind::Marked
        }
    } else if action.verb == VerbId::AGREE {
        state.course.agreed = state.course.agreed | seat.into();
        EventKind::Agreed
    } else {
        resume(state);
        EventKind::Resumed
    };
    game.report(|visibility, state| visibility.marked(state, seat, kind, &chain));
}

pub(super) fn resume(state: &mut State) {
    state.course.stage = Stage::Play;
    for board in 0..state.boards().len() {
        state.markings_mut(board).dead.clear();
        state.progress_mut(board).turn.forget_passes();
    }
}

/// Counts the leg, and decides the game unless a rule asks for another.
pub(crate) fn count(game: &mut Pipeline) -> Flow {
    let mut totals = game.state.proceedings().carried.clone();
    let mut with_dead = Vec::new();
    for board in 0..game.state.boards().len() {
        let scores = game.state.scores(board, game.plan.scoring);
        let is_read = game.plan.has(Hook::Score) || game.plan.has(Hook::Outcome);
        let parts = 0..if is_read { game.state.graph(board).parts().len() } else { 0 };
        let parts =
            parts.map(|part| game.state.scores_on_part(board, part, game.plan.scoring)).collect();
        game.agenda.counted.push(Counted { scores, parts });
        // The rules see the boards without their dead stones, and what they do to them is not kept.
        if is_read {
            let markings = game.state.board(board).markings.clone();
            with_dead.push((game.state.position(board).clone(), markings.marks));
            game.state.position_mut(board).remove(&markings.dead);
            game.state.markings_mut(board).marks.retain(|(at, _)| !markings.dead.contains(*at));
        }
        game.call_each(board, Hook::Score)?;
        for colour in game.state.roster.colours().iter() {
            if let Some(side) = game.state.side_of_colour(board, colour) {
                totals[side] += scores[colour] + game.state.board(board).ledger.awards[colour];
            }
        }
    }
    if let Some(layer) = game.plan.owner(Hook::Outcome) {
        game.call(layer, 0, Call::Plain(Hook::Outcome))?;
    }
    game.agenda.counted.clear();
    for (board, (position, marks)) in with_dead.into_iter().enumerate() {
        game.state.set_position(board, position, game.state.board(board).edits.clone());
        game.state.markings_mut(board).marks = marks;
    }

    let scores: Vec<_> =
        game.state.roster.sides().iter().cloned().zip(totals.iter().copied()).collect();
    if std::mem::take(&mut game.agenda.plays_another_leg) && game.state.outcome().is_none() {
        game.report(|visibility, state| visibility.leg_ended(state.course.leg, &scores));
        game.state.proceedings_mut().carried = totals;
        return turns::begin_leg(game);
    }
    let favoured = game.stack.in_force().find_map(|layer| layer.declaration.ties_go_to);
    let winners = highest(&game.state, &totals, favoured);
    decide(&mut game.state, &winners, scores, "score");
    Ok(())
}

fn highest(state: &State, totals: &[f64], favoured: Option<Colour>) -> Vec<usize> {
    let mut best = sides_left(state);
    let top = best.iter().map(|side| totals[*side]).fold(f64::NEG_INFINITY, f64::max);
    best.retain(|side| totals[*side] == top);
    match favoured.and_then(|colour| state.side_of_colour(0, colour)) {
        Some(side) if best.contains(&side) => vec![side],
        _ if best.len() == 2 && totals.len() == 2 => Vec::new(),
        _ => best,
    }
}

pub(super) fn finish(game: &mut Pipeline) -> Flow {
    telling::flush(game)?;
    game.state.course.stage = Stage::Over;
    game.agenda.clear();
    game.report(|visibility, state| {
        state.outcome().into_iter().for_each(|it| visibility.game_ended(it))
    });
    telling::flush(game)
}
