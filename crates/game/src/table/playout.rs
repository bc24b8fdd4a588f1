//! Random play at speed.
//!
//! A seat picks evenly among its actions, except that it never resigns, does not fill its own
//! one-point eyes while it could pass, passes only when nothing else is left, and agrees to any
//! marking. It draws an action and tests it, since listing the legal ones would cost far more.

use std::ops::ControlFlow::{Break, Continue};

use henka_board::{PointSet, Shape};
use smallvec::SmallVec;

use super::Table;
use crate::offer::Offer;
use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Action, Arg, ArgKind, Dice, Domain, Halt, MAX_LISTED, Seat};

/// Candidates from one offer that have not been drawn yet.
struct Pool<'a> {
    verb: VerbId,
    len: usize,
    items: Items<'a>,
}

enum Items<'a> {
    Bare,
    Points(PointSet),
    Numbers {
        least: f64,
        step: f64,
    },
    /// The points on which the shape's first cell could lie, whether or not the rest would fit.
    Anchors {
        anchors: PointSet,
        shape: &'a Shape,
        within: &'a PointSet,
    },
    Listed(Vec<Action>),
}

type Pools<'a> = SmallVec<[Pool<'a>; 3]>;

impl Table {
    /// Makes one random action in a game that is not over.
    pub(crate) fn act_randomly(&mut self, dice: &mut Dice) -> Flow<(Seat, Action)> {
        let awaited = self.awaited();
        let count = awaited.seats().count();
        let seat = awaited.seats().nth(if count > 1 { dice.below(count) } else { 0 });
        let seat = seat.ok_or_else(|| Halt::Misuse("nobody is to act".into()))?;
        let (made, last_resort) = match self.state.phase {
            Phase::Marking => (None, VerbId::AGREE),
            _ if self.has_plain_turns() => {
                let point = self.play_random_stone(dice)?;
                (point.map(|point| Action::at(VerbId::PLAY, point)), VerbId::PASS)
            }
            _ => (self.take_random_offer(seat, dice)?, VerbId::PASS),
        };
        if made.is_none() {
            self.transact(|table| table.carry_out(seat, &Action::bare(last_resort)))?;
        }
        Ok((seat, made.unwrap_or(Action::bare(last_resort))))
    }

    /// Makes random actions until the game is over or `cap` are made, and says how many were.
    pub(crate) fn play_out(&mut self, dice: &mut Dice, cap: usize) -> Flow<usize> {
        for made in 0..cap {
            match self.state.phase {
                Phase::Over => return Ok(made),
                Phase::Play if self.has_plain_turns() => {
                    if self.play_random_stone(dice)?.is_none() {
                        self.pass_plainly()?;
                    }
                }
                _ => drop(self.act_randomly(dice)?),
            }
        }
        Ok(cap)
    }

    fn take_random_offer(&mut self, seat: Seat, dice: &mut Dice) -> Flow<Option<Action>> {
        let offers = self.offers(seat)?;
        let spares_eyes = self.holding(seat).filter(|_| offers.has(VerbId::PASS));
        let mut pools = Pools::new();
        for offer in offers.list.iter().filter(|offer| offer.verb != VerbId::PASS) {
            self.pool(seat, offer, &mut pools)?;
        }
        // A refused number stays in its pool, so the tries need a bound of their own.
        let mut tries = 0..2 * MAX_LISTED;
        while pools.iter().any(|pool| pool.len > 0) {
            let Some(action) = self.draw(&mut pools, dice) else { continue };
            self.context.board = self.roster().spec(seat).board;
            if let Some(point) = action.point().filter(|_| self.places_a_stone(action.verb))
                && self.position().at(point).is_none()
                && (spares_eyes.is_some_and(|colour| self.position().is_eye(point, colour))
                    || action.verb == VerbId::PLAY && self.judge_plainly(point) == Some(false))
            {
                continue;
            }
            if accepted(self.transact(|table| table.carry_out(seat, &action)))? {
                return Ok(Some(action));
            }
            if tries.next().is_none() {
                break;
            }
        }
        Ok(None)
    }

    fn pool<'a>(&mut self, seat: Seat, offer: &'a Offer, pools: &mut Pools<'a>) -> Flow {
        let mut add = |len, items| pools.push(Pool { verb: offer.verb, len, items });
        match &offer.domains[..] {
            [] => add(1, Items::Bare),
            [Domain::Points(points)] if self.stack.verb(offer.verb).args[0] != ArgKind::Path => {
                add(points.len(), Items::Points(points.clone()));
            }
            &[Domain::Numbers { least, most, step }] if least <= most => {
                add(((most - least) / step) as usize + 1, Items::Numbers { least, step });
            }
            [Domain::Shapes(shapes, within)] => {
                for shape in shapes {
                    add(within.len(), Items::Anchors { anchors: within.clone(), shape, within });
                }
            }
            _ => {
                let mut actions = Vec::new();
                let _ = self.walk(seat, offer, &mut |_, action| {
                    actions.push(action.clone());
                    Ok(if actions.len() < MAX_LISTED { Continue(()) } else { Break(()) })
                })?;
                add(actions.len(), Items::Listed(actions));
            }
        }
        Ok(())
    }

    /// Takes one candidate out of the pools. A shape that does not fit there is no action.
    fn draw(&self, pools: &mut [Pool], dice: &mut Dice) -> Option<Action> {
        let mut index = dice.below(pools.iter().map(|pool| pool.len).sum());
        let mut pools = pools.iter_mut();
        let pool =
            pools.find(|pool| index.checked_sub(pool.len).map(|rest| index = rest).is_none())?;
        let take = |points: &mut PointSet| points.nth(index).inspect(|point| points.remove(*point));
        pool.len -= usize::from(!matches!(pool.items, Items::Numbers { .. }));
        let arg = match &mut pool.items {
            Items::Bare => return Some(Action::bare(pool.verb)),
            Items::Listed(actions) => return Some(actions.swap_remove(index)),
            Items::Points(points) => Arg::Point(take(points)?),
            Items::Numbers { least, step } => {
                self.stack.verb(pool.verb).args[0].number(*least + index as f64 * *step)
            }
            Items::Anchors { anchors, shape, within } => {
                Arg::Shape(shape.placed(take(anchors)?, self.board().grid()?, within)?)
            }
        };
        Some(Action { verb: pool.verb, args: [arg].into() })
    }
}

/// Whether an attempt went through. A broken rule is an error, not a refusal.
pub(super) fn accepted(attempt: Flow) -> Flow<bool> {
    match attempt {
        Err(halt) if halt.is_fault() => Err(halt),
        verdict => Ok(verdict.is_ok()),
    }
}
