//! What would come of a move. Each is tried and taken back.

use henka_board::Point;
use henka_stones::Colour;

use super::playout::accepted;
use super::{Move, Table};
use crate::refusal::Flow;
use crate::{Call, Halt, Hook};

impl Table {
    /// Whether a move would be refused, and why. Within another such question it is not asked,
    /// or a rule that looks ahead would look ahead for ever.
    pub fn check(&mut self, candidate: Move) -> Flow {
        if self.probing > 1 {
            return Ok(());
        }
        let outer = std::mem::replace(&mut self.probing, 1);
        let verdict = self.probe(|table| table.make(candidate));
        self.probing = outer;
        verdict
    }

    /// Whether a move would be refused if it landed as it is, with no `place` hook to change it.
    pub fn check_landing(&mut self, landing: &Move) -> Flow {
        if landing.or_skip {
            return Ok(());
        }
        // It must look as far ahead when the move is only being listed as when it is made.
        let outer = self.probing;
        self.probing -= u8::from(outer == 1);
        let verdict = self.probe(|table| table.judge(landing));
        self.probing = outer;
        verdict
    }

    /// Whether a stone of the colour to move would be accepted on a point, whatever `permit` says.
    pub fn is_legal_at(&mut self, point: Point) -> Flow<bool> {
        if self.position().at(point).is_some() {
            return Ok(false);
        }
        match self.judge_plainly(point) {
            Some(legal) => Ok(legal),
            None => accepted(self.check(self.move_at([point]))),
        }
    }

    /// Nothing can refuse a round of sealed stones, so the vetoes hear each when it is sealed, as
    /// if it went down alone.
    pub(super) fn vet_sealed(&mut self, colour: Colour, point: Point) -> Flow {
        if self.stack.having(Hook::Veto).is_empty() {
            return Ok(());
        }
        let verdict = self.probe(|table| {
            table.lane_mut().turn.to_move = colour;
            table.begin_move(colour, false);
            table.land(&table.move_at([point]), &[])?;
            table.resolve_captures()?;
            table.call_each(Call::Plain(Hook::Veto))
        });
        verdict.or_else(|halt| if matches!(halt, Halt::Refused(_)) { Err(halt) } else { Ok(()) })
    }
}
