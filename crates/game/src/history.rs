//! The hashes of all that has stood on the boards.

/// A set of hashes that can forget its newest members.
#[derive(Debug, Clone, Default)]
pub(crate) struct History {
    /// Open addressing, with 0 for a free slot. Never more than a quarter full.
    slots: Vec<u64>,
    in_order: Vec<u64>,
}

impl History {
    #[inline]
    fn slot(&self, key: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (key >> 1) as usize & mask;
        while self.slots[slot] != 0 && self.slots[slot] != key {
            slot = (slot + 1) & mask;
        }
        slot
    }

    #[inline]
    pub fn contains(&self, hash: u64) -> bool {
        !self.slots.is_empty() && self.slots[self.slot(hash | 1)] != 0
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
        self.slots = vec![0; (self.slots.len() * 4).max(1024)];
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
