//! The list of empty points, from which a playout draws. Those that are no use to anybody for now
//! are kept at its front, and are not drawn.

use std::ops::Range;

use henka_board::Point;

use super::Position;

impl Position {
    /// The places in the list of empty points of those that are not known to be dormant.
    #[inline(always)]
    pub fn wakeful(&self) -> Range<usize> {
        self.dormant..self.empty.len()
    }

    /// Forgets which points are dormant, so that all the empty ones are wakeful.
    #[inline(always)]
    pub fn wake_all(&mut self) {
        self.dormant = 0;
    }

    /// A number that changes whenever a roll-back leaves the empty points in another order.
    #[inline(always)]
    pub fn version(&self) -> u32 {
        self.version
    }

    /// Notes that the empty point at a wakeful place is [dormant](crate::Forecast::is_dormant).
    /// It trades places with the first wakeful one.
    #[inline(always)]
    pub fn lull(&mut self, place: usize) {
        self.swap_empty_points(place, self.dormant);
        self.dormant += 1;
    }

    /// Wakes each point that has become the last liberty of a chain at or beside a new stone.
    pub(super) fn wake_around(&mut self, stone: Point) {
        for short in self.ataris_near(stone) {
            let liberty = self.only_liberty(short);
            let place = liberty.map(|it| usize::from(self.links.cells[it.index()].slot));
            if let Some(place) = place.filter(|place| *place < self.dormant) {
                self.dormant -= 1;
                self.swap_empty_points(place, self.dormant);
            }
        }
    }

    /// Swaps two wakeful places, so that one can draw from the empty points without repeats.
    #[inline(always)]
    pub fn swap_empty_points(&mut self, a: usize, b: usize) {
        let (was_a, was_b) = (self.empty[a], self.empty[b]);
        (self.empty[a], self.empty[b]) = (was_b, was_a);
        self.links.cells[was_b.index()].slot = a as u16;
        self.links.cells[was_a.index()].slot = b as u16;
    }
}
