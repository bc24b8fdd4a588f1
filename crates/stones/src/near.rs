//! Picking some of the stones round a point, with no branch to mispredict for each.

use henka_board::Point;
use smallvec::SmallVec;

use crate::chain::Chain;
use crate::links::Cell;
use crate::{Colour, Position};

/// Points that have been picked, the last first.
pub(crate) struct Picked {
    /// Those among the first four neighbours and the point itself, 12 bits each above a set bit.
    packed: u64,
    others: SmallVec<[Point; 4]>,
}

impl Iterator for Picked {
    type Item = Point;

    #[inline(always)]
    fn next(&mut self) -> Option<Point> {
        if self.packed == 1 {
            return self.others.pop();
        }
        let point = Point::new(self.packed as usize % henka_board::MAX_POINTS);
        self.packed /= henka_board::MAX_POINTS as u64;
        Some(point)
    }
}

impl Position {
    /// Those of the stones at and beside a point that are of a playing colour and pass a test.
    #[inline(always)]
    pub(crate) fn pick_near(
        &self,
        point: Point,
        test: impl Fn(Option<Colour>, &Chain) -> bool,
    ) -> Picked {
        let (cells, chains) = (&self.links.cells[..], &self.links.chains[..]);
        let passes = |at: Point| {
            let Cell { stone, head, .. } = cells[at.index()];
            stone.is_some_and(Colour::plays) & test(stone, &chains[head.index()])
        };
        let add = |packed: u64, at: Point| {
            let longer = packed.wrapping_mul(henka_board::MAX_POINTS as u64) | at.index() as u64;
            std::hint::select_unpredictable(passes(at), longer, packed)
        };
        match *self.board().padded_neighbours(point) {
            [a, b, c, d] => Picked {
                packed: add(add(add(add(add(1, a), b), c), d), point),
                others: SmallVec::new(),
            },
            ref all => {
                let (first, rest) = all.split_at(all.len().min(4));
                let packed = first.iter().copied().fold(add(1, point), add);
                Picked { packed, others: rest.iter().copied().filter(|at| passes(*at)).collect() }
            }
        }
    }

    /// The stones at and beside a point whose chains have one liberty or none.
    #[inline(always)]
    pub fn ataris_near(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.pick_near(point, |_, chain| chain.is_short_of_liberties())
    }

    /// The stones at and beside a point whose chains have no liberty.
    #[inline(always)]
    pub fn smothered_near(&self, point: Point) -> impl Iterator<Item = Point> + use<> {
        self.pick_near(point, |_, chain| !chain.has_liberty())
    }

    /// The [`ataris_near`](Self::ataris_near) a point that are not of this colour.
    #[inline(always)]
    pub fn rival_ataris_near(
        &self,
        point: Point,
        colour: Colour,
    ) -> impl Iterator<Item = Point> + use<> {
        self.pick_near(point, |it, chain| (it != Some(colour)) & chain.is_short_of_liberties())
    }
}
