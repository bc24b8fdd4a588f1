//! Questions about a position.

use henka_board::{Point, PointSet};
use smallvec::SmallVec;

use crate::chain::Chain;
use crate::position::key;
use crate::{Colour, Position};

/// What an ordinary go move would do, worked out without making it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forecast {
    /// Whether it takes the last liberty of a chain of another colour.
    pub captures: bool,
    /// Whether its own chain has a liberty once those are off.
    pub breathes: bool,
    /// The hash of the position with the stone on and those chains off.
    pub hash: u64,
}

impl Position {
    #[inline]
    fn chain_at(&self, stone: Point) -> &Chain {
        &self.stones.chains[self.stones.cells[stone.index()].head.index()]
    }

    /// Every stone with its colour, in point order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Colour)> + '_ {
        self.board().points().filter_map(|point| Some((point, self.at(point)?)))
    }

    /// The stones of every colour.
    pub fn occupied(&self) -> PointSet {
        let mut all = PointSet::new();
        for colour in Colour::ALL {
            all |= self.stones_of(colour);
        }
        all
    }

    /// The empty points.
    pub fn empty(&self) -> PointSet {
        self.board().all() - &self.occupied()
    }

    /// The stones of the chain that holds this stone.
    #[inline]
    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> + '_ {
        let next = |point: &Point| Some(self.stones.cells[point.index()].next);
        std::iter::successors(Some(stone), next).take(self.chain_size(stone))
    }

    /// A point that stands for this stone's chain until the position changes.
    #[inline]
    pub fn chain_head(&self, stone: Point) -> Point {
        self.stones.cells[stone.index()].head
    }

    /// How many stones this stone's chain has.
    #[inline]
    pub fn chain_size(&self, stone: Point) -> usize {
        self.chain_at(stone).size.into()
    }

    /// Every chain that has a stone among these points, whole.
    pub fn chains_at(&self, points: &PointSet) -> PointSet {
        let mut chains = PointSet::new();
        for point in points.iter() {
            if self.at(point).is_some() && !chains.contains(point) {
                chains.extend(self.chain(point));
            }
        }
        chains
    }

    /// Whether this stone's chain has a liberty.
    #[inline]
    pub fn has_liberty(&self, stone: Point) -> bool {
        self.chain_at(stone).has_liberty()
    }

    /// The liberty of this stone's chain, if it is in atari.
    #[inline]
    pub fn only_liberty(&self, stone: Point) -> Option<Point> {
        self.chain_at(stone).only_liberty()
    }

    /// The empty points next to any of these.
    pub fn liberties(&self, stones: &PointSet) -> PointSet {
        &self.board().around(stones) - &self.occupied()
    }

    /// Whether an empty point has neighbours, and all hold stones of this colour.
    #[inline]
    pub fn is_eye(&self, point: Point, colour: Colour) -> bool {
        let neighbours = self.board().neighbours(point);
        !neighbours.is_empty() && neighbours.iter().all(|next| self.at(*next) == Some(colour))
    }

    /// What a stone on this empty point would do.
    #[inline]
    pub fn forecast(&self, point: Point, colour: Colour) -> Forecast {
        let mut hash = self.hash() ^ key(point, colour);
        let mut breathes = false;
        let mut taken = SmallVec::<[Point; 8]>::new();
        for &next in self.board().neighbours(point) {
            let cell = self.stones.cells[next.index()];
            let Some(stone) = cell.stone else {
                breathes = true;
                continue;
            };
            let last_liberty = self.stones.chains[cell.head.index()].is_short_of_liberties();
            if stone == colour {
                breathes |= !last_liberty;
            } else if last_liberty && stone.plays() && !taken.contains(&cell.head) {
                taken.push(cell.head);
                hash = self.chain(next).fold(hash, |hash, at| hash ^ key(at, stone));
            }
        }
        let captures = !taken.is_empty();
        Forecast { captures, breathes: breathes || captures, hash }
    }
}
