//! Finding points by where they are. Most of this needs a square lattice.

use henka_board::{Board, Grid, Offset, PointSet, Shape, Side};
use henka_game::Refusal;

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{from_board, grid_of, sweep};
use crate::stop::Reply;
use crate::value::{Text, token};

/// The points whose lines, as players count them, pass a test.
fn on_lines(board: &Board, test: impl Fn(i64) -> bool) -> Reply<PointSet> {
    sweep(board, 1);
    let grid = grid_of(board)?;
    Ok(board.points().filter(|point| test(grid.line_at(*point) as i64)).collect())
}

api!(
    /// Every point.
    #[get]
    fn points(board: &Board) -> PointSet {
        board.all().clone()
    }

    /// The points of these names: `board.at("C3 D4")`.
    fn at(board: &Board, names: &str) -> Reply<PointSet> {
        board.points_named(names).map_err(from_board)
    }

    /// The point in a column and a row, counted from 1 at the bottom left. There may be none.
    #[call(at)]
    fn at_coordinates(board: &Board, column: i64, row: i64) -> Reply<PointSet> {
        block(board, column, row, column, row)
    }

    /// The points of a rectangle, from one corner's column and row to the other's.
    fn block(board: &Board, left: i64, bottom: i64, right: i64, top: i64) -> Reply<PointSet> {
        let span = |a: i64, b: i64, length: usize| {
            (a.min(b).max(1)..a.max(b).min(length as i64) + 1).map(|line| line as usize - 1)
        };
        let mut block = PointSet::new();
        for grid in grid_of(board)?.lattices() {
            for y in span(bottom, top, grid.height()) {
                block.extend(span(left, right, grid.width()).filter_map(|x| grid.at(x, y)));
            }
        }
        spend(block.len() / 4);
        Ok(block)
    }

    /// How many columns there are.
    #[get]
    fn width(board: &Board) -> Reply<usize> {
        Ok(grid_of(board)?.width())
    }

    /// How many rows there are.
    #[get]
    fn height(board: &Board) -> Reply<usize> {
        Ok(grid_of(board)?.height())
    }

    /// The centre point. There may be none.
    #[get]
    fn centre(board: &Board) -> PointSet {
        board.grid().into_iter().flat_map(Grid::lattices).filter_map(Grid::centre).collect()
    }

    /// The points that lack a neighbour, on any board. The rim of a hole is an edge too.
    #[get]
    fn edge(board: &Board) -> PointSet {
        board.edge().clone()
    }

    /// The points that are drawn with a dot.
    #[get]
    fn star_points(board: &Board) -> PointSet {
        board.star_points()
    }

    /// The whole of a row, counted from 1 at the bottom.
    fn row(board: &Board, row: i64) -> Reply<PointSet> {
        block(board, 1, row, i64::MAX, row)
    }

    /// The whole of a column, counted from 1 at the left.
    fn column(board: &Board, column: i64) -> Reply<PointSet> {
        block(board, column, 1, column, i64::MAX)
    }

    /// The points on the `"left"`, `"right"`, `"top"` or `"bottom"` side.
    fn side(board: &Board, side: &str) -> Reply<PointSet> {
        from_side(board, side, 1)
    }

    /// The whole row or column that is so many lines from a side, where the side itself is 1.
    #[call(side)]
    fn from_side(board: &Board, side: &str, line: usize) -> Reply<PointSet> {
        spend(20);
        Ok(grid_of(board)?.line_from(convert::named("side", side, &Side::NAMED)?, line))
    }

    /// The ring of points on a line as players count them: the first line is the edge.
    fn line(board: &Board, line: i64) -> Reply<PointSet> {
        on_lines(board, |own| own == line)
    }

    /// The points further in than a line.
    fn inside_line(board: &Board, line: i64) -> Reply<PointSet> {
        on_lines(board, |own| own > line)
    }

    /// The four points that are so many lines from two sides: 1 for the corners, 3 for the 3-3s.
    fn corners(board: &Board, line: usize) -> Reply<PointSet> {
        sweep(board, 1);
        let grid = grid_of(board)?;
        let both = |a, b| &grid.line_from(a, line) | &grid.line_from(b, line);
        Ok(&both(Side::Left, Side::Right) & &both(Side::Top, Side::Bottom))
    }

    /// The points of a fixed handicap of 2 to 9 stones.
    fn handicap(board: &Board, stones: usize) -> Reply<PointSet> {
        let why = "handicap stones need a board with rows and columns, and this has none";
        board.grid().ok_or_else(|| Refusal::conflict(why))?.handicap(stones).map_err(from_board)
    }

    /// Up, right, down and left.
    #[get]
    fn directions(_board: token::Board) -> Vec<Offset> {
        Offset::STRAIGHT.to_vec()
    }

    /// The four diagonal directions.
    #[get]
    fn diagonals(_board: token::Board) -> Vec<Offset> {
        Offset::DIAGONAL.to_vec()
    }

    /// The opposite direction.
    #[call("-")]
    fn opposite(direction: Offset) -> Offset {
        -direction
    }

    /// The shape in a picture, such as `shape("XX/X.")`: a dot is a gap, and `/` ends a row.
    fn shape(picture: &str) -> Reply<Shape> {
        Shape::from_picture(picture).map_err(from_board)
    }

    /// How many cells it has.
    #[get]
    #[call]
    fn len(shape: &Shape) -> usize {
        shape.cells().len()
    }

    /// The shapes that a group of symmetries turns it into: `"all"`, `"rotations"`,
    /// `"rectangle"`, `"diagonals"`, `"half-turn"`, `"mirror-left-right"`, `"mirror-top-bottom"`,
    /// `"diagonal"`, `"antidiagonal"` or `"none"`.
    fn turned(shape: &Shape, symmetry: &str) -> Reply<Vec<Shape>> {
        spend(shape.cells().len() * 8);
        Ok(shape.turned(convert::symmetry(symmetry)?))
    }

    /// Whether it covers exactly these points when it is turned by one of a group.
    fn covers(grid: &Grid, shape: &Shape, points: &PointSet, symmetry: &str) -> Reply<bool> {
        Ok(turned(shape, symmetry)?.iter().any(|shape| shape.covers(points, grid)))
    }

    /// Those of some points that form it, wherever it lies among them, turned by one of a group.
    fn found_in(grid: &Grid, shape: &Shape, points: &PointSet, symmetry: &str) -> Reply<PointSet> {
        spend(shape.cells().len() * points.len() * 2);
        let mut found = PointSet::new();
        for shape in turned(shape, symmetry)? {
            let placed = points.iter().filter_map(|at| shape.placed(at, grid, points));
            placed.for_each(|covered| found |= &covered);
        }
        Ok(found)
    }

    /// Whether two shapes are the same without turning.
    #[call("==")]
    fn same_shape(shape: &Shape, other: &Shape) -> bool {
        shape == other
    }

    /// Whether two shapes differ.
    #[call("!=")]
    fn other_shape(shape: &Shape, other: &Shape) -> bool {
        shape != other
    }

    /// Its picture on one line.
    #[call(to_string)]
    #[call(to_debug)]
    fn shape_text(shape: &Shape) -> Text {
        shape.picture().join("/").as_str().into()
    }
);
