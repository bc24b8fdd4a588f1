//! Proposing dead stones. A proposal binds nobody: a seat that takes it up marks each chain itself.

use henka_game::Seat;
use serde_json::json;

use super::play::{Play, Step};
use crate::error::{Fault, Result};

impl Play {
    /// The stones that look dead on a seat's board. Finding them is slow, so the answer is kept
    /// until the game changes.
    pub fn proposal(&mut self, seat: Seat) -> Result {
        let board = self.game.roster().spec(seat).board;
        if let Some(known) = self.proposals.get(&board) {
            return Ok(known.clone());
        }
        let dead = self.game.proposal(seat).map_err(Fault::of_action)?.dead;
        let names: Vec<_> = dead.iter().map(|point| self.game.board().name(point)).collect();
        Ok(self.proposals.entry(board).or_insert(json!({ "dead": names })).clone())
    }

    /// Makes the marks on a seat's board those of the proposal, all at once.
    pub fn adopt_proposal(&mut self, seat: Seat) -> Result<()> {
        self.check_is_not_ruled()?;
        let (step, kept) = (self.step(), self.game.journal().len());
        for action in self.game.proposal(seat).map_err(Fault::of_action)?.actions {
            if let Err(refusal) = self.game.act(&format!("{} {action}", self.chair(seat).seat)) {
                self.game.rewind(kept);
                return Err(Fault::of_action(refusal));
            }
        }
        self.commit(kept, Step { actor: Some(seat), ..step })
    }
}
