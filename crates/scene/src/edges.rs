//! How each edge of a board is drawn.

use std::collections::BTreeSet;

use henka_board::{Board, Grid, Offset, Point, PointSet};

/// With more odd edges than this they are the board's own pattern, and none stands out.
const MOST_BRIDGES: usize = 36;
/// A straight edge that passes this near a point would seem to touch it.
const CLEARANCE: f32 = 0.3;

/// The two points of an edge, the lower first.
pub type Ends = (Point, Point);

/// A board's drawn edges, sorted by how they are drawn.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Edges {
    /// The ordinary lines: on a lattice, its steps.
    pub lines: BTreeSet<Ends>,
    /// Edges that stand out, and arch over what lies between their ends.
    pub bridges: Vec<Ends>,
    /// The other edges of a lattice: the sewn rims of an unfolded solid, or a pattern of diagonals.
    pub stitches: Vec<Ends>,
}

impl Edges {
    /// Sorts the edges of a board.
    pub fn of(board: &Board) -> Self {
        let (mut edges, mut odd) = (Self::default(), BTreeSet::new());
        for (a, b, _) in board.edges_with_kinds().filter(|(.., edge)| edge.drawn) {
            if is_line(board, (a, b)) { &mut edges.lines } else { &mut odd }.insert((a, b));
        }
        let is_sewn = |ends: &Ends| board.grid().is_some_and(|grid| is_sewn(grid, *ends, &odd));
        (edges.stitches, edges.bridges) = odd.iter().copied().partition(is_sewn);
        if edges.bridges.len() > MOST_BRIDGES {
            match board.grid() {
                Some(_) => edges.stitches.append(&mut edges.bridges),
                None => edges.lines.extend(edges.bridges.drain(..)),
            }
        }
        edges
    }

    /// All of them, of whatever sort.
    pub fn all(&self) -> BTreeSet<Ends> {
        self.lines.iter().chain(&self.bridges).chain(&self.stitches).copied().collect()
    }

    /// Whether an ordinary line joins two points.
    pub fn has_line(&self, a: Point, b: Point) -> bool {
        self.lines.contains(&(a.min(b), a.max(b)))
    }

    /// The points that get a dot: on a lattice its star points and those where no lines meet, and
    /// on any other board all, since its edges may cross where there is no point.
    pub fn dotted(&self, board: &Board) -> PointSet {
        let arms =
            |point| board.neighbours(point).iter().filter(move |it| self.has_line(point, **it));
        let is_faint = |point: &Point| board.grid().is_none() || arms(*point).count() < 2;
        &board.star_points() | &board.points().filter(is_faint).collect()
    }
}

/// The neighbours with no line between them, which are shown while one of them is chosen.
pub fn undrawn(board: &Board) -> impl Iterator<Item = Ends> {
    let edges = board.edges_with_kinds().filter(|(.., edge)| edge.breathes && !edge.drawn);
    edges.map(|(a, b, _)| (a, b))
}

fn is_line(board: &Board, (a, b): Ends) -> bool {
    match board.grid() {
        Some(grid) => Offset::STRAIGHT.iter().any(|by| grid.step(a, *by) == Some(b)),
        None => {
            let is_short = board.place(a).distance(board.place(b)) < 1.5;
            is_short
                || board.edge_path(a, b).len() > 2
                || passed(board, (a, b), CLEARANCE).is_empty()
        }
    }
}

/// Whether an edge joins two rims, side by side with another.
fn is_sewn(grid: &Grid, (a, b): Ends, odd: &BTreeSet<Ends>) -> bool {
    let beside = |point| Offset::STRAIGHT.into_iter().filter_map(move |by| grid.step(point, by));
    let is_at_rim = |point| beside(point).count() < 4;
    let has_fellow = |c: Point| beside(b).any(|d| odd.contains(&(c.min(d), c.max(d))));
    is_at_rim(a) && is_at_rim(b) && beside(a).any(has_fellow)
}

/// The points between two others that lie this near the straight line from one to the other.
pub(crate) fn passed(board: &Board, (a, b): Ends, near: f32) -> PointSet {
    let (from, to) = (board.place(a), board.place(b));
    let (way, length) = (to - from, from.distance(to));
    let is_passed = |point: &Point| {
        let at = board.place(*point) - from;
        let (along, aside) = (at.x * way.x + at.y * way.y, at.x * way.y - at.y * way.x);
        along > 0.0 && along < length * length && aside.abs() < near * length
    };
    board.points().filter(|point| ![a, b].contains(point)).filter(is_passed).collect()
}
