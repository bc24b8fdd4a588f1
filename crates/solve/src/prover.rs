//! One side's attempts at a proof, each allowed to go further than the last.

use henka_game::Simulation;
use henka_stones::scramble;
use rustc_hash::FxHashMap;

use crate::worth::Worth;

/// The most positions that a table holds before it starts afresh.
const ENTRIES_KEPT: usize = 3_000_000;

/// How far a line may go. Most actions cost 1 of it.
pub(crate) type Reach = u16;
/// The reach within which nothing was proved, when no line was cut short.
pub(crate) const ANY_REACH: Reach = Reach::MAX;
/// The greatest that is tried, and so the most actions in a line.
pub(crate) const GREATEST_REACH: Reach = 1000;

/// What an action that is not the forecast's costs a prover that follows it.
const STRAYING: Reach = 24;

/// How a prover goes about it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Method {
    /// It tries for just what the forecast expects, and by its actions.
    Guided,
    /// It tries for any gain. Where it has failed once, it takes that to hold whatever has stood
    /// before, and so can miss a proof.
    Quick,
    /// The same, but a failure holds only after the very same positions. It misses nothing.
    Thorough,
}

pub(crate) struct Prover {
    pub side: usize,
    pub method: Method,
    /// It must prove more than this.
    pub bar: Worth,
    pub reach: Reach,
    /// The steps that it has taken.
    pub spent: u64,
    /// The greatest reach within which nothing was proved from each position.
    failures: FxHashMap<u64, Reach>,
}

impl Prover {
    pub fn new(side: usize, method: Method, bar: Worth) -> Self {
        let reach = if method == Method::Guided { 4 * STRAYING } else { 1 };
        Self { side, method, bar, reach, spent: 0, failures: FxHashMap::default() }
    }

    /// What it knows a position by.
    pub fn key(&self, world: &Simulation, identity: u64) -> u64 {
        let past = world.history().iter().filter(|_| self.method == Method::Thorough);
        past.fold(identity, |all, key| all ^ scramble(*key))
    }

    /// What the prover's own action costs, when so many look more promising.
    pub fn cost(&self, rank: usize) -> Reach {
        if self.method == Method::Guided && rank > 0 { STRAYING } else { 1 }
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
