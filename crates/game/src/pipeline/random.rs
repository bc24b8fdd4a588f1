//! Random play at speed.
//!
//! A seat picks evenly among its actions, except that it never resigns, does not fill its own
//! one-point eyes while it could pass, passes only when nothing else is left, and agrees to any
//! marking. It draws an action and tests it, since listing the legal ones would cost far more.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Position};

use super::pools::{NoPools, OfferPools, Pools};
use super::{Pipeline, actions, foresight, offers};
use crate::refusal::Flow;
use crate::rules::HookSet;
use crate::state::Stage;
use crate::{Action, Dice, Domain, Seat, VerbId};

/// What a seat has done.
pub(crate) enum Made {
    Stone(Point),
    Other(Box<Action>),
}

/// One of the seats that the game is waiting for.
#[inline(always)]
pub(crate) fn seat_to_act(game: &Pipeline, dice: &mut Dice) -> Option<Seat> {
    game.state.awaited().in_turn(|| dice.roll() as u32)
}

/// Whether a seat at a board, in play, is offered just what go offers.
#[inline(always)]
pub(crate) fn offers_only_go(game: &Pipeline, board: usize) -> bool {
    !game.plan.has_any(HookSet::OFFERING) && game.state.board(board).asks.is_empty()
}

/// Makes one random action for a seat that is to act.
#[inline(always)]
pub(crate) fn act(game: &mut Pipeline, seat: Seat, dice: &mut Dice) -> Flow<Made> {
    let board = game.board_of(seat);
    if game.state.course.stage == Stage::Marking {
        return say_last_resort(game, seat, VerbId::AGREE);
    }
    if offers_only_go(game, board) {
        let stones = Some(Stones::of_go(game, board));
        if let Some(Made::Stone(point)) = draw(game, seat, stones, &mut NoPools, dice)? {
            return Ok(Made::Stone(point));
        }
    } else if let Some(made) = draw_from_offers(game, seat, dice)? {
        return Ok(made);
    }
    say_last_resort(game, seat, VerbId::PASS)
}

#[inline(always)]
fn say_last_resort(game: &mut Pipeline, seat: Seat, verb: VerbId) -> Flow<Made> {
    let action = Box::new(Action::bare(verb));
    actions::act_on_offer(game, seat, &action)?;
    Ok(Made::Other(action))
}

/// Plays a stone for a seat that is to act, evenly among the legal points that are wanted.
///
/// The dice and the position alone decide which. The list of empty points is not used, since its
/// order depends on the stages that earlier moves went through.
#[inline(always)]
pub(crate) fn play_stone(
    game: &mut Pipeline,
    seat: Seat,
    is_wanted: impl Fn(&Position, Point) -> bool,
    dice: &mut Dice,
) -> Flow<Option<Point>> {
    let board = game.board_of(seat);
    let is_go_alone = offers_only_go(game, board);
    let (mut left, spares_eyes) = match is_go_alone {
        true => (game.state.position(board).empty(), true),
        false => points_on_offer(game, seat)?,
    };
    let to_move = game.state.progress(board).turn.to_move;
    let colour = game.state.holding(seat).unwrap_or(to_move);
    let trusts_forecasts = colour == to_move && foresight::trusts_forecasts(game, board);
    for count in (1..=left.len()).rev() {
        let Some(point) = left.nth(dice.below(count)) else { break };
        let position = game.state.position(board);
        let forecast = position.forecast(point, colour);
        // A dormant point is the seat's own safe eye, or else suicide.
        let is_useless = forecast.is_dormant
            & if forecast.fills_eye { spares_eyes } else { trusts_forecasts & !game.plan.suicide };
        if !is_useless && is_wanted(position, point) {
            let is_played = match is_go_alone && trusts_forecasts {
                true => actions::try_stone(game, seat, board, point, forecast)?,
                false => actions::try_play(game, seat, point)?,
            };
            if is_played {
                return Ok(Some(point));
            }
        }
        left.remove(point);
    }
    Ok(None)
}

/// The empty points on which `play` is on offer to a seat, and whether it could pass instead.
#[inline(never)]
fn points_on_offer(game: &mut Pipeline, seat: Seat) -> Flow<(PointSet, bool)> {
    let empty = game.state.position(game.board_of(seat)).empty();
    let offers = offers::to(game, seat)?;
    let mut points = PointSet::new();
    if offers.play {
        points |= offers.playable.as_ref().unwrap_or(&empty);
    }
    for offer in offers.others.iter().filter(|offer| offer.verb == VerbId::PLAY) {
        points |= if let [Domain::Points(some)] = &offer.domains[..] { some } else { &empty };
    }
    Ok((&points & &empty, offers.has(VerbId::PASS)))
}

