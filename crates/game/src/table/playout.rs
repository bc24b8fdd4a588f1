//! Random play at speed.
//!
//! A seat picks evenly among its actions, except that it never resigns, does not fill its own
//! one-point eyes while it could pass, passes only when nothing else is left, and agrees to any
//! marking. It draws an action and tests it, since listing the legal ones would cost far more.

use std::ops::ControlFlow::{Break, Continue};

use henka_board::{Point, PointSet};
use smallvec::SmallVec;

use super::Table;
use crate::refusal::Flow;
use crate::state::Phase;
use crate::verb::VerbId;
use crate::{Action, ArgKind, Dice, Domain, Hook, MAX_LISTED, Seat};

/// How often a point is drawn from all the empty ones before the rest are listed.
const BLIND_DRAWS: usize = 6;

/// Actions of one offer that have not been drawn yet.
enum Pool {
    Points(VerbId, PointSet),
    Numbers { verb: VerbId, least: f64, step: f64, count: usize },
    Listed(Vec<Action>),
}

impl Pool {
    fn len(&self) -> usize {
        match self {
            Self::Points(_, points) => points.len(),
            Self::Numbers { count, .. } => *count,
            Self::Listed(actions) => actions.len(),
        }
    }
}

impl Table {
    /// Whether a stone that captures nothing is judged as in plain go.
    #[inline]
    pub(super) fn has_plain_moves(&self) -> bool {
        self.stack.plain_moves && self.lane().marks.is_empty() && self.lane().asks.is_empty()
    }

    /// Whether a stone on an empty point is legal, if that is plain without making the move.
    #[inline]
    pub(super) fn judge_plainly(&self, point: Point) -> Option<bool> {
        let lane = self.lane();
        let forecast = self.position().forecast(point, lane.turn.to_move);
        if !forecast.breathes {
            return (!self.stack.mechanics.suicide).then_some(false);
        }
        if forecast.captures && !self.stack.having(Hook::AfterCaptures).is_empty() {
            return None;
        }
        Some(!self.repeats(forecast.hash, lane.previous, self.opponent(lane.turn.to_move)))
    }

    /// Makes a move that `judge_plainly` has found legal, when nothing runs between moves.
    #[inline]
    fn play_plainly(&mut self, point: Point) {
        let colour = self.lane().turn.to_move;
        self.begin_move(colour, false);
        let (lane, position) = (&mut self.state.lanes[0], &mut self.positions[0]);
        position.place(point, colour);
        lane.last.played.insert(point);
        for &next in self.stack.board.neighbours(point) {
            if let Some(owner) = position.at(next)
                && owner != colour
                && !position.has_liberty(next)
                && owner.plays()
            {
                lane.last.captured.extend(position.chain(next).map(|stone| (stone, owner)));
                lane.prisoners[colour] += position.remove_chain(next) as u32;
            }
        }
        position.commit();
        self.count_move();
        let next = self.opponent(colour);
        self.lane_mut().turn.hand_to(next);
    }

    /// Makes one random action in a game that is not over.
    pub(crate) fn act_randomly(&mut self, dice: &mut Dice) -> Flow<(Seat, Action)> {
        let to_act = self.awaited();
        let count = to_act.seats().count();
        let seat = to_act.seats().nth(if count > 1 { dice.below(count) } else { 0 });
        let seat = seat.ok_or_else(|| crate::Halt::Misuse("nobody is to act".into()))?;
        let action = match self.state.phase {
            Phase::Marking => Some(Action::bare(VerbId::AGREE)),
            _ if self.has_plain_turns() => match self.play_random_stone(dice)? {
                Some(point) => return Ok((seat, Action::at(VerbId::PLAY, point))),
                None => None,
            },
            _ => match self.take_random_offer(seat, dice)? {
                Some(action) => return Ok((seat, action)),
                None => None,
            },
        };
        let action = action.unwrap_or(Action::bare(VerbId::PASS));
        self.transact(|table| table.carry_out(seat, &action))?;
        Ok((seat, action))
    }

    /// Makes random actions until the game is over or `cap` are made, and says how many were.
    pub(crate) fn play_out(&mut self, dice: &mut Dice, cap: usize) -> Flow<usize> {
        for made in 0..cap {
            match self.state.phase {
                Phase::Over => return Ok(made),
                Phase::Play if self.has_plain_turns() => {
                    if self.play_random_stone(dice)?.is_none() {
                        self.act_for_mover(&Action::bare(VerbId::PASS))?;
                    }
                }
                _ => drop(self.act_randomly(dice)?),
            }
        }
        Ok(cap)
    }

    #[inline]
    pub(super) fn has_plain_turns(&self) -> bool {
        self.stack.plain_turns && self.has_plain_moves()
    }

