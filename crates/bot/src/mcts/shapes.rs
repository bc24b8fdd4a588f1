//! The 3x3 shapes round a point that call for a stone there: hanes, cuts and blocks at the edge.
//! They are the kinds that Gelly and others described for MoGo, and need a square lattice.

use std::sync::LazyLock;

use henka_board::{Board, Offset, Point};
use henka_stones::{Colour, Position};

/// The eight points round the middle, clockwise from the top left. `X` and `O` are stones of
/// different sides, `x` and `o` anything on the board but those, `#` the edge and `?` anything.
const URGENT: [&str; 13] = [
    "XOX.???.", // a hane between two stones
    "XO..?.?.", // a hane that cannot be cut
    "XO?.?.?X", // a bend round the head
    "XOO.?.?.", // a hane against two stones
    "XO?o?o?O", // a cut that nothing protects
    "XO?X???O", // a cut that has been peeped at
    "?X?OoooO", // a push between two stones
    "X.??###O", // a chase along the edge
    "?XO?###x", // a block of a cut at the edge
    "?XOO###?", // a cut at the edge
    "?OXx###?", // a descent to the edge
    "?OXO###X", // a capture at the edge
    ".O.....X", // a diagonal attachment
];
const RING: [(i32, i32); 8] =
    [(-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1), (-1, 0)];
const EMPTY: usize = 0;
const EDGE: usize = 3;

/// A bit for each ring, written with two bits a point: empty, own, other or edge.
static TABLE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut table = vec![0; (1 << 16) / 64];
    for shape in URGENT.map(str::as_bytes) {
        for (turn, step, x) in (0..16).map(|n| (n % 4 * 2, [1, 7][n / 4 % 2], 1 + n / 8)) {
            let mut codes = vec![0];
            for sign in (0..8).map(|place| shape[(turn + place * step) % 8]) {
                let fits = |content: &usize| match sign {
                    b'.' => *content == EMPTY,
                    b'#' => *content == EDGE,
                    b'X' => *content == x,
                    b'O' => *content == 3 - x,
                    b'x' => *content != x && *content != EDGE,
                    b'o' => *content != 3 - x && *content != EDGE,
                    _ => true,
                };
                let longer = |code: usize| (0..4).filter(fits).map(move |it| code << 2 | it);
                codes = codes.into_iter().flat_map(longer).collect();
            }
            codes.into_iter().for_each(|code| table[code / 64] |= 1 << (code % 64));
        }
    }
    table
});

/// The points round one point. Off the board it has that point itself, which is empty whenever
/// the ring is read, so that reading needs no branch.
struct Ring {
    points: [Point; 8],
    /// The bits of the places that are off the board.
    edges: usize,
}

/// The ring round each point of a board. Off a lattice there are none.
pub(super) struct Shapes {
    rings: Vec<Ring>,
    table: &'static [u64],
}

impl Shapes {
    pub fn new(board: &Board) -> Self {
        let rings = board.grid().into_iter().flat_map(|grid| {
            board.points().map(|point| {
                let steps = RING.map(|(x, y)| grid.step(point, Offset::new(x, y)));
                let edges = steps.iter().fold(0, |code, at| code << 2 | at.map_or(EDGE, |_| EMPTY));
                Ring { points: steps.map(|at| at.unwrap_or(point)), edges }
            })
        });
        Self { rings: rings.collect(), table: &TABLE }
    }

    /// The points round a stone, and at the edge that stone too.
    #[inline]
    pub fn ring(&self, stone: Point) -> &[Point] {
        self.rings.get(stone.index()).map_or(&[], |ring| &ring.points)
    }

    /// Whether an empty point calls for a stone.
    #[inline]
    pub fn is_urgent(&self, position: &Position, point: Point, colour: Colour) -> bool {
        let Some(ring) = self.rings.get(point.index()) else { return false };
        let code = ring.points.iter().fold(0, |code, at| {
            let stone = position.at(*at);
            code << 2 | (2 * usize::from(stone.is_some()) - usize::from(stone == Some(colour)))
        }) | ring.edges;
        self.table[code / 64] >> (code % 64) & 1 == 1
    }
}
