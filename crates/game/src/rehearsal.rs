//! A copy of a game to play on at speed.

use crate::{Action, Dice, Outcome, Refusal, Seat, Table};

/// A game under its full rules, in which nobody is told anything and every seat sees the truth.
#[derive(Clone)]
pub struct Rehearsal {
    table: Table,
}

impl Rehearsal {
    pub(crate) fn new(mut table: Table) -> Self {
        (table.telling, table.state.beliefs) = (false, None);
        Self { table }
    }

    /// Makes all later draws by lot follow another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.table.state.lot = crate::lot::Lot::new(seed);
    }

    /// How many actions a playout may take before it counts as unfinished: 20 for each point
    /// of each board, and 200 more.
    pub fn cap(&self) -> usize {
        20 * self.table.board().len() * self.table.roster().boards() + 200
    }

    /// How the game ended.
    pub fn outcome(&self) -> Option<&Outcome> {
        self.table.state.outcome.as_deref()
    }

    /// The moves made, passes included.
    pub fn moves(&self) -> u32 {
        self.table.state.moves
    }

    /// Makes one action as the `random` bot would, unless the game is over.
    pub fn act_randomly(&mut self, dice: &mut Dice) -> Result<Option<(Seat, Action)>, Refusal> {
        if self.outcome().is_some() {
            return Ok(None);
        }
        self.table.act_randomly(dice).map(Some).map_err(|halt| self.table.explain(halt))
    }

    /// Makes such actions until the game is over or at its cap, and says how many it made.
    pub fn play_out(&mut self, dice: &mut Dice) -> Result<usize, Refusal> {
        self.table.play_out(dice, self.cap()).map_err(|halt| self.table.explain(halt))
    }

    /// An action as a line of a record: `black play D4`.
    pub fn line(&self, seat: Seat, action: &Action) -> String {
        format!("{} {}", self.table.roster().name(seat), self.table.stack.action_text(action))
    }
}
