//! Stones of several colours. Each colour has chains of its own, so that chains overlap.

use henka_board::{Point, PointSet};
use smallvec::SmallVec;

use crate::{Colour, Colours, Position};

impl Position {
    /// The colours that the stone on a point has besides its first.
    #[inline]
    pub fn further_colours(&self, point: Point) -> Colours {
        self.links.cells[point.index()].further
    }

    /// All the colours of the stone on a point.
    #[inline]
    pub fn colours_at(&self, point: Point) -> Colours {
        self.further_colours(point) | self.at(point).into_iter().collect()
    }

    /// The stones that have a colour, as their first or not.
    pub fn stones_with(&self, colour: Colour) -> PointSet {
        let mut stones = self.stones_of(colour).clone();
        stones.extend(self.mixed().iter().filter(|at| self.further_colours(*at).contains(colour)));
        stones
    }

    /// Each chain without a liberty that has a stone at or beside these points, with its colour.
    pub fn smothered_chains_near(&self, points: &PointSet) -> Vec<(Colour, PointSet)> {
        let mut chains: Vec<(Colour, PointSet)> = Vec::new();
        for point in points.iter() {
            let (neighbours, own) = (self.board().neighbours(point), [point]);
            for &stone in neighbours.iter().chain(&own) {
                for colour in self.colours_at(stone).iter().filter(|colour| colour.plays()) {
                    if !chains.iter().any(|it| it.0 == colour && it.1.contains(stone)) {
                        chains
                            .extend(self.chain_if_smothered(stone, colour).map(|it| (colour, it)));
                    }
                }
            }
        }
        chains
    }

    /// The chain that a stone has in one of its colours, unless that has a liberty.
    fn chain_if_smothered(&self, stone: Point, colour: Colour) -> Option<PointSet> {
        let (board, mut chain) = (self.board(), PointSet::of(stone));
        let mut reached = SmallVec::<[Point; 32]>::from_slice(&[stone]);
        while let Some(stone) = reached.pop() {
            // The chain of its first colour alone is part of this one.
            let breathes = match self.at(stone) == Some(colour) {
                true => self.has_liberty(stone),
                false => board.neighbours(stone).iter().any(|next| self.at(*next).is_none()),
            };
            if breathes {
                return None;
            }
            let linked = board.linked(stone).iter().copied();
            reached.extend(
                linked.filter(|it| self.colours_at(*it).contains(colour) && chain.insert(*it)),
            );
        }
        Some(chain)
    }
}
