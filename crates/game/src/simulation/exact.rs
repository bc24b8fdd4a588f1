//! What a search needs if its answer is to be a proof.

use henka_score::Method;
use henka_stones::{Colour, scramble};

use crate::rules::Ko;
use crate::{Hook, Lookups, Simulation};

impl Simulation {
    /// A hash of all that decides how the game can go on, but for its [history](Self::history).
    pub fn identity(&self) -> u64 {
        let (state, ko) = (&self.game.state, self.game.plan.ko);
        state.boards().iter().fold(self.hash() ^ state.course.epochs, |hash, board| {
            let previous = board.progress.previous.filter(|_| ko == Ko::Simple);
            scramble(scramble(hash ^ board.progress.epoch) ^ previous.map_or(0, scramble))
        })
    }

    /// The keys of all that has stood, oldest first.
    pub fn history(&self) -> &[u64] {
        self.game.state.history.keys()
    }

    /// Starts taking notes of what the rules look up in the history, here and in every copy.
    pub fn watch_history(&mut self) -> Lookups {
        self.game.state.history.lookups.insert(Lookups::default()).clone()
    }

    /// Whether anything has been drawn by lot since it was last [reseeded](Self::reseed).
    pub fn has_drawn_lot(&self) -> bool {
        self.game.state.course.lot.was_drawn()
    }

    /// Whether a rule in force decides who sees what.
    pub fn has_sight_rule(&self) -> bool {
        self.game.plan.has(Hook::Tell)
    }

    /// Whether no rule has a say in play, so that the history can do nothing but bar a stone.
    pub fn is_plain_go(&self) -> bool {
        self.game.stack.is_plain_go() && self.game.state.board(0).asks.is_empty()
    }

    /// The least and the most by which Black can lead White, where the board's size decides that.
    pub fn lead_limits(&self) -> Option<(f64, f64)> {
        let (ledger, points) = (&self.game.state.board(0).ledger, self.board().len() as f64);
        let komi = ledger.komi * self.board().parts().len().max(1) as f64;
        let start = ledger.awards[Colour::Black] - ledger.awards[Colour::White] - komi;
        let is_by_area = self.game.plan.scoring == Method::Area;
        (self.is_plain_go() && is_by_area && !self.roster().named_sides)
            .then_some((start - points, start + points))
    }
}