    fn act_for_mover(&mut self, action: &Action) -> Flow {
        let seat = self.holder(self.lane().turn.to_move);
        let seat = seat.ok_or_else(|| crate::Halt::Misuse("nobody is to act".into()))?;
        self.transact(|table| table.carry_out(seat, action))
    }

    #[inline]
    fn play_random_stone(&mut self, dice: &mut Dice) -> Flow<Option<Point>> {
        let (colour, empty) = (self.lane().turn.to_move, self.position().empty_points().len());
        for _ in 0..BLIND_DRAWS.min(empty) {
            let point = self.position().empty_points()[dice.below(empty)];
            if !self.position().is_eye(point, colour) && self.try_stone(point)? {
                return Ok(Some(point));
            }
        }
        let position = self.position();
        let rest = position.empty_points().iter().filter(|point| !position.is_eye(**point, colour));
        let mut rest: SmallVec<[Point; 128]> = rest.copied().collect();
        while !rest.is_empty() {
            let point = rest.swap_remove(dice.below(rest.len()));
            if self.try_stone(point)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    #[inline]
    pub(super) fn try_stone(&mut self, point: Point) -> Flow<bool> {
        match self.judge_plainly(point) {
            Some(true) => self.play_plainly(point),
            Some(false) => return Ok(false),
            None => return accepted(self.act_for_mover(&Action::at(VerbId::PLAY, point))),
        }
        Ok(true)
    }

    fn take_random_offer(&mut self, seat: Seat, dice: &mut Dice) -> Flow<Option<Action>> {
        let offers = self.offers(seat)?;
        let spares_eyes = self.holding(seat).filter(|_| offers.has(VerbId::PASS));
        let mut pools = SmallVec::<[Pool; 3]>::new();
        for offer in offers.list.iter().filter(|offer| offer.verb != VerbId::PASS) {
            let (verb, kinds) = (offer.verb, &self.stack.verb(offer.verb).args);
            pools.push(match &offer.domains[..] {
                [Domain::Points(points)] if kinds[0] != ArgKind::Path => {
                    Pool::Points(verb, points.clone())
                }
                &[Domain::Numbers { least, most, step }] if least <= most => {
                    Pool::Numbers { verb, least, step, count: ((most - least) / step) as usize + 1 }
                }
                _ => Pool::Listed(self.list(seat, offer)?),
            });
        }
        // A refused number stays in its pool, so the draws need a bound of their own.
        for _ in 0..2 * MAX_LISTED {
            let Some(action) = self.draw(&mut pools, dice) else { break };
            self.context.board = self.roster().spec(seat).board;
            if let Some(point) = action.point().filter(|_| self.places_a_stone(action.verb)) {
                let is_plain = action.verb == VerbId::PLAY && self.has_plain_moves();
                if spares_eyes.is_some_and(|colour| self.position().is_eye(point, colour))
                    || is_plain && self.judge_plainly(point) == Some(false)
                {
                    continue;
                }
            }
            if accepted(self.transact(|table| table.carry_out(seat, &action)))? {
                return Ok(Some(action));
            }
        }
        Ok(None)
    }

    fn list(&mut self, seat: Seat, offer: &crate::offer::Offer) -> Flow<Vec<Action>> {
        if offer.domains.is_empty() {
            return Ok(vec![Action::bare(offer.verb)]);
        }
        let mut actions = Vec::new();
        let _ = self.walk(seat, offer, &mut |_, action| {
            actions.push(action.clone());
            Ok(if actions.len() < MAX_LISTED { Continue(()) } else { Break(()) })
        })?;
        Ok(actions)
    }

    fn draw(&self, pools: &mut [Pool], dice: &mut Dice) -> Option<Action> {
        let mut index = dice.below(pools.iter().map(Pool::len).sum());
        let pool = pools
            .iter_mut()
            .find(|pool| index.checked_sub(pool.len()).map(|rest| index = rest).is_none())?;
        Some(match pool {
            Pool::Points(verb, points) => {
                let point = points.iter().nth(index)?;
                points.remove(point);
                Action::at(*verb, point)
            }
            Pool::Numbers { verb, least, step, .. } => {
                let number = self.stack.verb(*verb).args[0].number(*least + index as f64 * *step);
                Action { verb: *verb, args: [number].into() }
            }
            Pool::Listed(actions) => actions.swap_remove(index),
        })
    }
}

/// Whether an attempt went through. A broken rule is an error, not a refusal.
pub(super) fn accepted(attempt: Flow) -> Flow<bool> {
    match attempt {
        Err(halt) if halt.is_fault() => Err(halt),
        verdict => Ok(verdict.is_ok()),
    }
}
