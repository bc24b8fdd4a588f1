//! The hashes of all that has stood on the boards.

use std::sync::{Arc, Mutex, PoisonError};

/// A note of each key that the rules have looked for in a history, and of whether it was there.
/// Nothing else about a game's past can have had a say in what they did.
#[derive(Debug, Clone, Default)]
pub struct Lookups(Arc<Mutex<Vec<(u64, bool)>>>);

impl Lookups {
    /// Moves the notes made so far to the end of a list.
    pub fn drain_into(&self, list: &mut impl Extend<(u64, bool)>) {
        list.extend(self.0.lock().unwrap_or_else(PoisonError::into_inner).drain(..));
    }

    #[cold]
    fn note(&self, key: u64, is_there: bool) {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).push((key, is_there));
    }
}

/// A set of hashes that can forget its newest members.
#[derive(Debug, Clone, Default)]
pub(crate) struct History {
    /// Open addressing, with 0 for a free slot. Never more than a quarter full.
    slots: Vec<u64>,
    /// How many slots it has once it has any.
    first_slots: usize,
    in_order: Vec<u64>,
    pub lookups: Option<Lookups>,
}

impl History {
    /// Makes room for a game on so many points. A small table is quicker to copy, and one that is
    /// large enough need not grow.
    pub fn expect_points(&mut self, points: usize) {
        self.first_slots = (points * 8).next_power_of_two().min(4096);
    }

    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key >> 1) as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline(always)]
    pub fn contains(&self, hash: u64) -> bool {
        let is_there = !self.slots.is_empty() && self.slots[self.slot(hash | 1)] != 0;
        if let Some(lookups) = &self.lookups {
            lookups.note(hash | 1, is_there);
        }
        is_there
    }

    /// Its keys, oldest first.
    pub fn keys(&self) -> &[u64] {
        &self.in_order
    }

    #[inline]
    pub fn insert(&mut self, hash: u64) {
        if self.in_order.len() * 4 >= self.slots.len() {
            self.grow();
        }
        let (key, slot) = (hash | 1, self.slot(hash | 1));
        if self.slots[slot] == 0 {
            self.slots[slot] = key;
            self.in_order.push(key);
        }
    }

    pub fn len(&self) -> usize {
        self.in_order.len()
    }

    /// Freeing the newest slot first leaves the table just as it was before that insertion.
    pub fn truncate(&mut self, len: usize) {
        for index in (len..self.in_order.len()).rev() {
            let slot = self.slot(self.in_order[index]);
            self.slots[slot] = 0;
        }
        self.in_order.truncate(len);
    }

    #[cold]
    fn grow(&mut self) {
        self.slots = vec![0; (self.slots.len() * 4).max(self.first_slots).max(64)];
        self.in_order.reserve(self.slots.len() / 4 - self.in_order.len());
        for &key in &self.in_order {
            let slot = self.slot(key);
            self.slots[slot] = key;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_forgets_only_the_newest_even_when_all_collide() {
        let hashes: Vec<u64> = (1..600).map(|n| n << 32).collect();
        let mut history = History::default();
        hashes.iter().for_each(|hash| history.insert(*hash));
        history.truncate(100);
        let kept: Vec<u64> =
            hashes.iter().copied().filter(|hash| history.contains(*hash)).collect();
        assert_eq!(kept, hashes[..100]);
    }
}
