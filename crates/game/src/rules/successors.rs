//! The stacks that follow from a stack, kept so that playouts resolve each decree only once.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Loader, Settings, Stack};
use crate::Refusal;
use crate::state::RuleId;

/// The most stacks that are kept for one game, which bounds their memory.
const MOST_KEPT: usize = 400;

/// A change of the rules in mid-game.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum Amendment {
    /// One more rule on top, by its name and with these options.
    Add(String, Settings),
    /// These rules go, with those that they brought along.
    Remove(Vec<RuleId>),
}

type Resolved = Result<Arc<Stack>, Refusal>;

#[derive(Default)]
pub(super) struct Successors {
    known: Mutex<Vec<(Amendment, Resolved)>>,
    /// Shared by all the stacks of one game.
    kept: Arc<AtomicUsize>,
}

impl Successors {
    /// Those of a stack that follows from this one's.
    pub fn of_successor(&self) -> Self {
        Self { known: Mutex::default(), kept: self.kept.clone() }
    }
}

impl Stack {
    /// The stack after a change, with any script read afresh.
    pub fn amended(&self, loader: &mut Loader, amendment: &Amendment) -> Resolved {
        match amendment {
            Amendment::Add(name, settings) => self.with(loader, name, settings).map(Arc::new),
            Amendment::Remove(families) => self.without(families).map(Arc::new),
        }
    }

    /// The same, as it was found when this was first asked.
    pub fn successor(&self, loader: &mut Loader, amendment: &Amendment) -> Resolved {
        let known = || self.successors.known.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, stack)) = known().iter().find(|(asked, _)| asked == amendment) {
            return stack.clone();
        }
        let stack = self.amended(loader, amendment);
        if self.successors.kept.fetch_add(1, Ordering::Relaxed) < MOST_KEPT {
            known().push((amendment.clone(), stack.clone()));
        }
        stack
    }
}
