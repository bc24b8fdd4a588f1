//! Shapes on a square lattice, and their symmetries.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{BoardError, Grid, Offset, Point, PointSet};

/// A group of turns and reflections: one of the ten subgroups of the square's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Symmetry(u8);

/// The square's eight motions, in the order of a [`Symmetry`]'s bits.
const MOTIONS: [fn(i32, i32) -> Offset; 8] = [
    |x, y| Offset::new(x, y),
    |x, y| Offset::new(-y, x),
    |x, y| Offset::new(-x, -y),
    |x, y| Offset::new(y, -x),
    |x, y| Offset::new(-x, y),
    |x, y| Offset::new(x, -y),
    |x, y| Offset::new(y, x),
    |x, y| Offset::new(-y, -x),
];

impl Symmetry {
    /// Every turn and reflection.
    pub const ALL: Self = Self(0b1111_1111);

    /// Each group with its name.
    pub const NAMED: [(&str, Self); 10] = [
        ("all", Self::ALL),
        ("rotations", Self(0b0000_1111)),
        ("rectangle", Self(0b0011_0101)),
        ("diagonals", Self(0b1100_0101)),
        ("half-turn", Self(0b0000_0101)),
        ("mirror-left-right", Self(0b0001_0001)),
        ("mirror-top-bottom", Self(0b0010_0001)),
        ("diagonal", Self(0b0100_0001)),
        ("antidiagonal", Self(0b1000_0001)),
        ("none", Self(0b0000_0001)),
    ];

    /// Where each member of the group takes an offset.
    pub fn images(self, offset: Offset) -> impl Iterator<Item = Offset> {
        self.motions().map(move |motion| motion(offset.x, offset.y))
    }

    fn motions(self) -> impl Iterator<Item = fn(i32, i32) -> Offset> {
        (0..8).filter(move |bit| self.0 >> bit & 1 == 1).map(|bit| MOTIONS[bit])
    }
}

const SHAPES_REMEMBERED: usize = 256;

thread_local! {
    /// What some shapes have been turned into. A rule that offers a hand of pieces asks at every turn.
    static TURNED: RefCell<BTreeMap<(u8, Shape), Vec<Shape>>> = const { RefCell::new(BTreeMap::new()) };
}

/// One or more cells, without a place: two shapes that differ by a translation are equal.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Shape {
    /// Sorted, and pushed into the corner of the positive quadrant.
    cells: Arc<[Offset]>,
}

impl Shape {
    fn normalised(mut cells: Vec<Offset>) -> Option<Self> {
        let left = cells.iter().map(|cell| cell.x).min()?;
        let bottom = cells.iter().map(|cell| cell.y).min()?;
        for cell in &mut cells {
            *cell = Offset::new(cell.x - left, cell.y - bottom);
        }
        cells.sort_unstable();
        Some(Self { cells: cells.into() })
    }

    /// Reads a picture, a row to a line or rows separated by `/`. A dot or a space is a gap, and
    /// any other letter a cell. Cells may be written with a space between each two.
    pub fn from_picture(picture: &str) -> Result<Self, BoardError> {
        let rows = picture.split(['\n', '/']).zip(0..);
        let letters: Vec<(char, Offset)> = rows
            .flat_map(|(row, y)| row.chars().zip(0..).map(move |(c, x)| (c, Offset::new(x, -y))))
            .filter(|(letter, _)| !letter.is_whitespace())
            .collect();
        let spaced = letters.windows(2).all(|pair| (pair[0].1.x - pair[1].1.x) % 2 == 0);
        let pitch = if spaced { 2 } else { 1 };
        let cells = letters.iter().filter(|(letter, _)| *letter != '.');
        Self::normalised(cells.map(|(_, at)| Offset::new(at.x / pitch, at.y)).collect())
            .ok_or(BoardError::EmptyPicture)
    }

    /// The shape of some points. Those that touch across a seam are unrolled to touch here.
    pub fn of(points: &PointSet, grid: &Grid) -> Option<Self> {
        let mut rest = points.clone();
        let mut cells = Vec::new();
        while let Some(start) = rest.first() {
            let (column, row) = grid.coordinates(start);
            let mut reached = vec![Offset::new(0, 0)];
            rest.remove(start);
            while let Some(at) = reached.pop() {
                cells.push(Offset::new(column as i32 + at.x, row as i32 + at.y));
                for step in Offset::STRAIGHT {
                    let next = Offset::new(at.x + step.x, at.y + step.y);
                    if let Some(point) = grid.step(start, next).filter(|p| rest.contains(*p)) {
                        rest.remove(point);
                        reached.push(next);
                    }
                }
            }
        }
        Self::normalised(cells)
    }

    /// Its cells, from the bottom left corner of its bounding box.
    pub fn cells(&self) -> &[Offset] {
        &self.cells
    }

    /// The width and height of its bounding box.
    pub fn extent(&self) -> (usize, usize) {
        let past = |axis: fn(&Offset) -> i32| self.cells.iter().map(axis).fold(0, i32::max) + 1;
        (past(|cell| cell.x) as usize, past(|cell| cell.y) as usize)
    }

    /// Its rows from the top, with `X` for a cell and `.` for a gap.
    pub fn picture(&self) -> Vec<String> {
        let (width, height) = self.extent();
        let letter = |x, y| match self.cells.binary_search(&Offset::new(x, y)) {
            Ok(_) => 'X',
            Err(_) => '.',
        };
        let row = |y| (0..width as i32).map(|x| letter(x, y)).collect();
        (0..height as i32).rev().map(row).collect()
    }

    /// The different shapes that a group turns it into, itself among them.
    pub fn turned(&self, symmetry: Symmetry) -> Vec<Self> {
        TURNED.with_borrow_mut(|known| {
            if known.len() == SHAPES_REMEMBERED {
                known.clear();
            }
            known.entry((symmetry.0, self.clone())).or_insert_with(|| self.turn(symmetry)).clone()
        })
    }

    fn turn(&self, symmetry: Symmetry) -> Vec<Self> {
        let moved = |motion: fn(i32, i32) -> Offset| {
            Self::normalised(self.cells.iter().map(|cell| motion(cell.x, cell.y)).collect())
        };
        let mut shapes: Vec<Self> = symmetry.motions().filter_map(moved).collect();
        shapes.sort_unstable();
        shapes.dedup();
        shapes
    }

    /// The points that it covers with its first cell on `anchor`, if all are in `within` and
    /// it does not wrap round onto itself.
    pub fn placed(&self, anchor: Point, grid: &Grid, within: &PointSet) -> Option<PointSet> {
        let first = self.cells[0];
        let mut covered = PointSet::new();
        for cell in self.cells.iter() {
            let point = grid.step(anchor, Offset::new(cell.x - first.x, cell.y - first.y))?;
            if !within.contains(point) || !covered.insert(point) {
                return None;
            }
        }
        Some(covered)
    }

    /// Whether it can be put, as it is, on exactly these points.
    pub fn covers(&self, points: &PointSet, grid: &Grid) -> bool {
        points.len() == self.cells.len()
            && points.iter().any(|anchor| self.placed(anchor, grid, points).is_some())
    }
}
