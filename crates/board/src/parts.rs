//! Several boards as one graph, so that one position and one turn order can cover them all.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use crate::board::Atlas;
use crate::wiring::Wire;
use crate::{Board, BoardError, Grid, MAX_EDGES, MAX_POINTS, Place, Point, PointSet};

/// The room between two parts in a drawing of the whole.
const GAP: f32 = 3.0;

/// One of the boards that make up a whole.
#[derive(Debug, Clone)]
pub struct Part {
    /// The board by itself, with its own names and numbers.
    pub board: Arc<Board>,
    /// The numbers that its points have in the whole.
    numbers: Range<usize>,
}

impl Part {
    /// Its points, as points of the whole.
    pub fn points(&self) -> PointSet {
        self.numbers.clone().map(Point::new).collect()
    }

    /// A point of the whole as a point of this part, if it lies here.
    #[inline]
    pub fn local(&self, point: Point) -> Option<Point> {
        let is_here = self.numbers.contains(&point.index());
        is_here.then(|| Point::new(point.index() - self.numbers.start))
    }

    /// A point of this part as a point of the whole.
    pub fn global(&self, point: Point) -> Point {
        Point::new(self.numbers.start + point.index())
    }
}

impl Board {
    /// The boards side by side, with no edge between them. C3 of the third is called `3:C3`.
    pub fn side_by_side(boards: Vec<Self>) -> Result<Self, BoardError> {
        let (mut parts, mut count) = (Vec::new(), 0);
        for board in boards {
            let numbers = count..count + board.len();
            count = numbers.end;
            parts.push(Part { board: Arc::new(board), numbers });
        }
        if count > MAX_POINTS {
            return Err(BoardError::TooManyPoints);
        }

        let (mut names, mut places, mut wires, mut left) = (vec![], vec![], vec![], 0.0);
        for (part, number) in parts.iter().zip(1..) {
            let (board, (low, high)) = (&part.board, Place::bounds(part.board.places().to_vec()));
            names.extend(board.atlas.names.iter().map(|name| format!("{number}:{name}")));
            places.extend(board.places().iter().map(|at| *at - low + Place { x: left, y: 0.0 }));
            let global = |ends: [Point; 2]| ends.map(|end| part.global(end));
            wires.extend(board.wiring.wires.iter().map(|(ends, edge)| (global(*ends), *edge)));
            left += high.x - low.x + GAP;
        }
        if wires.len() > MAX_EDGES {
            return Err(BoardError::TooManyEdges);
        }

        let grid_of = |part: &Part| {
            Some(part.board.grid()?.renumbered(&|point| part.global(point), part.numbers.end))
        };
        let grids: Option<Vec<Grid>> = parts.iter().map(grid_of).collect();
        let grid = grids.and_then(Grid::chained).map(Arc::new);
        let atlas = Atlas {
            by_name: names.iter().cloned().zip((0..).map(Point::new)).collect(),
            names,
            given_places: places.iter().copied().map(Some).collect(),
            places: OnceLock::from(places),
            curved: false,
            lattice: grid.clone(),
            parts,
        };
        Ok(Self::assemble(Arc::new(atlas), (0..count).map(Point::new).collect(), grid, wires))
    }

    /// The boards that lie [side by side](Self::side_by_side) in it. An ordinary board has none.
    #[inline]
    pub fn parts(&self) -> &[Part] {
        &self.atlas.parts
    }

    /// One of its parts by itself, with the points and edges that the whole has there now.
    pub fn part_as_it_stands(&self, index: usize) -> Self {
        let part = &self.parts()[index];
        let local = |&([a, b], edge): &Wire| Some(([part.local(a)?, part.local(b)?], edge));
        let all = self.points().filter_map(|point| part.local(point)).collect();
        let grid = part.board.grid().map(|grid| Arc::new(grid.keeping(&all)));
        Self::assemble(
            part.board.atlas.clone(),
            all,
            grid,
            self.wiring.wires.iter().filter_map(local).collect(),
        )
    }

    /// Which of its parts a point lies in, counted from 0.
    #[inline]
    pub fn part_of(&self, point: Point) -> usize {
        self.parts().iter().position(|part| part.local(point).is_some()).unwrap_or(0)
    }
}
