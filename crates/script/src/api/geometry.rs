//! Finding points by where they are. Most of this needs a square lattice.

use henka_board::{Offset, PointSet, Shape, Side};
use henka_game::Refusal;
use rhai::Array;
use rhai::plugin::*;

use super::{Board, Points};
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{self, Reply, from_board, grid, raise};

#[export_module(manifest)]
pub mod api {
    /// Every point.
    #[rhai_fn(get = "points", return_raw)]
    pub fn points(_board: &mut Board) -> Reply<Points> {
        stage::board(|board| Ok(Points(board.all().clone())))
    }

    /// The points of these names: `board.at("C3 D4")`.
    #[rhai_fn(return_raw)]
    pub fn at(_board: &mut Board, names: &str) -> Reply<Points> {
        stage::board(|board| board.points_named(names).map(Points).map_err(from_board))
    }

    /// The point in a column and a row, counted from 1 at the bottom left. There may be none.
    #[rhai_fn(name = "at", return_raw)]
    pub fn at_coordinates(board: &mut Board, column: i64, row: i64) -> Reply<Points> {
        block(board, column, row, column, row)
    }

    /// The points of a rectangle, from one corner's column and row to the other's.
    #[rhai_fn(return_raw)]
    pub fn block(
        _board: &mut Board,
        left: i64,
        bottom: i64,
        right: i64,
        top: i64,
    ) -> Reply<Points> {
        let span = |a: i64, b: i64, length: usize| {
            (a.min(b).max(1)..=a.max(b).min(length as i64)).map(|line| line as usize - 1)
        };
        grid(|grid| {
            let (columns, rows) =
                (span(left, right, grid.width()), span(bottom, top, grid.height()));
            let block =
                Points::from(rows.flat_map(|y| columns.clone().filter_map(move |x| grid.at(x, y))));
            spend(block.0.len() / 4);
            Ok(block)
        })
    }

    /// How many columns there are.
    #[rhai_fn(get = "width", return_raw)]
    pub fn width(_board: &mut Board) -> Reply<i64> {
        grid(|grid| Ok(grid.width() as i64))
    }

    /// How many rows there are.
    #[rhai_fn(get = "height", return_raw)]
    pub fn height(_board: &mut Board) -> Reply<i64> {
        grid(|grid| Ok(grid.height() as i64))
    }

    /// The centre point. There may be none.
    #[rhai_fn(get = "centre", return_raw)]
    pub fn centre(_board: &mut Board) -> Reply<Points> {
        stage::board(|board| Ok(Points::from(board.grid().and_then(|grid| grid.centre()))))
    }

    /// The points that lack a neighbour, on any board. The rim of a hole is an edge too.
    #[rhai_fn(get = "edge", return_raw)]
    pub fn edge(_board: &mut Board) -> Reply<Points> {
        stage::board(|board| Ok(Points(board.edge().clone())))
    }

    /// The points that are drawn with a dot.
    #[rhai_fn(get = "star_points", return_raw)]
    pub fn star_points(_board: &mut Board) -> Reply<Points> {
        stage::board(|board| Ok(Points(board.star_points())))
    }

    /// The whole of a row, counted from 1 at the bottom.
    #[rhai_fn(return_raw)]
    pub fn row(board: &mut Board, row: i64) -> Reply<Points> {
        block(board, 1, row, i64::MAX, row)
    }

    /// The whole of a column, counted from 1 at the left.
    #[rhai_fn(return_raw)]
    pub fn column(board: &mut Board, column: i64) -> Reply<Points> {
        block(board, column, 1, column, i64::MAX)
    }

    /// The points on the `"left"`, `"right"`, `"top"` or `"bottom"` side.
    #[rhai_fn(return_raw)]
    pub fn side(board: &mut Board, side: &str) -> Reply<Points> {
        from_side(board, side, 1)
    }

    /// The whole row or column that is so many lines from a side, where the side itself is 1.
    #[rhai_fn(name = "side", return_raw)]
    pub fn from_side(_board: &mut Board, side: &str, line: i64) -> Reply<Points> {
        spend(20);
        grid(|grid| {
            let side = convert::named("side", side, &Side::NAMED)?;
            Ok(Points(grid.line_from(side, convert::count(line)?)))
        })
    }

    /// The ring of points on a line as players count them: the first line is the edge.
    #[rhai_fn(return_raw)]
    pub fn line(_board: &mut Board, line: i64) -> Reply<Points> {
        stage::sweep(1)?;
        grid(|grid| Ok(Points(grid.select(|x, y| grid.line_of(x, y) as i64 == line))))
    }

