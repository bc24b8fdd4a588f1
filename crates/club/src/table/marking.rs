//! Proposing dead stones. A proposal binds nobody: a seat that takes it up marks each chain itself.

use henka_board::PointSet;
use henka_game::Seat;
use serde_json::json;

use super::Play;
use crate::error::{Fault, Result};

impl Play {
    fn proposed_for(&mut self, seat: Seat) -> Result<PointSet> {
        let board = self.game().roster().spec(seat).board;
        Ok(self.session.proposal().map_err(Fault::of_action)?.swap_remove(board))
    }

    /// The stones that look dead on a seat's board.
    pub fn proposal(&mut self, seat: Seat) -> Result {
        let dead = self.proposed_for(seat)?;
        Ok(
            json!({ "dead": dead.iter().map(|at| self.game().board().name(at)).collect::<Vec<_>>() }),
        )
    }

    /// Makes the marks on a seat's board those of the proposal, all at once.
    pub fn adopt_proposal(&mut self, seat: Seat) -> Result<()> {
        let (dead, commit) = (self.proposed_for(seat)?, self.start_commit());
        self.session.mark(seat, &dead).map_err(Fault::of_action)?;
        self.commit(commit)
    }
}
