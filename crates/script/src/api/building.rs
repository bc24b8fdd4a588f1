//! Changing the graph, in `fn board(board)`.

use henka_board::{BoardError, Builder, Place, Point, PointSet, Seam, Shape, Side};
use henka_game::{Refusal, Value as Data};

use super::api;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{Drafting, Stage, from_board};
use crate::stop::{Reply, misuse};
use crate::value::Value;
use crate::value::token::Board;

fn replace(board: &mut Drafting, made: Result<Builder, BoardError>) -> Reply {
    *board.builder() = made.map_err(from_board)?;
    spend(board.builder().draft().all().len() * 20);
    Ok(())
}

fn seam(board: &mut Drafting, a: &str, b: &str, seam: Seam) -> Reply {
    spend(200);
    let [a, b] = [a, b].map(|side| convert::named("side", side, &Side::NAMED));
    board.builder().glue(a?, b?, seam).map_err(from_board)
}

fn join_each(board: &mut Drafting, line: &PointSet, other: Vec<Point>) -> Reply {
    let (own, others) = (line.len(), other.len());
    spend(others * 2);
    if own != others {
        return Err(misuse(format!("one line has {own} points and the other {others}")));
    }
    line.iter().zip(other).try_for_each(|(a, b)| board.builder().join(a, b)).map_err(from_board)
}

/// A point, or the name of one, which is added if it is new.
pub(super) fn end(board: &mut Drafting, value: &Value) -> Reply<Point> {
    match value {
        Value::Points(points) => convert::single(points),
        Value::Text(_) | Value::Whole(_) => {
            board.builder().point(&value.to_string(), None).map_err(from_board)
        }
        _ => Err(convert::expected("a point or its name", value)),
    }
}

/// The graph in `#{ points: [[name, x, y] or [name]], edges: [[index, index]] }`.
fn graph_in(data: &Data) -> Option<Builder> {
    let (mut builder, mut points) = (Builder::new(), Vec::new());
    for point in data.get("points")?.items() {
        let (name, place) = match point.items() {
            [name, x, y] => (name, Some(Place { x: x.number()? as f32, y: y.number()? as f32 })),
            other => (other.first()?, None),
        };
        points.push(builder.point(&name.to_string(), place).ok()?);
    }
    for edge in data.get("edges")?.items() {
        let end = |n: usize| points.get(edge.items().get(n)?.number()? as usize).copied();
        builder.join(end(0)?, end(1)?).ok()?;
    }
    Some(builder)
}

