//! The short way through a move, for when no hook could have a say in it.
//!
//! It must decide exactly as the pipeline would, which the tests check by replaying its playouts.

use henka_board::Point;
use henka_stones::{Forecast, Position};

use super::Table;
use super::playout::accepted;
use crate::refusal::Flow;
use crate::verb::VerbId;
use crate::{Action, Dice, Halt, Hook};

impl Table {
    /// Whether a stone that captures nothing is judged as in plain go, and nothing runs between
    /// moves.
    #[inline]
    pub(super) fn has_plain_turns(&self) -> bool {
        self.stack.plain_turns && self.lane().marks.is_empty() && self.lane().asks.is_empty()
    }

    /// Whether a stone on an empty point is legal, if that is plain without making the move.
    #[inline]
    pub(super) fn judge_plainly(&self, point: Point) -> Option<bool> {
        let lane = self.lane();
        if !self.stack.plain_captures || !lane.marks.is_empty() || !lane.asks.is_empty() {
            return None;
        }
        let forecast = self.position().forecast(point, lane.turn.to_move);
        self.judge_forecast(point, forecast)
            .filter(|_| self.stack.plain_moves || !forecast.breathes)
    }

    #[inline(always)]
    fn judge_forecast(&self, point: Point, forecast: Forecast) -> Option<bool> {
        if !forecast.breathes {
            return (!self.stack.mechanics.suicide).then_some(false);
        }
        if !self.stack.having(Hook::AfterCaptures).is_empty() && forecast.captures {
            return None;
        }
        let (colour, previous) = (self.lane().turn.to_move, self.lane().previous);
        let hash = self.position().hash_after(point, colour, forecast);
        Some(!self.repeats(hash, previous, self.opponent(colour)))
    }

    /// Makes a move that has been found legal, when turns are plain.
    #[inline(always)]
    fn play_plainly(&mut self, point: Point) {
        self.note_position();
        let (lane, position) = (&mut self.state.lanes[0], &mut self.positions[0]);
        let colour = lane.turn.to_move;
        lane.previous = Some(position.hash());
        lane.last.begin(colour, false);
        lane.last.played.insert(point);
        position.play(point, colour, |stone, owner| {
            lane.last.captured.push((stone, owner));
            lane.prisoners[colour] += 1;
        });
        self.state.moves += 1;
        lane.due = true;
        lane.turn.forget_passes();
        lane.turn.count_move(colour);
        lane.turn.moves_this_turn += 1;
        lane.turn.hand_to(self.state.playing.after(colour));
    }

    /// Plays on an empty point if that is legal, when turns are plain.
    #[inline]
    pub(super) fn try_stone(&mut self, point: Point) -> Flow<bool> {
        let forecast = self.position().forecast(point, self.lane().turn.to_move);
        self.try_forecast(point, forecast)
    }

    #[inline(always)]
    fn try_forecast(&mut self, point: Point, forecast: Forecast) -> Flow<bool> {
        match self.judge_forecast(point, forecast) {
            Some(true) => self.play_plainly(point),
            Some(false) => return Ok(false),
            None => return accepted(self.act_for_mover(&Action::at(VerbId::PLAY, point))),
        }
        Ok(true)
    }

    fn act_for_mover(&mut self, action: &Action) -> Flow {
        let seat = self.holder(self.lane().turn.to_move);
        let seat = seat.ok_or_else(|| Halt::Misuse("nobody is to act".into()))?;
        self.transact(|table| table.carry_out(seat, action))
    }

    /// Passes, when turns are plain. Only the pass that ends play, or one that a rule handles, can
    /// set anything off.
    #[inline]
    pub(crate) fn pass_plainly(&mut self) -> Flow {
        let mut passed = self.lane().turn.passed;
        passed.insert(self.lane().turn.to_move);
        match passed.contains_all(self.state.playing) || self.stack.handler(VerbId::PASS).is_some()
        {
            true => self.act_for_mover(&Action::bare(VerbId::PASS)),
            false => self.make_pass(),
        }
    }

    /// Plays evenly among the legal points that are not the mover's eyes, when turns are plain.
    #[inline(always)]
    pub(super) fn play_random_stone(&mut self, dice: &mut Dice) -> Flow<Option<Point>> {
        self.play_wanted_stone(dice, |_, _, forecast| !forecast.fills_eye)
    }

    /// Plays evenly among the legal points that are wanted and not dormant, when turns are plain.
    /// A point that will not do is swapped out from among those that are still to be drawn.
    #[inline(always)]
    pub(crate) fn play_wanted_stone(
        &mut self,
        dice: &mut Dice,
        is_wanted: impl Fn(&Position, Point, Forecast) -> bool,
    ) -> Flow<Option<Point>> {
        let (colour, suicide) = (self.lane().turn.to_move, self.stack.mechanics.suicide);
        let mut left = self.positions[0].wakeful();
        let mut refused = smallvec::SmallVec::<[Point; 4]>::new();
        while !left.is_empty() {
            let (position, place) = (&mut self.positions[0], left.start + dice.below(left.len()));
            let point = position.empty_points()[place];
            let forecast = position.forecast(point, colour);
            if is_wanted(position, point, forecast)
                & (forecast.breathes | suicide)
                & !forecast.is_dormant
                && !refused.contains(&point)
            {
                if self.try_forecast(point, forecast)? {
                    return Ok(Some(point));
                }
                // Rolling a try back reorders the empty points, so the drawing starts again.
                refused.push(point);
                left = self.positions[0].wakeful();
            } else if forecast.is_dormant {
                position.lull(place);
                left.start += 1;
            } else {
                left.end -= 1;
                position.swap_empty_points(place, left.end);
            }
        }
        Ok(None)
    }
}
