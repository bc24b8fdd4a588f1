//! The geometry of a square lattice, which may have holes and glued sides.

use std::ops::Neg;
use std::sync::OnceLock;

use crate::stencil::Stencil;
use crate::{BoardError, Point, PointSet};

const LETTERS: &[u8; 25] = b"ABCDEFGHJKLMNOPQRSTUVWXYZ";
/// Offsets up to this long keep a stencil, so that whole sets shift by the word.
const REACH: i32 = 3;
const SPAN: i32 = 2 * REACH + 1;

/// The letters of a column, counted from 0: A to Z without I, then AA, AB and so on.
pub fn column_name(column: usize) -> String {
    let last = char::from(LETTERS[column % LETTERS.len()]);
    match column / LETTERS.len() {
        0 => last.to_string(),
        rounds => format!("{}{last}", column_name(rounds - 1)),
    }
}

/// A step on a lattice: `x` to the right, `y` up.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub struct Offset {
    pub x: i32,
    pub y: i32,
}

impl Offset {
    /// Up, right, down, left.
    pub const STRAIGHT: [Self; 4] =
        [Self::new(0, 1), Self::new(1, 0), Self::new(0, -1), Self::new(-1, 0)];
    /// The four diagonal steps, clockwise from up and right.
    pub const DIAGONAL: [Self; 4] =
        [Self::new(1, 1), Self::new(1, -1), Self::new(-1, -1), Self::new(-1, 1)];

    /// So many columns to the right and rows up.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }
}

impl Neg for Offset {
    type Output = Self;

    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

/// One of the four sides of a lattice.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Side {
    Left,
    Right,
    Top,
    Bottom,
}

impl Side {
    /// Each side with its name.
    pub const NAMED: [(&str, Self); 4] = [
        ("left", Self::Left),
        ("right", Self::Right),
        ("top", Self::Top),
        ("bottom", Self::Bottom),
    ];
}

/// What lies beyond a pair of opposite sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seam {
    /// Nothing: they are edges.
    Open,
    /// The opposite side, as on a cylinder.
    Glued,
    /// The opposite side end for end, as on a Möbius strip.
    Twisted,
}

/// Where each point of a board lies in rows and columns, counted from the bottom left.
///
/// Boards that lie side by side have a lattice each. A question about a point is answered for that
/// point's lattice, one for a set of points for all of them, and one with neither for the first.
#[derive(Debug, Clone)]
pub struct Grid {
    width: usize,
    height: usize,
    seams: [Seam; 2],
    cells: Vec<Option<Point>>,
    coordinates: Vec<(u8, u8)>,
    stencils: Vec<OnceLock<Stencil>>,
    open_sides: Vec<[Vec<Point>; 2]>,
    /// The lattice of the points whose numbers are beyond those in `coordinates`.
    next: Option<Box<Grid>>,
}

impl Grid {
    /// `cells` holds a row after a row, from the bottom.
    pub(crate) fn new(width: usize, cells: Vec<Option<Point>>, seams: [Seam; 2]) -> Self {
        let count = cells.iter().flatten().map(|point| point.index() + 1).max();
        let mut coordinates = vec![(0, 0); count.unwrap_or(0)];
        for (index, point) in cells.iter().enumerate() {
            if let Some(point) = point {
                coordinates[point.index()] = ((index % width) as u8, (index / width) as u8);
            }
        }
        let stencils = vec![OnceLock::new(); (SPAN * SPAN) as usize];
        let (height, open_sides) = (cells.len() / width, Vec::new());
        let grid =
            Self { width, height, seams, cells, coordinates, stencils, open_sides, next: None };
        let pairs = seams.into_iter().zip([[Side::Left, Side::Right], [Side::Bottom, Side::Top]]);
        let open = pairs.filter(|(seam, _)| *seam == Seam::Open);
        let open = open.map(|(_, pair)| pair.map(|side| grid.line_from(side, 1).iter().collect()));
        Self { open_sides: open.collect(), ..grid }
    }

    /// The lattices of boards side by side, in the order of their numbers, as one.
    pub(crate) fn chained(grids: Vec<Self>) -> Option<Self> {
        grids.into_iter().rev().reduce(|next, mut grid| {
            grid.open_sides.extend(next.open_sides.iter().cloned());
            Self { next: Some(Box::new(next)), ..grid }
        })
    }

    /// The same with other numbers for its points, all of them under `len`.
    pub(crate) fn renumbered(&self, number: &impl Fn(Point) -> Point, len: usize) -> Self {
        self.remapped(&|point| Some(number(point)), len)
    }

    /// The same with holes where points are not in a set.
    pub(crate) fn keeping(&self, points: &PointSet) -> Self {
        let kept = |point| points.contains(point).then_some(point);
        let keep =
            |grid: &Self| Self { coordinates: grid.coordinates.clone(), ..grid.remapped(&kept, 0) };
        Self::chained(self.lattices().map(keep).collect()).unwrap_or_else(|| self.clone())
    }

