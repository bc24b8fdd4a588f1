//! Changing the graph, in `fn board(board)`.

use henka_board::{BoardError, Builder, Place, Point, PointSet, Seam, Shape, Side};
use henka_game::{Halt, Refusal, Value};
use rhai::Array;
use rhai::plugin::*;

use super::{Board, Points};
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{Drafting, Reply, building, from_board, misuse, raise};

fn replace(make: impl FnOnce() -> Result<Result<Builder, BoardError>, Halt>) -> Reply {
    building(|drafting| {
        drafting.builder = make()?.map_err(from_board)?;
        spend(drafting.builder.draft().all().len() * 20);
        Ok(())
    })
}

fn seam(a: &str, b: &str, seam: Seam) -> Reply {
    spend(200);
    building(|drafting| {
        let [a, b] = [a, b].map(|side| convert::named("side", side, &Side::NAMED));
        drafting.builder.glue(a?, b?, seam).map_err(from_board)
    })
}

fn join_each(line: &PointSet, other: Vec<Point>) -> Reply {
    spend(other.len() * 2);
    building(|drafting| {
        if line.len() != other.len() {
            return Err(misuse(format!(
                "one line has {} points and the other {}",
                line.len(),
                other.len()
            )));
        }
        line.iter()
            .zip(other)
            .try_for_each(|(a, b)| drafting.builder.join(a, b))
            .map_err(from_board)
    })
}

/// A point, or the name of one, which is added if it is new.
fn end(drafting: &mut Drafting, value: &Dynamic) -> Result<Point, Halt> {
    match value.read_lock::<Points>() {
        Some(points) => convert::single(&points.0),
        None if value.is_string() || value.is_int() => {
            drafting.builder.point(&value.to_string(), None).map_err(from_board)
        }
        None => Err(convert::expected("a point or its name", value)),
    }
}

