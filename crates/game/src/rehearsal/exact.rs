//! What a search needs if its answer is to be a proof.

use henka_score::Method;
use henka_stones::{Colour, scramble};

use crate::stack::Ko;
use crate::{Hook, Lookups, Simulation};

impl Simulation {
    /// A hash of all that decides how the game can go on, but for its [history](Self::history).
    pub fn identity(&self) -> u64 {
        let (state, ko) = (&self.table.state, self.table.stack.mechanics.ko);
        state.lanes.iter().fold(self.hash() ^ state.epochs, |hash, lane| {
            let previous = lane.previous.filter(|_| ko == Ko::Simple);
            scramble(scramble(hash ^ lane.epoch) ^ previous.map_or(0, scramble))
        })
    }

    /// The keys of all that has stood, oldest first.
    pub fn history(&self) -> &[u64] {
        self.table.history.keys()
    }

    /// Starts taking notes of what the rules look up in the history, here and in every copy.
    pub fn watch_history(&mut self) -> Lookups {
        self.table.history.lookups.insert(Lookups::default()).clone()
    }

    /// Whether anything has been drawn by lot since it was last [reseeded](Self::reseed).
    pub fn has_drawn_lot(&self) -> bool {
        self.table.state.lot.was_drawn()
    }

    /// Whether a rule in force decides who sees what.
    pub fn has_sight_rule(&self) -> bool {
        !self.table.stack.having(Hook::Tell).is_empty()
    }

    /// Whether no rule has a say in play, so that the history can do nothing but bar a stone.
    pub fn is_plain_go(&self) -> bool {
        self.table.stack.is_plain_go()
    }

    /// The least and the most by which Black can lead White, where the board's size decides that.
    pub fn lead_limits(&self) -> Option<(f64, f64)> {
        let (lane, points) = (&self.table.state.lanes[0], self.board().len() as f64);
        let start = lane.awards[Colour::Black] - lane.awards[Colour::White] - lane.komi;
        let is_by_area = self.table.stack.mechanics.scoring == Method::Area;
        (self.is_plain_go() && is_by_area && !self.roster().named_sides)
            .then_some((start - points, start + points))
    }
}
