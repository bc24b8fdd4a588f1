//! The journal of the stones that have come and gone, by which a position is rolled back.

use henka_board::{Point, PointSet};

use super::Position;
use crate::{ByColour, Colour, Colours};

/// Up to so many changes are undone one by one. More go off at once, since to mend a long chain
/// after each stone takes quadratic time.
const FEW_CHANGES: usize = 24;

/// One stone coming or going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Change {
    pub point: Point,
    pub colour: Colour,
    pub further: Colours,
    pub placed: bool,
    /// How many chains a stone that was placed has merged into its own.
    pub(super) merges: u16,
    /// Where its point stood among the empty ones, and how many of those were dormant.
    pub(super) slot: u16,
    pub(super) dormant: u16,
}

impl Position {
    /// Every change since the last commit, oldest first.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// Forgets the changes, which can then not be rolled back.
    #[inline(always)]
    pub fn commit(&mut self) {
        self.changes.clear();
        self.links.merges.clear();
        self.relinked = ByColour::default();
        if self.has_doubts {
            self.settle_doubts();
        }
    }

    fn settle_doubts(&mut self) {
        self.doubtful = self.smothered();
        self.has_doubts = !self.doubtful.is_empty();
    }

    /// The stones as they stood after the first `kept` changes, on the points that the board has now.
    pub fn before(&self, kept: usize) -> Self {
        let mut before = self.clone();
        let undone = before.changes.split_off(kept.min(self.changes.len()));
        before.changes =
            undone.into_iter().filter(|it| self.board.all().contains(it.point)).collect();
        before.roll_back_together(0);
        before
    }

    /// Undoes all but the first `kept` changes.
    #[inline]
    pub fn roll_back(&mut self, kept: usize) {
        let Some(first) = self.changes.get(kept).copied() else { return };
        if self.changes.len() - kept <= FEW_CHANGES {
            (kept..self.changes.len()).rev().for_each(|index| self.undo(index));
            self.dormant = first.dormant.into();
        } else {
            self.roll_back_together(kept);
        }
        self.relinked.0.iter_mut().for_each(|index| *index = (*index).min(kept as u32));
    }

    /// Undoes the latest change, and leaves the empty points in the order that they had.
    #[inline]
    fn undo(&mut self, index: usize) {
        let Change { point, colour, further, placed, merges, slot, .. } = self.changes[index];
        let (earlier, relinked) =
            (self.links.merges.len() - usize::from(merges), self.relinked[colour]);
        if !placed {
            self.fill(point, colour);
            self.mix(point, further);
        } else {
            if index as u32 >= relinked {
                self.links.retract(&self.board, point, merges);
                self.vacate(point, colour);
                self.relinked[colour] = relinked;
            } else {
                self.remove(&PointSet::of(point));
            }
            self.swap_empty_points(slot.into(), self.empty.len() - 1);
        }
        self.changes.truncate(index);
        self.links.merges.truncate(earlier);
    }

    fn roll_back_together(&mut self, kept: usize) {
        let undone = kept..self.changes.len();
        let merges = self.changes[..kept].iter().map(|change| usize::from(change.merges)).sum();
        self.version += 1;
        let mut touched: PointSet =
            self.changes[kept..].iter().map(|change| change.point).collect();
        self.remove(&touched);
        for index in undone {
            let Change { point, colour, further, placed, .. } = self.changes[index];
            if touched.contains(point) && !placed {
                self.place_mixed(point, colour, further);
            }
            touched.remove(point);
        }
        self.changes.truncate(kept);
        self.links.merges.truncate(merges);
    }
}
