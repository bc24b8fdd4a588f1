//! Random play at speed.
//!
//! A seat picks evenly among its actions, except that it never resigns, does not fill its own
//! one-point eyes while it could pass, passes only when nothing else is left, and agrees to any
//! marking. It draws an action and tests it, since listing the legal ones would cost far more.

use std::ops::Range;

use henka_board::{Point, PointSet};
use henka_stones::Position;
use smallvec::SmallVec;

use super::{Pipeline, actions, enumeration, foresight, offers, sampling};
use crate::refusal::Flow;
use crate::rules::HookSet;
use crate::state::Stage;
use crate::{Action, Dice, Seat, VerbId};

/// How often a pool is drawn from in vain before it is listed, so that drawing comes to an end.
const BLIND_DRAWS: u32 = 24;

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
    let (board, any) =
        (game.board_of(seat), |_: &Position, _, fills_spared_eye: bool| !fills_spared_eye);
    let (made, last_resort) = match game.state.course.stage {
        Stage::Marking => (None, VerbId::AGREE),
        _ if offers_only_go(game, board) => {
            (draw(game, seat, Stones::ALL, &mut NoPools, any, dice)?, VerbId::PASS)
        }
        _ => (draw_from_offers(game, seat, true, any, dice)?, VerbId::PASS),
    };
    made.map_or_else(|| say_last_resort(game, seat, last_resort), Ok)
}

fn say_last_resort(game: &mut Pipeline, seat: Seat, verb: VerbId) -> Flow<Made> {
    let action = Action::bare(verb);
    actions::act_on_offer(game, seat, &action).map(|()| Made::Other(action.into()))
}

/// Plays a stone for a seat that is to act, evenly among the legal points that are wanted.
#[inline(always)]
pub(crate) fn play_stone(
    game: &mut Pipeline,
    seat: Seat,
    is_wanted: impl Fn(&Position, Point) -> bool,
    dice: &mut Dice,
) -> Flow<Option<Point>> {
    let is_wanted = |position: &Position, point, fills_spared_eye: bool| {
        let is_short = |next: &Point| position.only_liberty(*next).is_some();
        (!fills_spared_eye || position.board().neighbours(point).iter().any(is_short))
            && is_wanted(position, point)
    };
    let made = match offers_only_go(game, game.board_of(seat)) {
        true => draw(game, seat, Stones::ALL, &mut NoPools, is_wanted, dice)?,
        false => draw_from_offers(game, seat, false, is_wanted, dice)?,
    };
    Ok(made.and_then(|made| match made {
        Made::Stone(point) => Some(point),
        Made::Other(action) => action.point(),
    }))
}

#[inline(never)]
fn draw_from_offers(
    game: &mut Pipeline,
    seat: Seat,
    with_other_verbs: bool,
    is_wanted: impl Fn(&Position, Point, bool) -> bool,
    dice: &mut Dice,
) -> Flow<Option<Made>> {
    let (board, spares_eyes) = (game.board_of(seat), offers::to(game, seat)?.has(VerbId::PASS));
    let mut pools = OfferPools { pools: SmallVec::new(), spares_eyes };
    for index in 0..game.offers.others.len() {
        let verb = game.offers.others[index].verb;
        if verb == VerbId::PLAY || with_other_verbs && verb != VerbId::PASS {
            pools.add(game, seat, board, index)?;
        }
    }
    let only = if game.offers.play { game.offers.playable.clone() } else { Some(PointSet::new()) };
    draw(game, seat, Stones { only, spares_eyes }, &mut pools, is_wanted, dice)
}

/// The points on which `play` is on offer.
struct Stones {
    /// Unless they are all the empty ones.
    only: Option<PointSet>,
    spares_eyes: bool,
}

impl Stones {
    const ALL: Self = Self { only: None, spares_eyes: true };
}