    /// The points further in than a line.
    #[rhai_fn(return_raw)]
    pub fn inside_line(_board: &mut Board, line: i64) -> Reply<Points> {
        stage::sweep(1)?;
        grid(|grid| Ok(Points(grid.select(|x, y| grid.line_of(x, y) as i64 > line))))
    }

    /// The four points that are so many lines from two sides: 1 for the corners, 3 for the 3-3s.
    #[rhai_fn(return_raw)]
    pub fn corners(_board: &mut Board, line: i64) -> Reply<Points> {
        stage::sweep(1)?;
        grid(|grid| {
            let line = convert::count(line)?;
            let both = |a, b| &grid.line_from(a, line) | &grid.line_from(b, line);
            Ok(Points(&both(Side::Left, Side::Right) & &both(Side::Top, Side::Bottom)))
        })
    }

    /// The points of a fixed handicap of 2 to 9 stones.
    #[rhai_fn(return_raw)]
    pub fn handicap(_board: &mut Board, stones: i64) -> Reply<Points> {
        stage::board(|board| {
            let why = "handicap stones need a board with rows and columns, and this has none";
            let grid = board.grid().ok_or_else(|| Refusal::conflict(why))?;
            grid.handicap(convert::count(stones)?).map(Points).map_err(from_board)
        })
    }

    /// Up, right, down and left.
    #[rhai_fn(get = "directions")]
    pub fn directions(_board: &mut Board) -> Array {
        Offset::STRAIGHT.map(Dynamic::from).to_vec()
    }

    /// The four diagonal directions.
    #[rhai_fn(get = "diagonals")]
    pub fn diagonals(_board: &mut Board) -> Array {
        Offset::DIAGONAL.map(Dynamic::from).to_vec()
    }

    /// The opposite direction.
    #[rhai_fn(name = "-")]
    pub fn opposite(direction: Offset) -> Offset {
        -direction
    }

    /// The shape in a picture, such as `shape("XX/X.")`: a dot is a gap, and `/` ends a row.
    #[rhai_fn(return_raw)]
    pub fn shape(picture: &str) -> Reply<Shape> {
        Shape::from_picture(picture).map_err(|error| raise(from_board(error)))
    }

    /// How many cells it has.
    #[rhai_fn(get = "len", name = "len", pure)]
    pub fn len(shape: &mut Shape) -> i64 {
        shape.cells().len() as i64
    }

    /// The shapes that a group of symmetries turns it into: `"all"`, `"rotations"`,
    /// `"rectangle"`, `"diagonals"`, `"half-turn"`, `"mirror-left-right"`, `"mirror-top-bottom"`,
    /// `"diagonal"`, `"antidiagonal"` or `"none"`.
    #[rhai_fn(pure, return_raw)]
    pub fn turned(shape: &mut Shape, symmetry: &str) -> Reply<Array> {
        spend(shape.cells().len() * 8);
        let symmetry = convert::symmetry(symmetry).map_err(raise)?;
        Ok(shape.turned(symmetry).into_iter().map(Dynamic::from).collect())
    }

    /// Whether it covers exactly these points when it is turned by one of a group.
    #[rhai_fn(pure, return_raw)]
    pub fn covers(shape: &mut Shape, points: Points, symmetry: &str) -> Reply<bool> {
        spend(shape.cells().len() * 8);
        grid(|grid| {
            let turned = shape.turned(convert::symmetry(symmetry)?);
            Ok(turned.iter().any(|shape| shape.covers(&points.0, grid)))
        })
    }

    /// Those of some points that form it, wherever it lies among them, turned by one of a group.
    #[rhai_fn(pure, return_raw)]
    pub fn found_in(shape: &mut Shape, points: Points, symmetry: &str) -> Reply<Points> {
        spend(shape.cells().len() * (8 + points.0.len() * 2));
        grid(|grid| {
            let mut found = PointSet::new();
            for shape in shape.turned(convert::symmetry(symmetry)?) {
                let placed = points.0.iter().filter_map(|at| shape.placed(at, grid, &points.0));
                placed.for_each(|covered| found |= &covered);
            }
            Ok(Points(found))
        })
    }

    /// Whether two shapes are the same without turning.
    #[rhai_fn(name = "==", pure)]
    pub fn same_shape(shape: &mut Shape, other: Shape) -> bool {
        *shape == other
    }

    /// Whether two shapes differ.
    #[rhai_fn(name = "!=", pure)]
    pub fn other_shape(shape: &mut Shape, other: Shape) -> bool {
        *shape != other
    }

    /// Its picture on one line.
    #[rhai_fn(name = "to_string", name = "to_debug", pure)]
    pub fn shape_text(shape: &mut Shape) -> String {
        shape.picture().join("/")
    }
}
