//! One side's attempts at a proof, each allowed to go further than the last.

use henka_game::Simulation;
use henka_stones::scramble;
use rustc_hash::FxHashMap;

use crate::symmetry::Likeness;

/// The most positions that a table holds before it starts afresh.
const ENTRIES_KEPT: usize = 3_000_000;

/// How far a line may go. An action costs more of it the less promising it is for the prover.
pub(crate) type Reach = u16;
/// The reach within which nothing was proved, when no line was cut short.
pub(crate) const ANY_REACH: Reach = Reach::MAX;
/// The greatest that is tried, and so the most actions in a line.
pub(crate) const GREATEST_REACH: Reach = 1000;

/// Which positions a prover takes to be as hopeless as one in which it has failed. The more, the
/// quicker it is, but the more proofs it can miss.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Care {
    /// All that look like it, or like one of its images.
    Hasty,
    /// The same one, whatever has stood before.
    Usual,
    /// The same one after the very same positions. It misses nothing.
    Thorough,
}

pub(crate) struct Prover {
    pub side: usize,
    care: Care,
    pub reach: Reach,
    /// The steps that it has taken.
    pub spent: u64,
    /// The greatest reach within which nothing was proved from each position.
    failures: FxHashMap<u64, Reach>,
}

impl Prover {
    /// One of each care for each side.
    pub fn all() -> Vec<Self> {
        let new = |care| {
            [0, 1].map(|side| Self { side, care, reach: 1, spent: 0, failures: FxHashMap::default() })
        };
        [Care::Hasty, Care::Usual, Care::Thorough].into_iter().flat_map(new).collect()
    }

    /// Whichever has the least goes next, so the hasty get most of the steps.
    pub fn claim(&self) -> u64 {
        self.spent * if self.care == Care::Hasty { 1 } else { 12 }
    }

    /// What it knows a position by.
    pub fn key(&self, world: &Simulation, identity: u64, likeness: Likeness) -> u64 {
        match self.care {
            Care::Hasty => likeness.key,
            Care::Usual => identity,
            Care::Thorough => world.history().iter().fold(identity, |all, key| all ^ scramble(*key)),
        }
    }

    /// What the prover's own action costs, when so many look more promising.
    pub fn cost(&self, rank: usize) -> Reach {
        if self.care == Care::Thorough { 1 } else { [1, 2, 3, 3, 4, 4].get(rank).copied().unwrap_or(5) }
    }

    pub fn failed_within(&self, key: u64) -> Reach {
        self.failures.get(&key).copied().unwrap_or(0)
    }

    pub fn note_failure(&mut self, key: u64, reach: Reach) {
        with_room(&mut self.failures).insert(key, reach);
    }
}

pub(crate) fn with_room<T>(table: &mut FxHashMap<u64, T>) -> &mut FxHashMap<u64, T> {
    if table.len() == ENTRIES_KEPT {
        table.clear();
    }
    table
}
