//! What a search needs of a table.

use std::ops::ControlFlow::{Break, Continue};

use henka_board::{Point, PointSet};
use henka_score::Method;
use henka_stones::{Colour, Position, scramble};

use super::Table;
use super::playout::accepted;
use crate::refusal::Flow;
use crate::state::{Ending, Lane, Phase};
use crate::verb::VerbId;
use crate::{Action, Audience, Dice, MAX_LISTED, Seat};

/// The most legs that are counted unplayed when a game is cut short.
const MAX_LEGS_LEFT: usize = 64;

impl Table {
    #[inline]
    pub(crate) fn position_on(&self, board: usize) -> &Position {
        &self.positions[board]
    }

    pub(crate) fn immortal_on(&mut self, board: usize) -> PointSet {
        self.on_board(board, |table| table.immortal())
    }

    /// The actions on offer to a seat, whether or not they would get past ko.
    pub(crate) fn candidates(&mut self, seat: Seat) -> Flow<Vec<Action>> {
        let mut actions = Vec::new();
        if !self.has_the_floor(seat) {
            return Ok(actions);
        }
        for offer in &self.offers(seat)?.list {
            let _ = self.walk(seat, offer, &mut |_, action| {
                actions.push(action.clone());
                Ok(if actions.len() < MAX_LISTED { Continue(()) } else { Break(()) })
            })?;
        }
        Ok(actions)
    }

    /// Makes an action unless it is refused, and says whether it did.
    pub(crate) fn try_action(&mut self, seat: Seat, action: &Action) -> Flow<bool> {
        match action.point() {
            Some(point) if action.verb == VerbId::PLAY && self.moves_plainly(seat) => {
                Ok(self.position().at(point).is_none() && self.try_stone(point)?)
            }
            _ => accepted(self.act(seat, action)),
        }
    }

    fn moves_plainly(&self, seat: Seat) -> bool {
        self.plain_mover().is_some_and(|colour| self.holder(colour) == Some(seat))
    }

    /// The colour to move, if it can only play or pass and no rule runs between moves.
    #[inline]
    pub(crate) fn plain_mover(&self) -> Option<Colour> {
        let is_plain = !self.telling && self.state.phase == Phase::Play && self.has_plain_turns();
        is_plain.then(|| self.lane().turn.to_move)
    }