    fn remapped(&self, to: &impl Fn(Point) -> Option<Point>, len: usize) -> Self {
        let cells = self.cells.iter().map(|cell| cell.and_then(to)).collect();
        let mut grid = Self::new(self.width, cells, self.seams);
        grid.coordinates.resize(len.max(grid.coordinates.len()), (0, 0));
        grid
    }

    /// Each lattice: one, unless several boards lie side by side.
    pub fn lattices(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |grid| grid.next.as_deref())
    }

    /// The lattice that a point lies in.
    #[inline]
    pub fn lattice_of(&self, point: Point) -> &Self {
        let mut grid = self;
        while point.index() >= grid.coordinates.len()
            && let Some(next) = &grid.next
        {
            grid = next;
        }
        grid
    }

    pub(crate) fn has(&self, point: Point) -> bool {
        let (column, row) = self.coordinates(point);
        self.lattice_of(point).at(column, row) == Some(point)
    }

    fn points(&self) -> impl Iterator<Item = Point> {
        self.lattices().flat_map(|grid| grid.cells.iter().flatten().copied())
    }

    /// How many columns it has.
    pub fn width(&self) -> usize {
        self.width
    }

    /// How many rows it has.
    pub fn height(&self) -> usize {
        self.height
    }

    /// How left meets right, and how top meets bottom.
    pub fn seams(&self) -> [Seam; 2] {
        self.seams
    }

    /// The points of each pair of opposite sides that are not joined.
    pub fn open_sides(&self) -> &[[Vec<Point>; 2]] {
        &self.open_sides
    }

    /// The point at this column and row, unless that is a hole or off the board.
    #[inline]
    pub fn at(&self, column: usize, row: usize) -> Option<Point> {
        let inside = column < self.width && row < self.height;
        inside.then(|| self.cells[row * self.width + column]).flatten()
    }

    /// A point's column and row.
    #[inline]
    pub fn coordinates(&self, point: Point) -> (usize, usize) {
        let known = self.lattice_of(point).coordinates.get(point.index());
        let (column, row) = known.copied().unwrap_or_default();
        (column.into(), row.into())
    }

    /// The point at an offset from another, across any seam.
    #[inline(always)]
    pub fn step(&self, from: Point, by: Offset) -> Option<Point> {
        let grid = self.lattice_of(from);
        let (column, row) = *grid.coordinates.get(from.index())?;
        let (x, y) = grid.across(grid.seams, (i32::from(column) + by.x, i32::from(row) + by.y))?;
        grid.at(x as usize, y as usize)
    }

    /// The points in a line from this one, up to an edge, a hole or the way round to itself.
    pub fn ray(&self, from: Point, by: Offset) -> impl Iterator<Item = Point> + '_ {
        // Each is measured from the start, since a twisted seam turns a slanting line over.
        (1..=self.lattice_of(from).cells.len() as i32)
            .map_while(move |n| self.step(from, Offset::new(n * by.x, n * by.y)))
            .take_while(move |point| *point != from)
    }

    /// The next point at an offset as if every side were joined, and over any hole. No two points
    /// have the same one.
    pub fn step_round(&self, from: Point, by: Offset) -> Point {
        let grid = self.lattice_of(from);
        let seams = grid.seams.map(|seam| if seam == Seam::Open { Seam::Glued } else { seam });
        let (column, row) = self.coordinates(from);
        let mut at = (column as i32, row as i32);
        let onward = (0..grid.cells.len()).find_map(|_| {
            at = grid.across(seams, (at.0 + by.x, at.1 + by.y))?;
            grid.at(at.0 as usize, at.1 as usize)
        });
        onward.unwrap_or(from)
    }

    #[inline]
    fn across(&self, seams: [Seam; 2], (x, y): (i32, i32)) -> Option<(i32, i32)> {
        let (width, height) = (self.width as i32, self.height as i32);
        let (x, y) = cross(seams[0], (x, width), (y, height))?;
        let (y, x) = cross(seams[1], (y, height), (x, width))?;
        Some((x, y))
    }

    /// Adds to `image` every point at this offset from a point of the set.
    pub fn shift_into(&self, set: &PointSet, by: Offset, image: &mut PointSet) {
        if set.only().is_some() || by.x.abs().max(by.y.abs()) > REACH {
            return image.extend(set.iter().filter_map(|point| self.step(point, by)));
        }
        let stencil = &self.stencils[((by.y + REACH) * SPAN + by.x + REACH) as usize];
        let pairs = self.points().filter_map(|at| Some((at, self.step(at, by)?)));
        stencil.get_or_init(|| Stencil::new(pairs)).apply(set, image);
    }

    /// The points whose column and row pass a test.
    pub fn select(&self, test: impl Fn(usize, usize) -> bool) -> PointSet {
        self.points()
            .filter(|point| {
                let (column, row) = self.coordinates(*point);
                test(column, row)
            })
            .collect()
    }

    /// The row or column that is `line` from a side, where the outermost is 1.
    pub fn line_from(&self, side: Side, line: usize) -> PointSet {
        let (width, height) = (self.width, self.height);
        let (across, length) = match side {
            Side::Left => (line.wrapping_sub(1), height),
            Side::Right => (width.wrapping_sub(line), height),
            Side::Bottom => (line.wrapping_sub(1), width),
            Side::Top => (height.wrapping_sub(line), width),
        };
        let is_column = matches!(side, Side::Left | Side::Right);
        let point = |along| if is_column { self.at(across, along) } else { self.at(along, across) };
        let further = self.next.as_ref().map(|next| next.line_from(side, line));
        let mut points = further.unwrap_or_default();
        points.extend((0..length).filter_map(point));
        points
    }

    /// Which line a point is on, as players count: the outermost is 1.
    pub fn line_at(&self, point: Point) -> usize {
        let (column, row) = self.coordinates(point);
        self.lattice_of(point).line_of(column, row)
    }

    /// Which line a column and row are on, as players count: the outermost is 1.
    pub fn line_of(&self, column: usize, row: usize) -> usize {
        let (right, top) = (self.width - 1 - column, self.height - 1 - row);
        1 + column.min(row).min(right).min(top)
    }

    /// The centre point, if there is one.
    pub fn centre(&self) -> Option<Point> {
        let odd = self.width % 2 == 1 && self.height % 2 == 1;
        odd.then(|| self.at(self.width / 2, self.height / 2)).flatten()
    }

    /// The corner handicap points and the centre, and on a large board those of the sides too.
    /// A board that has lost all four corner points has none.
    pub(crate) fn star_points(&self) -> PointSet {
        let shorter = self.width.min(self.height);
        if shorter < 7 {
            return self.centre().filter(|_| shorter >= 5).into_iter().collect();
        }
        let lines = |side: usize| {
            let [near, middle, far] = handicap_lines(side);
            [near, far].into_iter().chain((side >= 15 && side % 2 == 1).then_some(middle))
        };
        let corners = |side| lines(side).take(2);
        if corners(self.width).all(|x| corners(self.height).all(|y| self.at(x, y).is_none())) {
            return PointSet::new();
        }
        let crossings = lines(self.width).flat_map(|x| lines(self.height).map(move |y| (x, y)));
        let centre = self.centre().filter(|_| shorter >= 9);
        crossings.filter_map(|(column, row)| self.at(column, row)).chain(centre).collect()
    }

    /// The points of a fixed handicap, as section 4.1.1 of the GTP 2 specification places them.
    pub fn handicap(&self, stones: usize) -> Result<PointSet, BoardError> {
        let most = |side: usize| match side {
            ..7 => 0,
            9.. if side % 2 == 1 => 9,
            _ => 4,
        };
        let (width, height) = (self.width, self.height);
        let most = most(width).min(most(height));
        if !(2..=most).contains(&stones) {
            let takes = match most {
                0 => "no handicap stones".to_owned(),
                _ => format!("2 to {most} handicap stones, not {stones}"),
            };
            return Err(BoardError::Handicap(format!("a {width}x{height} board takes {takes}")));
        }
        let (columns, rows) = (handicap_lines(width), handicap_lines(height));
        let rim = [(0, 0), (2, 2), (0, 2), (2, 0), (0, 1), (2, 1), (1, 0), (1, 2)];
        let centre = (stones > 4 && stones % 2 == 1).then_some((1, 1));
        let spots = rim.into_iter().take(stones - usize::from(centre.is_some())).chain(centre);
        let points = spots.map(|(x, y)| self.at(columns[x], rows[y]));
        points.collect::<Option<_>>().ok_or_else(|| {
            BoardError::Handicap(format!("this board lacks a point for {stones} handicap stones"))
        })
    }

    pub(crate) fn complain_of(&self, name: &str) -> String {
        let (name, last) = (henka_text::clipped(name), column_name(self.width - 1));
        let mut range = format!("columns are A to {last} and rows 1 to {}", self.height);
        if name.starts_with(['i', 'I']) {
            range += ", and there is no column I";
        }
        if self.cells.contains(&None) {
            range += ", but for the gaps in the board";
        }
        format!("no point `{name}`: {range}")
    }
}

/// The near, middle and far lines on which handicap stones stand, for a side of 7 or more.
fn handicap_lines(side: usize) -> [usize; 3] {
    let margin = if side >= 13 { 3 } else { 2 };
    [margin, side / 2, side - 1 - margin]
}

/// Brings a coordinate back inside its length, mirroring the other at each twist.
#[inline]
fn cross(
    seam: Seam,
    (along, length): (i32, i32),
    (across, breadth): (i32, i32),
) -> Option<(i32, i32)> {
    match seam {
        _ if (0..length).contains(&along) => Some((along, across)),
        Seam::Open => None,
        Seam::Twisted if along.div_euclid(length) % 2 != 0 => {
            Some((along.rem_euclid(length), breadth - 1 - across))
        }
        Seam::Glued | Seam::Twisted => Some((along.rem_euclid(length), across)),
    }
}
