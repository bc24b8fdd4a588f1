//! What a seat's action does, once it is known to be on offer.

use henka_board::Point;
use henka_stones::Forecast;

use super::foresight::{self, Prospect};
use super::{Pipeline, admission, ending, moves, offers, random, turns};
use crate::refusal::{Flow, accepted, misuse};
use crate::state::Stage;
use crate::{Action, Call, Halt, Seat, VerbId};

/// Checks an action, and carries it out with all that follows.
pub(crate) fn act(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow {
    game.transact(|game| {
        let respelt = admission::admit(game, seat, action)?;
        carry_out(game, seat, respelt.as_ref().unwrap_or(action))
    })
}

/// Carries out an action that is known to be on offer, with all that follows.
pub(crate) fn act_on_offer(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow {
    game.transact(|game| carry_out(game, seat, action))
}

/// Makes an action that is on offer unless a later stage refuses it, and says whether it did.
pub(crate) fn try_offered(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow<bool> {
    accepted(act_on_offer(game, seat, action))
}

/// Makes any action unless it is refused, and says whether it did. It may come from another line of
/// play, with verbs and points that this one lacks.
pub(crate) fn try_action(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow<bool> {
    let is_to_move = game.state.course.stage == Stage::Play && game.state.awaited().has(seat);
    let numbers = game.state.graph(game.board_of(seat)).len();
    match (action.verb, action.point()) {
        (VerbId::PLAY, Some(point)) if is_to_move => try_play(game, seat, point),
        (VerbId::PASS, _) if is_to_move && offers::to(game, seat)?.pass => {
            try_offered(game, seat, action)
        }
        (verb, _) if verb.index() >= game.stack.verbs.len() => Ok(false),
        _ if action.points().iter().any(|point| point.index() >= numbers) => Ok(false),
        _ => accepted(act(game, seat, action)),
    }
}

/// The same for `play`, by a seat that is to act in play.
#[inline]
pub(crate) fn try_play(game: &mut Pipeline, seat: Seat, point: Point) -> Flow<bool> {
    let board = game.board_of(seat);
    if !game.state.graph(board).all().contains(point) {
        return Ok(false);
    }
    if !random::offers_only_go(game, board) {
        let offers = offers::to(game, seat)?;
        if !offers.play || offers.playable.as_ref().is_some_and(|it| !it.contains(point)) {
            let is_offered_by_a_rule = offers.others.iter().any(|offer| offer.verb == VerbId::PLAY);
            return Ok(is_offered_by_a_rule && accepted(act(game, seat, &Action::play(point)))?);
        }
    }
    let position = game.state.position(board);
    if position.at(point).is_some() {
        return Ok(false);
    }
    let forecast = position.forecast(point, game.state.progress(board).turn.to_move);
    try_stone(game, seat, board, point, forecast)
}

/// The same on an empty point that is on offer, with what go would make of it.
#[inline(always)]
pub(crate) fn try_stone(
    game: &mut Pipeline,
    seat: Seat,
    board: usize,
    point: Point,
    forecast: Forecast,
) -> Flow<bool> {
    match foresight::prospect(game, board, point, forecast) {
        Prospect::Illegal => Ok(false),
        // Nothing can refuse this move or break down in it, so nothing need be noted for undoing.
        Prospect::Legal if turns::rests_after_next_move(game) => {
            moves::make_legal_stone(game, board, point)?;
            game.offers.forget();
            game.effort = 0;
            game.state.position_mut(board).commit();
            Ok(true)
        }
        Prospect::Legal | Prospect::Lands => try_landing_stone(game, seat, board, point),
        Prospect::Unknown => try_unforeseen_stone(game, seat, point),
    }
}

#[inline(never)]
fn try_unforeseen_stone(game: &mut Pipeline, seat: Seat, point: Point) -> Flow<bool> {
    try_offered(game, seat, &Action::play(point))
}

#[inline(never)]
fn try_landing_stone(game: &mut Pipeline, seat: Seat, board: usize, point: Point) -> Flow<bool> {
    accepted(game.transact(|game| {
        begin(game, seat);
        moves::make_stone(game, board, point, game.state.progress(board).turn.to_move)?;
        turns::settle_after_stone(game)
    }))
}

#[inline(always)]
fn begin(game: &mut Pipeline, seat: Seat) {
    (game.agenda.actor, game.agenda.has_settled) = (Some(seat), false);
    game.report(|visibility, _| visibility.forget_tries());
}

fn carry_out(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow {
    begin(game, seat);
    perform(game, seat, action)?;
    if action.is_resignation() { turns::settle_departure(game) } else { turns::settle(game) }
}

/// Does what an action says, and the moves that its rule asks for.
pub(crate) fn perform(game: &mut Pipeline, seat: Seat, action: &Action) -> Flow {
    let spec = game.state.roster.spec(seat);
    let (board, is_official) = (spec.board, spec.official);
    game.agenda.actor = Some(seat);
    if action.is_resignation() {
        game.report(|visibility, state| visibility.resigned(state, seat));
        return ending::drop_out(game, board, seat.into(), "resign", None);
    }
    if game.state.course.stage == Stage::Marking {
        ending::mark(game, seat, action);
        return Ok(());
    }
    match game.state.current_ask(board).filter(|_| !is_official) {
        Some((index, ask)) if ask.sealed.is_some() => seal(game, index, seat, action)?,
        Some((index, _)) => {
            game.state.close_ask(board, index);
            handle(game, seat, board, action)?;
        }
        None => handle(game, seat, board, action)?,
    }
    turns::run_queue(game)
}

fn handle(game: &mut Pipeline, seat: Seat, board: usize, action: &Action) -> Flow {
    if let Some(layer) = offers::handler(game, action.verb) {
        return game.call(layer, board, Call::Handle(seat, action.verb, &action.args)).map(drop);
    }
    match (action.verb, action.point()) {
        (VerbId::PLAY, Some(point)) => moves::play(game, board, point),
        (VerbId::PASS, _) => moves::pass(game, board),
        (verb, _) => misuse(format!("no rule says what `{}` does", game.stack.verb(verb).name)),
    }
}

/// Keeps a choice from every rule and viewer until the last one is in.
fn seal(game: &mut Pipeline, ask: usize, seat: Seat, action: &Action) -> Flow {
    let board = game.board_of(seat);
    if let (VerbId::PLAY, Some(colour), Some(point)) =
        (action.verb, game.state.holding(seat), action.point())
    {
        foresight::vet_sealed(game, board, colour, point)?;
    }
    if game.listener.probe_depth() > 0 {
        return Err(Halt::Unforeseeable);
    }
    if game.listener.is_referee() {
        let text = game.text(seat, action);
        game.report(|visibility, state| visibility.sealed(state, seat, action, &text));
    }
    game.state.seal(board, ask, seat, action.clone());
    unseal_if_complete(game, board, ask)
}

pub(super) fn unseal_if_complete(game: &mut Pipeline, board: usize, index: usize) -> Flow {
    if !game.state.awaited_at(board).is_empty() {
        return Ok(());
    }
    let (ask, playing) = (&game.state.board(board).asks[index], game.state.still_playing());
    let sealed = ask.sealed.iter().flatten().filter(|(seat, _)| playing.has(*seat));
    let (mut choices, asker): (Vec<_>, _) =
        (sealed.cloned().collect(), game.stack.index_of(ask.rule));
    choices.sort_by_key(|(seat, _)| *seat);
    game.state.close_ask(board, index);
    game.agenda.actor = None;
    asker.map_or(Ok(()), |layer| game.call(layer, board, Call::Unseal(&choices)).map(drop))
}