    /// Plays the plain mover's stone on the first proposed point that is not refused.
    #[inline]
    pub(crate) fn play_first_plainly(
        &mut self,
        mut propose: impl FnMut(&Position) -> Option<Point>,
    ) -> Flow<Option<Point>> {
        while let Some(point) = propose(self.position()) {
            if self.position().at(point).is_none() && self.try_stone(point)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// Says `play` on the first proposed point that is on offer and is not refused.
    pub(crate) fn play_first(
        &mut self,
        seat: Seat,
        mut propose: impl FnMut(&Position) -> Option<Point>,
    ) -> Flow<Option<Point>> {
        if self.state.phase != Phase::Play || !self.has_the_floor(seat) {
            return Ok(None);
        }
        let offers = self.offers(seat)?;
        let board = self.roster().spec(seat).board;
        while offers.has(VerbId::PLAY)
            && let Some(point) = propose(&self.positions[board])
        {
            let action = Action::at(VerbId::PLAY, point);
            self.context.board = board;
            let made = self.transact(|table| {
                table.check_arguments(seat, &offers, &action)?;
                table.carry_out(seat, &action)
            });
            if accepted(made)? {
                return Ok(Some(point));
            }
        }
        Ok(None)
    }

    /// Whether what a seat says now is kept secret until others have chosen too.
    pub(crate) fn is_sealing(&mut self, seat: Seat) -> bool {
        let board = self.roster().spec(seat).board;
        let ask = self.on_board(board, |table| table.current_ask());
        self.state.phase == Phase::Play
            && ask.is_some_and(|ask| self.state.lanes[board].asks[ask].sealed.is_some())
    }

    /// Takes back the sealed choices of all seats but one, and says whose they were.
    pub(crate) fn reopen(&mut self, keeper: Seat) -> Audience {
        let asks = self.state.lanes.iter_mut().flat_map(|lane| &mut lane.asks);
        let sealed = asks.filter_map(|ask| ask.sealed.as_mut());
        sealed.flat_map(|all| all.extract_if(.., |it| it.0 != keeper)).map(|it| it.0).collect()
    }

    /// Leaves no trace of what one seat cannot know in a game whose stones it can see: the lot,
    /// the others' sealed choices, and the order that refused tries have left the points in.
    pub(crate) fn redraw_secrets(&mut self, seat: Seat, dice: &mut Dice) {
        let telling = std::mem::replace(&mut self.telling, false);
        self.state.lot = crate::lot::Lot::new(dice.roll());
        for position in &mut self.positions {
            *position = Position::with_stones(position.board().clone(), position.iter());
        }
        for other in self.reopen(seat).seats() {
            let mut actions = self.candidates(other).unwrap_or_default();
            while !actions.is_empty() {
                if self.act(other, &actions.swap_remove(dice.below(actions.len()))).is_ok() {
                    break;
                }
            }
        }
        self.context.board = 0;
        self.telling = telling;
    }

    pub(crate) fn ends_by_agreement(&self) -> bool {
        self.stack.mechanics.ending == Ending::Agree
    }

    pub(crate) fn charges_for_stones(&self) -> bool {
        self.stack.mechanics.scoring == Method::Territory
    }

    /// Gives a colour the points that the counting method takes from it for placing stones.
    pub(crate) fn refund_stones(&mut self, board: usize, colour: Colour, stones: u32) {
        if self.charges_for_stones() {
            self.state.lanes[board].awards[colour] += f64::from(stones);
        }
    }

    /// Counts the leg as it stands, with each board's chains dead that have a stone in `dead`.
    pub(crate) fn count_leg(&mut self, dead: &[PointSet]) -> Flow {
        self.transact(|table| {
            for (board, dead) in dead.iter().enumerate().take(table.positions.len()) {
                table.state.lanes[board].dead = table.positions[board].chains_at(dead);
            }
            table.count()?;
            table.settle()
        })
    }

    /// Counts this leg and any that are left, as they stand.
    pub(crate) fn count_game(&mut self) -> Flow {
        for _ in 0..MAX_LEGS_LEFT {
            if self.state.outcome.is_some() {
                break;
            }
            self.count_leg(&[])?;
        }
        Ok(())
    }

    pub(crate) fn state_hash(&self) -> u64 {
        let (state, mut hash) = (&self.state, self.fingerprint());
        let mut mix = |number: u64| hash = scramble(hash ^ number);
        mix(state.phase as u64);
        mix(state.leg.into());
        state.playing.iter().for_each(|colour| mix(colour as u64));
        state.holding.iter().for_each(|held| mix(held.map_or(u64::MAX, |it| it as u64)));
        state.carried.iter().for_each(|score| mix(score.to_bits()));
        if state.phase == Phase::Marking {
            state.agreed.seats().for_each(|seat| mix(seat.index() as u64));
        }
        for side in state.outcome.iter().flat_map(|outcome| &outcome.winners) {
            side.bytes().for_each(|byte| mix(byte.into()));
        }
        for layer in self.stack.layers.iter().filter(|layer| layer.decree.is_some()) {
            layer.name.bytes().for_each(|byte| mix(byte.into()));
            let expires = layer.decree.as_ref().and_then(|decree| decree.expires);
            mix(expires.map_or(u64::MAX, |at| at.saturating_sub(state.moves).into()));
        }
        state.lanes.iter().for_each(|lane| self.hash_lane(lane, &mut mix));
        hash
    }

    fn hash_lane(&self, lane: &Lane, mix: &mut impl FnMut(u64)) {
        let turn = &lane.turn;
        mix(turn.to_move as u64 | u64::from(turn.passes) << 8 | u64::from(lane.ready) << 48);
        mix(lane.komi.to_bits());
        for colour in self.roster().colours.iter() {
            mix(lane.awards[colour].to_bits() ^ u64::from(turn.passed.contains(colour)));
        }
        // Counts keep positions apart that are the same game, so they are left out where it is
        // certain that nothing reads them.
        let method = self.stack.mechanics.scoring;
        let is_plain_go = self.stack.is_plain_go();
        if !is_plain_go || matches!(method, Method::Territory | Method::Aga) {
            mix(u64::from(turn.turns) << 32 | u64::from(turn.moves_this_turn));
            for colour in self.roster().colours.iter() {
                mix(u64::from(lane.prisoners[colour]) << 32 | u64::from(lane.pass_stones[colour]));
                mix(u64::from(turn.moves_by[colour]) << 32
                    | u64::from(turn.moves_last_turn[colour]));
            }
        }
        if !is_plain_go {
            lane.last.played.iter().for_each(|point| mix(point.index() as u64));
            mix(lane.last.captured.iter().fold(0, |all, it| all ^ scramble(it.0.index() as u64)));
        }
        lane.dead.iter().for_each(|point| mix(point.index() as u64));
        for (point, mark) in &lane.marks {
            mark.name.bytes().for_each(|byte| mix((point.index() as u64) << 8 | u64::from(byte)));
        }
        for ask in &lane.asks {
            ask.phase.bytes().for_each(|byte| mix(byte.into()));
            ask.whom.seats.seats().for_each(|seat| mix(seat.index() as u64));
            ask.whom.colours.iter().for_each(|colour| mix(!(colour as u64)));
            mix(ask.sealed.iter().flatten().fold(0, |all, (seat, _)| all | 1 << seat.index()));
        }
        for memory in &lane.memories {
            mix(memory.as_ref().map_or(0, |memory| memory.digest()));
        }
    }
}