/// The graph in `#{ points: [[name, x, y] or [name]], edges: [[index, index]] }`.
fn graph_in(data: &Value) -> Option<Builder> {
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

#[export_module(manifest)]
pub mod api {
    /// Starts again from a square lattice.
    #[rhai_fn(return_raw)]
    pub fn lattice(_board: &mut Board, width: i64, height: i64) -> Reply {
        replace(|| Ok(Builder::grid(convert::count(width)?, convert::count(height)?)))
    }

    /// Starts again from a picture of part of a lattice: a dot or a space is a gap, and any other
    /// letter a point.
    #[rhai_fn(return_raw)]
    pub fn picture(_board: &mut Board, picture: &str) -> Reply {
        replace(|| Ok(Shape::from_picture(picture).and_then(|shape| Builder::shaped(&shape))))
    }

    /// Starts again from the corners of a hexagon of honeycomb cells, so many cells a side.
    #[rhai_fn(return_raw)]
    pub fn honeycomb(_board: &mut Board, cells: i64) -> Reply {
        replace(|| Ok(Builder::honeycomb(convert::count(cells)?)))
    }

    /// Starts again from a hexagon cut into triangles, so many points a side.
    #[rhai_fn(return_raw)]
    pub fn triangles(_board: &mut Board, points: i64) -> Reply {
        replace(|| Ok(Builder::triangles(convert::count(points)?)))
    }

    /// Starts again from regular polygons with sides of 1 and a corner at the top, round an array
    /// of `[x, y]`. Corners that meet are one point, named by its column and row.
    #[rhai_fn(return_raw)]
    pub fn polygons(_board: &mut Board, corners: i64, centres: Array) -> Reply {
        replace(|| {
            let centres: Vec<Place> =
                centres.iter().map(convert::place).collect::<Result<_, _>>()?;
            match convert::count(corners)? {
                ..3 => Err(misuse("a polygon has 3 corners or more")),
                corners => Ok(Builder::polygons(corners, &centres)),
            }
        })
    }

    /// Starts again with no points at all.
    #[rhai_fn(return_raw)]
    pub fn clear(_board: &mut Board) -> Reply {
        replace(|| Ok(Ok(Builder::new())))
    }

    /// Adds a point, to be drawn at `x` to the right and `y` up.
    #[rhai_fn(return_raw)]
    pub fn add(_board: &mut Board, name: &str, x: Dynamic, y: Dynamic) -> Reply<Points> {
        building(|drafting| {
            let place = Place { x: convert::number(&x)? as f32, y: convert::number(&y)? as f32 };
            drafting.builder.point(name, Some(place)).map(Points::of).map_err(from_board)
        })
    }

    /// Adds a circle of points round the origin, not yet joined, and named by a letter (1 is A)
    /// and their number. They go clockwise, and the first is `turned` steps past the top.
    #[rhai_fn(return_raw)]
    pub fn circle(
        _board: &mut Board,
        letter: i64,
        count: i64,
        radius: Dynamic,
        turned: Dynamic,
    ) -> Reply<Points> {
        spend(count.clamp(0, 4096) as usize * 10);
        building(|drafting| {
            let prefix = henka_board::column_name(convert::count(letter)?.saturating_sub(1));
            let (radius, turned) =
                (convert::number(&radius)? as f32, convert::number(&turned)? as f32);
            let circle = drafting.builder.circle(&prefix, convert::count(count)?, radius, turned);
            circle.map(Points).map_err(from_board)
        })
    }

    /// Joins points in a loop, in the order in which they were added.
    #[rhai_fn(return_raw)]
    pub fn join_loop(_board: &mut Board, points: Points) -> Reply {
        spend(points.0.len() * 2);
        building(|drafting| drafting.builder.join_loop(&points.0).map_err(from_board))
    }

    /// Joins each of some points to the `count` nearest of some others.
    #[rhai_fn(return_raw)]
    pub fn join_nearest(_board: &mut Board, from: Points, to: Points, count: i64) -> Reply {
        spend(from.0.len() * to.0.len() / 4);
        building(|it| {
            it.builder.join_nearest(&from.0, &to.0, convert::count(count)?).map_err(from_board)
        })
    }

    /// Joins every two points that are drawn no further apart than this.
    #[rhai_fn(return_raw)]
    pub fn join_within(_board: &mut Board, distance: Dynamic) -> Reply {
        building(|drafting| {
            spend(drafting.board().len().pow(2) / 16);
            drafting.builder.join_within(convert::number(&distance)? as f32).map_err(from_board)
        })
    }

    /// Joins two equally long lines of points: the first to the first in the board's order, and on.
    #[rhai_fn(return_raw)]
    pub fn sew(_board: &mut Board, line: Points, other: Points) -> Reply {
        join_each(&line.0, other.0.iter().collect())
    }

    /// Joins two equally long lines of points: the first of one to the last of the other, and on.
    #[rhai_fn(return_raw)]
    pub fn sew_reversed(_board: &mut Board, line: Points, other: Points) -> Reply {
        let mut other: Vec<Point> = other.0.iter().collect();
        other.reverse();
        join_each(&line.0, other)
    }

    /// Has every edge drawn as an arc round the origin.
    #[rhai_fn(return_raw)]
    pub fn curve_edges(_board: &mut Board) -> Reply {
        building(|drafting| {
            drafting.builder.curve_edges();
            Ok(())
        })
    }

    /// Starts again from the graph in the file that an option names.
    #[rhai_fn(return_raw)]
    pub fn graph_from(_board: &mut Board, option: &str) -> Reply {
        spend(henka_board::MAX_EDGES);
        building(|drafting| {
            let data = drafting.known.options.get(option).map(|(_, data)| data);
            let builder = data.and_then(graph_in).ok_or_else(|| {
                Refusal::bad_input(format!("`{option}` must name a file that holds a graph"))
            })?;
            drafting.builder = builder;
            Ok(())
        })
    }

    /// Joins two points. A name that is new adds a point, which is drawn wherever it fits.
    #[rhai_fn(return_raw)]
    pub fn join(_board: &mut Board, a: Dynamic, b: Dynamic) -> Reply {
        building(|drafting| {
            let (a, b) = (end(drafting, &a)?, end(drafting, &b)?);
            drafting.builder.join(a, b).map_err(from_board)
        })
    }

    /// Takes away the edge between two points.
    #[rhai_fn(return_raw)]
    pub fn cut(_board: &mut Board, a: Dynamic, b: Dynamic) -> Reply {
        building(|drafting| {
            let [a, b] =
                [a, b].map(|end| convert::single(&convert::points(&end, drafting.board())?));
            drafting.builder.cut(a?, b?);
            Ok(())
        })
    }

    /// Takes points away. The others keep their names.
    #[rhai_fn(return_raw)]
    pub fn remove(_board: &mut Board, points: Dynamic) -> Reply {
        building(|drafting| {
            let points = convert::points(&points, drafting.board())?;
            drafting.builder.remove(&points);
            Ok(())
        })
    }

    /// Joins two opposite sides: `"left"` and `"right"`, or `"top"` and `"bottom"`.
    #[rhai_fn(return_raw)]
    pub fn glue(_board: &mut Board, side: &str, opposite: &str) -> Reply {
        seam(side, opposite, Seam::Glued)
    }

    /// Joins two opposite sides with a half twist.
    #[rhai_fn(return_raw)]
    pub fn twist(_board: &mut Board, side: &str, opposite: &str) -> Reply {
        seam(side, opposite, Seam::Twisted)
    }

    /// Refuses the options as they are set, and tells the players why.
    #[rhai_fn(return_raw)]
    pub fn reject(_board: &mut Board, why: &str) -> Reply {
        Err(raise(Refusal::bad_input(convert::plain(why))))
    }

    /// The value of an option.
    #[rhai_fn(return_raw)]
    pub fn option(_board: &mut Board, name: &str) -> Reply<Dynamic> {
        crate::api::looking::option_value(name)
    }
}
