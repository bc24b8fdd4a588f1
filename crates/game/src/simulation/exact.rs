//! What a search needs if its answer is to be a proof.

use henka_score::Method;
use henka_stones::scramble;

use crate::rules::{Ko, Plan};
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

    /// A hash of what the rules have noted for themselves.
    pub fn notes(&self) -> u64 {
        self.game.state.notes().into_iter().fold(0, |all, note| scramble(all ^ note))
    }

    /// The keys of all that has stood, oldest first.
    pub fn history(&self) -> &[u64] {
        self.game.state.history.keys()
    }

    /// Starts taking notes of what the rules look up in the history, here and in every copy.
    pub fn watch_history(&mut self) -> Lookups {
        self.game.state.history.lookups.insert(Lookups::default()).clone()
    }

    /// How many draws by lot there have been.
    pub fn lots_drawn(&self) -> u64 {
        self.game.state.course.lot.drawn()
    }

    /// Whether a rule in force decides who sees what.
    pub fn has_sight_rule(&self) -> bool {
        self.game.plan.has(Hook::Tell)
    }

    /// Whether no rule has a say in play, so that the history can do nothing but bar a stone.
    pub fn is_plain_go(&self) -> bool {
        self.game.stack.is_plain_go() && self.game.state.board(0).asks.is_empty()
    }

    /// Whether, besides, the stones' area and the [head starts](Self::head_start) alone decide the
    /// game, and no chain can take itself off.
    pub fn is_decided_by_area(&self) -> bool {
        let Plan { scoring, suicide, .. } = self.game.plan;
        let has_usual_chains =
            self.position(0).has_ordinary_chains() && self.immortal(0).is_empty();
        let is_by_area = scoring == Method::Area && !self.roster().named_sides;
        let has_ties = self.game.stack.in_force().all(|it| it.declaration.ties_go_to.is_none());
        self.is_plain_go() && is_by_area && has_usual_chains && has_ties && !suicide
    }
}
