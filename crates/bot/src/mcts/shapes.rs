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
/// Where each of those eight stands in a ring's code, which has its rows from the top.
const PLACES: [usize; 8] = [0, 1, 2, 4, 7, 6, 5, 3];
const EMPTY: usize = 0;
const EDGE: usize = 3;

/// A bit for each ring, written with two bits a point: empty, own, other or edge.
static TABLE: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let mut table = vec![0; (1 << 16) / 64];
    for shape in URGENT.map(str::as_bytes) {
        for (turn, step, x) in (0..16).map(|n| (n % 4 * 2, [1, 7][n / 4 % 2], 1 + n / 8)) {
            let mut codes = vec![0];
            for (index, place) in PLACES.into_iter().enumerate() {
                let sign = shape[(turn + index * step) % 8];
                let fits = |content: &usize| match sign {
                    b'.' => *content == EMPTY,
                    b'#' => *content == EDGE,
                    b'X' => *content == x,
                    b'O' => *content == 3 - x,
                    b'x' => *content != x && *content != EDGE,
                    b'o' => *content != 3 - x && *content != EDGE,
                    _ => true,
                };
                let longer =
                    |code: usize| (0..4).filter(fits).map(move |it| code | it << (2 * place));
                codes = codes.into_iter().flat_map(longer).collect();
            }
            codes.into_iter().for_each(|code| table[code / 64] |= 1 << (code % 64));
        }
    }
    table
});

/// The five rows of five points round one point, from the top left, with the rim where the board
/// has none. It holds the rings of all the eight points round the middle.
type Window = [[Point; 5]; 5];

/// The window round each point of a board. Off a lattice there are none.
pub(crate) struct Shapes {
    windows: Vec<Window>,
    table: &'static [u64],
}

impl Shapes {
    pub fn new(board: &Board) -> Self {
        let windows = board.grid().into_iter().flat_map(|grid| {
            let at = |point, x, y| grid.step(point, Offset::new(x, y)).unwrap_or(board.rim());
            let across = [-2, -1, 0, 1, 2];
            (0..board.len())
                .map(Point::new)
                .map(move |point| across.map(|y| across.map(|x| at(point, x, -y))))
        });
        Self { windows: windows.collect(), table: &TABLE }
    }

    /// The eight points round a point of a lattice, clockwise from the top left.
    #[inline]
    pub fn ring(&self, middle: Point) -> Option<[Point; 8]> {
        let [_, above, level, below, _] = self.windows.get(middle.index())?;
        Some([above[1], above[2], above[3], level[3], below[3], below[2], below[1], level[1]])
    }

    /// The empty points at and round a point that call for a stone, for either side.
    #[inline]
    pub(super) fn urgent_round(
        &self,
        position: &Position,
        middle: Point,
        colour: Colour,
    ) -> Urgent<'_> {
        let Some(window) = self.windows.get(middle.index()) else {
            return Urgent { window: &const { [[Point::new(0); 5]; 5] }, bits: 0 };
        };
        // The rim holds a stone of unknown colour.
        let mut contents = [2; 9];
        (contents[colour as usize], contents[Colour::Unknown as usize], contents[8]) =
            (1, EDGE, EMPTY);
        let content = |at: Point| contents[position.at(at).map_or(8, |colour| colour as usize)];
        let (mut rows, mut bits) = ([0; 5], 0);
        for (code, row) in rows.iter_mut().zip(window) {
            *code = row.iter().rfold(0, |code, at| code << 2 | content(*at));
        }
        for (y, x) in (0..9).map(|index| (index / 3, index % 3)) {
            let [above, level, below] = [0, 1, 2].map(|row| rows[y + row] >> (2 * x) & 63);
            let code = above | (level & 3) << 6 | (level >> 4) << 8 | below << 10;
            let is_empty = u64::from(level >> 2 & 3 == EMPTY);
            bits |= (self.table[code / 64] >> (code % 64) & is_empty) << (3 * y + x);
        }
        Urgent { window, bits }
    }

    /// Whether an empty point calls for a stone.
    pub fn is_urgent(&self, position: &Position, point: Point, colour: Colour) -> bool {
        self.urgent_round(position, point, colour).bits >> 4 & 1 == 1
    }
}

/// Some of the nine points in the middle of a window.
pub(super) struct Urgent<'a> {
    window: &'a Window,
    bits: u64,
}

impl Urgent<'_> {
    /// The first of them from a place that some random bits choose.
    #[inline]
    pub fn draw(&self, lot: u64) -> Option<Point> {
        let start = lot as usize % 9;
        let onward = (self.bits << 9 | self.bits) >> start;
        let index = (self.bits != 0).then_some(start + onward.trailing_zeros() as usize)? % 9;
        Some(self.window[1 + index / 3][1 + index % 3])
    }
}