#[inline(never)]
fn draw_from_offers(game: &mut Pipeline, seat: Seat, dice: &mut Dice) -> Flow<Option<Made>> {
    let (board, may_pass) = (game.board_of(seat), offers::to(game, seat)?.has(VerbId::PASS));
    let (holding, to_move) = (game.state.holding(seat), game.state.progress(board).turn.to_move);
    let (colour, spares_eyes) = (holding.unwrap_or(to_move), may_pass && holding.is_some());
    let mut pools = OfferPools::new(board, colour, spares_eyes);
    for index in 0..game.offers.others.len() {
        if game.offers.others[index].verb != VerbId::PASS {
            pools.add_offer(game, seat, index)?;
        }
    }
    let only = game.offers.playable.clone();
    let mut stones =
        game.offers.play.then_some(Stones { board, colour, only: only.as_ref(), spares_eyes });
    // Where few points are allowed, it is they that are drawn from.
    let empty = game.state.position(board).empty_points().len();
    if let Some(Stones { only: Some(few), .. }) =
        stones.take_if(|it| it.only.is_some_and(|only| only.len() * 3 < empty))
    {
        pools.add_points(VerbId::PLAY, few.clone());
    }
    draw(game, seat, stones, &mut pools, dice)
}

/// The stones that go's own `play` offers a seat.
#[derive(Clone, Copy)]
struct Stones<'a> {
    board: usize,
    colour: Colour,
    /// The points, unless they are all the empty ones.
    only: Option<&'a PointSet>,
    spares_eyes: bool,
}

impl Stones<'_> {
    /// Those of a board on which only go offers anything.
    #[inline(always)]
    fn of_go(game: &Pipeline, board: usize) -> Self {
        Self {
            board,
            colour: game.state.progress(board).turn.to_move,
            only: None,
            spares_eyes: true,
        }
    }
}

/// Draws among stones and other actions until one is accepted.
///
/// Stones are drawn from the position's list of empty points, and one that will not do is swapped
/// out of the part that is still to be drawn.
#[inline(always)]
fn draw(
    game: &mut Pipeline,
    seat: Seat,
    stones: Option<Stones>,
    pools: &mut impl Pools,
    dice: &mut Dice,
) -> Flow<Option<Made>> {
    let Stones { board, colour, only, spares_eyes } =
        stones.unwrap_or_else(|| Stones::of_go(game, 0));
    let skips_dormant = spares_eyes && foresight::trusts_forecasts(game, board);
    let places = |game: &mut Pipeline| {
        if !skips_dormant && stones.is_some() {
            game.state.position_mut(board).wake_all();
        }
        let position = game.state.position(board);
        (if stones.is_some() { position.wakeful() } else { 0..0 }, position.version())
    };
    // Rolling many stones back reorders the empty points, and then the drawing starts again.
    let is_reordered = |game: &Pipeline, version| game.state.position(board).version() != version;
    let ((mut left, mut version), mut refused) = (places(game), None::<PointSet>);
    loop {
        let total = left.len() + pools.len();
        if total == 0 {
            return Ok(None);
        }
        let index = dice.below(total);
        if pools.len() > 0 && index >= left.len() {
            match pools.try_one(game, seat, index - left.len(), dice)? {
                None if is_reordered(game, version) => (left, version) = places(game),
                None => {}
                made => return Ok(made),
            }
            continue;
        }
        let (place, position) = (left.start + index, game.state.position(board));
        let point = position.empty_points()[place];
        let forecast = position.forecast(point, colour);
        let is_dormant = skips_dormant & forecast.is_dormant;
        if !is_dormant
            && only.is_none_or(|only| only.contains(point))
            && !(spares_eyes & forecast.fills_eye)
            && refused.as_ref().is_none_or(|refused| !refused.contains(point))
        {
            if actions::try_stone(game, seat, board, point, forecast)? {
                return Ok(Some(Made::Stone(point)));
            } else if is_reordered(game, version) {
                refused.get_or_insert_default().insert(point);
                (left, version) = places(game);
                continue;
            }
        }
        let position = game.state.position_mut(board);
        if is_dormant {
            position.lull(place);
            left.start += 1;
        } else {
            left.end -= 1;
            position.swap_empty_points(place, left.end);
        }
    }
}
