//! The journal of the stones that have come and gone, by which a position is rolled back.

use henka_board::{Point, PointSet};

use super::Position;
use crate::{Colour, Colours};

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
    /// Whether a stone that was placed may have made one chain of several.
    pub(super) bridged: bool,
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
        match self.changes.len().saturating_sub(kept) {
            0 => {}
            ..=FEW_CHANGES if self.board.links_neighbours() => self.roll_back_in_turn(kept),
            _ => self.roll_back_together(kept),
        }
    }

    /// The points that were dormant before the changes are so again, and stay in their places.
    fn roll_back_in_turn(&mut self, kept: usize) {
        let dormant = self.dormant;
        for index in (kept..self.changes.len()).rev() {
            let Change { point, colour, further, placed, bridged } = self.changes[index];
            if !placed {
                self.fill(point, colour);
                self.mix(point, further);
            } else if !bridged && self.links.retract(&self.board, point) {
                self.vacate(point, colour);
            } else {
                self.remove(&PointSet::of(point));
            }
        }
        self.changes.truncate(kept);
        self.dormant = dormant;
    }

    fn roll_back_together(&mut self, kept: usize) {
        let undone = kept..self.changes.len();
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
    }
}