/// Draws among stones and other actions until one is accepted. `is_wanted` is told of each point
/// whether it is an eye that the seat could spare.
///
/// Stones are drawn from the position's list of empty points, and one that will not do is swapped
/// out of the part that is still to be drawn. Where few points are allowed, they are drawn instead.
#[inline(always)]
fn draw(
    game: &mut Pipeline,
    seat: Seat,
    Stones { only, spares_eyes }: Stones,
    pools: &mut impl Pools,
    is_wanted: impl Fn(&Position, Point, bool) -> bool,
    dice: &mut Dice,
) -> Flow<Option<Made>> {
    let board = game.board_of(seat);
    let (position, colour) = (game.state.position(board), game.state.holding(seat));
    let (spares_eyes, colour) = (
        spares_eyes && colour.is_some(),
        colour.unwrap_or(game.state.progress(board).turn.to_move),
    );
    let skips_dormant = spares_eyes && foresight::trusts_forecasts(game, board);
    let is_sparse =
        only.as_ref().is_some_and(|only| only.len() * 3 < position.empty_points().len());
    let (mut few, only) =
        if is_sparse { (only.unwrap_or_default(), None) } else { (PointSet::new(), only) };
    let mut few_left = if is_sparse { few.len() } else { 0 };
    let places = |game: &mut Pipeline| -> Range<usize> {
        let position = game.state.position_mut(board);
        if !skips_dormant {
            position.wake_all();
        }
        if is_sparse { 0..0 } else { position.wakeful() }
    };

    let (mut left, mut refused) = (places(game), PointSet::new());
    loop {
        let total = left.len() + few_left + pools.len();
        if total == 0 {
            return Ok(None);
        }
        let (index, position) = (dice.below(total), game.state.position_mut(board));
        if index >= left.len() + few_left {
            match pools.try_one(game, seat, index - left.len() - few_left, dice)? {
                Some(action) => return Ok(Some(Made::Other(action.into()))),
                None => left = places(game),
            }
            continue;
        }
        let place = left.start + index;
        let point = if is_sparse {
            few.nth(index).unwrap_or(Point::new(0))
        } else {
            position.empty_points()[place]
        };
        let forecast = position.forecast(point, colour);
        let is_dormant = skips_dormant & forecast.is_dormant;
        let is_tried = !is_dormant
            && only.as_ref().is_none_or(|only| only.contains(point))
            && !refused.contains(point)
            && is_wanted(position, point, spares_eyes & forecast.fills_eye);
        let version = position.version();
        if is_tried && actions::try_stone(game, seat, board, point, forecast)? {
            return Ok(Some(Made::Stone(point)));
        }

        let position = game.state.position_mut(board);
        if is_sparse {
            few.remove(point);
            few_left -= 1;
        } else if position.version() != version {
            // Rolling a try back reorders the empty points, so the drawing starts again.
            refused.insert(point);
            left = places(game);
        } else if is_dormant {
            position.lull(place);
            left.start += 1;
        } else {
            left.end -= 1;
            position.swap_empty_points(place, left.end);
        }
    }
}

/// The actions on offer besides go's own `play`.
trait Pools {
    fn len(&self) -> usize;
    /// Tries the action at a place under [`len`](Self::len), and returns it if it was accepted.
    fn try_one(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Action>>;
}

struct NoPools;

impl Pools for NoPools {
    #[inline(always)]
    fn len(&self) -> usize {
        0
    }

    #[inline(always)]
    fn try_one(
        &mut self,
        _: &mut Pipeline,
        _: Seat,
        _: usize,
        _: &mut Dice,
    ) -> Flow<Option<Action>> {
        Ok(None)
    }
}

/// The actions of one offer that have not been ruled out.
struct Pool {
    /// Its place among the rules' offers.
    offer: usize,
    len: usize,
    misses: u32,
    /// The actions themselves, once drawing blind has failed too often.
    listed: Option<Vec<Action>>,
}

impl Pool {
    fn list(&mut self, game: &mut Pipeline, seat: Seat) -> Flow {
        let (offer, mut actions) = (game.offers.others[self.offer].clone(), Vec::new());
        enumeration::collect(game, seat, &offer, &mut actions)?;
        (self.len, self.listed) = (actions.len(), Some(actions));
        Ok(())
    }

    fn draw(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Action>> {
        if let Some(actions) = &mut self.listed {
            self.len -= 1;
            return Ok(Some(actions.swap_remove(index)));
        }
        // The rule may be asked to narrow the offer, so that cannot stay borrowed from the game.
        let others = std::mem::take(&mut game.offers.others);
        let drawn = sampling::draw(game, seat, &others[self.offer], dice);
        game.offers.others = others;
        drawn
    }
}

struct OfferPools {
    pools: SmallVec<[Pool; 4]>,
    spares_eyes: bool,
}

impl OfferPools {
    fn add(&mut self, game: &mut Pipeline, seat: Seat, board: usize, offer: usize) -> Flow {
        let mut pool = Pool {
            offer,
            len: sampling::weight(game, board, &game.offers.others[offer]),
            misses: 0,
            listed: None,
        };
        if pool.len > 0 && sampling::has_paths(game, &game.offers.others[offer]) {
            pool.list(game, seat)?;
        }
        self.pools.push(pool);
        Ok(())
    }
}

impl Pools for OfferPools {
    #[inline]
    fn len(&self) -> usize {
        self.pools.iter().map(|pool| pool.len).sum()
    }

    fn try_one(
        &mut self,
        game: &mut Pipeline,
        seat: Seat,
        mut index: usize,
        dice: &mut Dice,
    ) -> Flow<Option<Action>> {
        let mut pools = self.pools.iter_mut();
        let pool =
            pools.find(|pool| index.checked_sub(pool.len).map(|rest| index = rest).is_none());
        let Some(pool) = pool else { return Ok(None) };
        if let Some(action) = pool.draw(game, seat, index, dice)? {
            let (position, spared) = (
                game.state.position(game.board_of(seat)),
                game.state.holding(seat).filter(|_| self.spares_eyes),
            );
            let stone = action.point().filter(|it| {
                game.stack.verb(action.verb).places_a_stone() && position.at(*it).is_none()
            });
            let fills_eye =
                stone.zip(spared).is_some_and(|(point, colour)| position.is_eye(point, colour));
            if !fills_eye && actions::try_offered(game, seat, &action)? {
                return Ok(Some(action));
            }
            offers::to(game, seat)?;
        }
        pool.misses += 1;
        if pool.listed.is_none() && pool.misses >= BLIND_DRAWS.min(pool.len as u32) {
            pool.list(game, seat)?;
        }
        Ok(None)
    }
}