api!(
    /// Starts again from a square lattice.
    fn lattice(board: &mut Drafting, width: usize, height: usize) -> Reply {
        replace(board, Builder::grid(width, height))
    }

    /// Starts again from a picture of part of a lattice: a dot or a space is a gap, and any other
    /// letter a point.
    fn picture(board: &mut Drafting, picture: &str) -> Reply {
        replace(board, Shape::from_picture(picture).and_then(|shape| Builder::shaped(&shape)))
    }

    /// Starts again from the corners of a hexagon of honeycomb cells, so many cells a side.
    fn honeycomb(board: &mut Drafting, cells: usize) -> Reply {
        replace(board, Builder::honeycomb(cells))
    }

    /// Starts again from a hexagon cut into triangles, so many points a side.
    fn triangles(board: &mut Drafting, points: usize) -> Reply {
        replace(board, Builder::triangles(points))
    }

    /// Starts again from regular polygons with sides of 1 and a corner at the top, round an array
    /// of `[x, y]`. Corners that meet are one point, named by its column and row.
    fn polygons(board: &mut Drafting, corners: usize, centres: &[Value]) -> Reply {
        let centres: Vec<Place> = centres.iter().map(convert::place).collect::<Reply<_>>()?;
        if corners < 3 {
            return Err(misuse("a polygon has 3 corners or more"));
        }
        replace(board, Builder::polygons(corners, &centres))
    }

    /// Starts again with no points at all.
    fn clear(board: &mut Drafting) -> Reply {
        replace(board, Ok(Builder::new()))
    }

    /// Adds a point, to be drawn at `x` to the right and `y` up.
    fn add(board: &mut Drafting, name: &str, x: &Value, y: &Value) -> Reply<Point> {
        let place = Place { x: convert::number(x)? as f32, y: convert::number(y)? as f32 };
        board.builder().point(name, Some(place)).map_err(from_board)
    }

    /// Adds a circle of points round the origin, not yet joined, and named by a letter (1 is A)
    /// and their number. They go clockwise, and the first is `turned` steps past the top.
    fn circle(
        board: &mut Drafting,
        letter: usize,
        count: usize,
        radius: &Value,
        turned: &Value,
    ) -> Reply<PointSet> {
        spend(count.min(4096) * 10);
        let prefix = henka_board::column_name(letter.saturating_sub(1));
        let (radius, turned) = (convert::number(radius)? as f32, convert::number(turned)? as f32);
        board.builder().circle(&prefix, count, radius, turned).map_err(from_board)
    }

    /// Joins points in a loop, in the order in which they were added.
    fn join_loop(board: &mut Drafting, points: &PointSet) -> Reply {
        spend(points.len() * 2);
        board.builder().join_loop(points).map_err(from_board)
    }

    /// Joins each of some points to the `count` nearest of some others.
    fn join_nearest(board: &mut Drafting, from: &PointSet, to: &PointSet, count: usize) -> Reply {
        spend(from.len() * to.len() / 4);
        board.builder().join_nearest(from, to, count).map_err(from_board)
    }

    /// Joins every two points that are drawn no further apart than this.
    fn join_within(board: &mut Drafting, distance: &Value) -> Reply {
        spend(board.draft().len().pow(2) / 16);
        board.builder().join_within(convert::number(distance)? as f32).map_err(from_board)
    }

    /// Joins two equally long lines of points: the first to the first in the board's order, and on.
    fn sew(board: &mut Drafting, line: &PointSet, other: &PointSet) -> Reply {
        join_each(board, line, other.iter().collect())
    }

    /// Joins two equally long lines of points: the first of one to the last of the other, and on.
    fn sew_reversed(board: &mut Drafting, line: &PointSet, other: &PointSet) -> Reply {
        let mut other: Vec<Point> = other.iter().collect();
        other.reverse();
        join_each(board, line, other)
    }

    /// Has every edge drawn as an arc round the origin.
    fn curve_edges(board: &mut Drafting) {
        board.builder().curve_edges();
    }

    /// Starts again from the graph in the file that an option names.
    fn graph_from(board: &mut Drafting, option: &str) -> Reply {
        spend(henka_board::MAX_EDGES);
        let data = board.known.options.get(option).map(|(_, data)| data);
        *board.builder() = data.and_then(graph_in).ok_or_else(|| {
            Refusal::bad_input(format!("`{option}` must name a file that holds a graph"))
        })?;
        Ok(())
    }

    /// Joins two points. A name that is new adds a point, which is drawn wherever it fits.
    fn join(board: &mut Drafting, a: &Value, b: &Value) -> Reply {
        let (a, b) = (end(board, a)?, end(board, b)?);
        board.builder().join(a, b).map_err(from_board)
    }

    /// Joins two points with no line between them. Choosing either then shows the other.
    fn join_undrawn(board: &mut Drafting, a: &Value, b: &Value) -> Reply {
        let (a, b) = (end(board, a)?, end(board, b)?);
        board.builder().cut(a, b);
        board.builder().join_by(a, b, henka_board::Edge::UNDRAWN).map_err(from_board)
    }

    /// Takes away the edge between two points.
    fn cut(board: &mut Drafting, a: &Value, b: &Value) -> Reply {
        let [a, b] = [a, b].map(|end| convert::single(&convert::points(end, board.draft())?));
        board.builder().cut(a?, b?);
        Ok(())
    }

    /// Takes points away. The others keep their names.
    fn remove(board: &mut Drafting, points: &Value) -> Reply {
        let points = convert::points(points, board.draft())?;
        board.builder().remove(&points);
        Ok(())
    }

    /// Joins two opposite sides: `"left"` and `"right"`, or `"top"` and `"bottom"`.
    fn glue(board: &mut Drafting, side: &str, opposite: &str) -> Reply {
        seam(board, side, opposite, Seam::Glued)
    }

    /// Joins two opposite sides with a half twist.
    fn twist(board: &mut Drafting, side: &str, opposite: &str) -> Reply {
        seam(board, side, opposite, Seam::Twisted)
    }

    /// Refuses the options as they are set, and tells the players why.
    fn reject(_board: Board, why: &str) -> Reply {
        Err(Refusal::bad_input(convert::plain(why)).into())
    }

    /// The value of an option.
    #[fixed]
    fn option(stage: &mut Stage, _board: Board, name: &str) -> Reply<Value> {
        super::looking::option_value(stage, name)
    }
);
