//! Which rules come into play: those that change the game, or bar something.

use std::collections::BTreeSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, Mutex, PoisonError, Weak};

use super::Table;
use crate::refusal::Flow;
use crate::{Answer, Audience, Game, Halt, Hook, Notice};

/// The names of the rules that have come into play. It is weak so that a copy of the table which
/// outlives the watch reports to nobody.
pub(super) type Witness = Weak<Mutex<BTreeSet<String>>>;

impl Game {
    /// Does something with the game, and names the rules that came into play meanwhile: each that
    /// changed the stones, the turn, the score or what is told, or barred a point, verb or move.
    /// Setting up, offering a verb and keeping notes do not count.
    pub fn with_coverage<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, BTreeSet<String>) {
        let seen = Arc::default();
        self.table.witness = Arc::downgrade(&seen);
        let result = work(self);
        self.table.witness = Weak::new();
        let rules = std::mem::take(&mut *seen.lock().unwrap_or_else(PoisonError::into_inner));
        (result, rules)
    }

    /// The rules in force that have a hook by which they could come into play.
    pub fn coverable_rules(&self) -> BTreeSet<String> {
        let only_prepares = [Hook::Board, Hook::Setup, Hook::Start, Hook::Panels];
        let hooks = Hook::ALL.into_iter().filter(|hook| !only_prepares.contains(hook));
        let stack = &self.table.stack;
        let layers = hooks.flat_map(|hook| stack.having(hook));
        layers.map(|layer| stack.layers[usize::from(*layer)].short_name().to_owned()).collect()
    }
}

impl Table {
    /// While somebody watches, a hash of all that the running hook could change.
    #[inline]
    pub(super) fn footprint(&self) -> Option<u64> {
        (self.witness.strong_count() > 0).then(|| self.take_footprint())
    }

    #[cold]
    fn take_footprint(&self) -> u64 {
        let (work, state) = (&self.work, &self.state);
        let mut hasher = DefaultHasher::new();
        match self.hook() {
            _ if self.probing > 0 => {}
            Hook::Permit => work.playable.as_ref().map(|it| it.len()).hash(&mut hasher),
            Hook::Offer => work.offers.withdrawn.len().hash(&mut hasher),
            _ if !self.telling => {}
            _ => {
                let lanes = state.lanes.iter();
                let lanes = lanes.map(|it| (it.turn, it.awards, it.komi, it.asks.len()));
                let plans = (work.queue.len(), work.again, work.restart, &work.landing);
                let fate = (state.ending, state.outcome.is_some(), state.playing, &state.holding);
                format!("{:?}", (lanes.collect::<Vec<_>>(), plans, fate)).hash(&mut hasher);
                (self.fingerprint(), self.pending.len()).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    /// Tells the witness if the hook that has just run made a difference.
    #[cold]
    pub(super) fn testify(&self, before: u64, answer: &Flow<Answer>) {
        let is_real = self.telling && self.probing == 0;
        let mattered = match answer {
            Err(halt) => !halt.is_fault() && !matches!(halt, Halt::Unforeseeable),
            Ok(Answer::Colour(next)) if is_real => *next != self.opponent(self.turn().to_move),
            Ok(Answer::Flag(ready)) => is_real && !ready,
            Ok(_) => false,
        };
        // A sight rule hides a thing by leaving its notice as it came.
        let hides = |notice: &Notice| notice.shown != Audience::EVERYONE;
        let hid = self.hook() == Hook::Tell && self.work.notice.as_ref().is_some_and(hides);
        if (mattered || hid || before != self.take_footprint())
            && let Some(seen) = self.witness.upgrade()
        {
            let name = self.layer().short_name().to_owned();
            seen.lock().unwrap_or_else(PoisonError::into_inner).insert(name);
        }
    }
}
