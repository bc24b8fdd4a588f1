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
        let (board, mut near) = (self.board(), points.clone());
        points.iter().for_each(|point| near.extend(board.neighbours(point).iter().copied()));
        let is_filled = |point: &Point| self.at(*point).is_some();
        // A stone with a liberty of its own gives it to all its chains.
        for stone in
            near.iter().filter(|it| is_filled(it) && board.neighbours(*it).iter().all(is_filled))
        {
            for colour in self.colours_at(stone).iter().filter(|colour| colour.plays()) {
                let breathes = self.at(stone) == Some(colour) && self.has_liberty(stone);
                if !breathes && !chains.iter().any(|it| it.0 == colour && it.1.contains(stone)) {
                    chains.extend(self.chain_if_smothered(stone, colour).map(|it| (colour, it)));
                }
            }
        }
        chains
    }

    /// The chain that a stone has in one of its colours, unless that has a liberty.
    fn chain_if_smothered(&self, stone: Point, colour: Colour) -> Option<PointSet> {
        let (board, mut chain) = (self.board(), PointSet::of(stone));
        // The nearest stones come first, since a liberty is seldom far.
        let (mut reached, mut done) = (SmallVec::<[Point; 32]>::from_slice(&[stone]), 0);
        while let Some(&stone) = reached.get(done) {
            done += 1;
            // The chain of its first colour alone is part of this one.
            let breathes = match self.at(stone) == Some(colour) {
                true => self.has_liberty(stone),
                false => board.neighbours(stone).iter().any(|next| self.at(*next).is_none()),
            };
            if breathes {
                return None;
            }
            for &next in board.linked(stone) {
                let has_colour =
                    self.at(next) == Some(colour) || self.further_colours(next).contains(colour);
                if has_colour && chain.insert(next) {
                    reached.push(next);
                }
            }
        }
        Some(chain)
    }
}
