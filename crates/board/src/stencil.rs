//! A relation between points, applied to a whole set a word at a time.

use std::collections::BTreeMap;

use crate::{Point, PointSet};

/// Pairs of points, grouped by how far apart their numbers are. On a regular board there are
/// few such distances, and each costs one masked shift of the set.
#[derive(Debug, Clone)]
pub(crate) struct Stencil {
    shifts: Vec<(isize, PointSet)>,
    words: usize,
}

impl Stencil {
    pub fn new(pairs: impl Iterator<Item = (Point, Point)>) -> Self {
        let mut shifts = BTreeMap::<isize, PointSet>::new();
        let mut words = 0;
        for (from, to) in pairs {
            let distance = to.index() as isize - from.index() as isize;
            shifts.entry(distance).or_default().insert(from);
            words = words.max(from.max(to).index() / 64 + 1);
        }
        Self { shifts: shifts.into_iter().collect(), words }
    }

    /// About how many word operations one application takes.
    pub fn cost(&self) -> usize {
        self.shifts.len() * self.words
    }

    /// Adds to `image` every point that some point of `set` is related to.
    pub fn apply(&self, set: &PointSet, image: &mut PointSet) {
        let image = image.grown_to(self.words);
        for (distance, mask) in &self.shifts {
            let (mut index, bits, mut carry) = ((distance >> 6) as usize, distance & 63, 0);
            for (word, mask) in set.all_words().iter().zip(mask.all_words()).take(self.words) {
                let moved = u128::from(word & mask) << bits;
                if let Some(word) = image.get_mut(index) {
                    *word |= moved as u64 | carry;
                }
                (carry, index) = ((moved >> 64) as u64, index.wrapping_add(1));
            }
            if let Some(word) = image.get_mut(index) {
                *word |= carry;
            }
        }
    }
}
