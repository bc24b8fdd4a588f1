//! Sets of points. A single point is a set of one, so all of this works on points too.

use henka_board::{PointSet, Shape, Symmetry};
use rhai::Array;
use rhai::plugin::*;

use super::Points;
use crate::convert::{self, single};
use crate::sandbox::spend;
use crate::stage::{Reply, board, grid, grid_of, misuse, table};

/// Points that were found one at a time, and are paid for so.
fn swept(points: PointSet) -> Points {
    spend(points.len() / 4);
    Points(points)
}

#[export_module]
pub mod api {
    /// The points in both.
    #[rhai_fn(name = "&")]
    pub fn both(mut points: Points, other: Points) -> Points {
        points.0 &= &other.0;
        points
    }

    /// The points in either.
    #[rhai_fn(name = "|", name = "+")]
    pub fn either(mut points: Points, other: Points) -> Points {
        points.0 |= &other.0;
        points
    }

    /// The points in the first but not the second.
    #[rhai_fn(name = "-")]
    pub fn except(mut points: Points, other: Points) -> Points {
        points.0 -= &other.0;
        points
    }

    /// Whether they are the same points.
    #[rhai_fn(name = "==", pure)]
    pub fn same(points: &mut Points, other: Points) -> bool {
        *points == other
    }

    /// Whether they differ.
    #[rhai_fn(name = "!=", pure)]
    pub fn different(points: &mut Points, other: Points) -> bool {
        *points != other
    }

    /// Whether there are some other points, and all are among these. Also `other in points`.
    #[rhai_fn(pure)]
    pub fn contains(points: &mut Points, other: Points) -> bool {
        !other.0.is_empty() && other.0.is_subset(&points.0)
    }

    /// Whether the two sets share a point.
    #[rhai_fn(pure)]
    pub fn meets(points: &mut Points, other: Points) -> bool {
        points.0.intersects(&other.0)
    }

    /// How many points there are.
    #[rhai_fn(get = "len", name = "len", pure)]
    pub fn len(points: &mut Points) -> i64 {
        points.0.len() as i64
    }

    /// Whether there are none.
    #[rhai_fn(get = "is_empty", name = "is_empty", pure)]
    pub fn is_empty(points: &mut Points) -> bool {
        points.0.is_empty()
    }

    /// The empty set.
    pub fn no_points() -> Points {
        Points(PointSet::new())
    }

    /// The points next to these, and not among them.
    #[rhai_fn(get = "neighbours", pure, return_raw)]
    pub fn neighbours(points: &mut Points) -> Reply<Points> {
        spend(points.0.len() / 4);
        board(|board| Ok(Points(board.around(&points.0))))
    }

    /// These points, and all that can be reached from them by steps onto points of `through`.
    #[rhai_fn(pure, return_raw)]
    pub fn spread(points: &mut Points, through: Points) -> Reply<Points> {
        board(|board| Ok(swept(board.spread(&points.0, &through.0))))
    }

    /// The connected parts, as an array.
    #[rhai_fn(get = "parts", pure, return_raw)]
    pub fn parts(points: &mut Points) -> Reply<Array> {
        spend(points.0.len() * 2);
        board(|board| Ok(board.components(&points.0).map(|it| Dynamic::from(Points(it))).collect()))
    }

    /// The whole chain of every stone on these points, as one set.
    #[rhai_fn(get = "chain", pure, return_raw)]
    pub fn chain(points: &mut Points) -> Reply<Points> {
        table(|table| Ok(swept(table.position().chains_at(&points.0))))
    }

    /// The chain of every stone on these points, as an array.
    #[rhai_fn(get = "chains", pure, return_raw)]
    pub fn chains(points: &mut Points) -> Reply<Array> {
        table(|table| {
            let (mut rest, mut chains) = (&points.0 & &table.position().occupied(), Array::new());
            while let Some(stone) = rest.first() {
                let chain = Points::from(table.position().chain(stone));
                rest -= &chain.0;
                spend(2 + chain.0.len() / 4);
                chains.push(Dynamic::from(chain));
            }
            Ok(chains)
        })
    }

    /// The empty points next to these.
    #[rhai_fn(get = "liberties", pure, return_raw)]
    pub fn liberties(points: &mut Points) -> Reply<Points> {
        spend(points.0.len() / 4);
        table(|table| Ok(Points(table.position().liberties(&points.0))))
    }

    /// The colour of the stone on the first of these points, or `()`.
    #[rhai_fn(get = "colour", pure, return_raw)]
    pub fn colour(points: &mut Points) -> Reply<Dynamic> {
        table(|table| {
            Ok(convert::from_colour(points.0.first().and_then(|at| table.position().at(at))))
        })
    }

    /// The points one step from these in a direction: `"up"`, or `[2, 1]` for two right and one up.
    #[rhai_fn(pure, return_raw)]
    pub fn step(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() / 4);
        grid(|grid| {
            let mut image = PointSet::new();
            grid.shift_into(&points.0, convert::offset(&direction)?, &mut image);
            Ok(Points(image))
        })
    }

    /// The points at any of these offsets, mirrored or turned: `[[2, 1]]` is a knight's move.
    #[rhai_fn(pure, return_raw)]
    pub fn leaps(points: &mut Points, offsets: Array) -> Reply<Points> {
        spend(offsets.len() * (offsets.len() + points.0.len()));
        grid(|grid| {
            let (mut image, mut done) = (PointSet::new(), smallvec::SmallVec::<[_; 32]>::new());
            for offset in &offsets {
                for turned in Symmetry::ALL.images(convert::offset(offset)?) {
                    if !done.contains(&turned) {
                        done.push(turned);
                        grid.shift_into(&points.0, turned, &mut image);
                    }
                }
            }
            Ok(Points(image))
        })
    }

    /// The points in a straight line from each of these, up to an edge or a hole.
    #[rhai_fn(pure, return_raw)]
    pub fn ray(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() * 8);
        grid(|grid| {
            let step = convert::offset(&direction)?;
            Ok(Points::from(points.0.iter().flat_map(|from| grid.ray(from, step))))
        })
    }

    /// The first stone in a straight line from each of these points.
    #[rhai_fn(pure, return_raw)]
    pub fn nearest(points: &mut Points, direction: Dynamic) -> Reply<Points> {
        spend(points.0.len() * 8);
        table(|table| {
            let (grid, step) = (grid_of(table.board())?, convert::offset(&direction)?);
            let first = |from| grid.ray(from, step).find(|at| table.position().at(*at).is_some());
            Ok(Points::from(points.0.iter().filter_map(first)))
        })
    }

    /// A single point's column, from 1.
    #[rhai_fn(get = "column", pure, return_raw)]
    pub fn column(point: &mut Points) -> Reply<i64> {
        grid(|grid| Ok(grid.coordinates(single(&point.0)?).0 as i64 + 1))
    }

    /// A single point's row, from 1.
    #[rhai_fn(get = "row", pure, return_raw)]
    pub fn row(point: &mut Points) -> Reply<i64> {
        grid(|grid| Ok(grid.coordinates(single(&point.0)?).1 as i64 + 1))
    }

    /// The shape that the points make.
    #[rhai_fn(get = "shape", pure, return_raw)]
    pub fn shape(points: &mut Points) -> Reply<Shape> {
        spend(points.0.len() * 2);
        grid(|grid| Shape::of(&points.0, grid).ok_or_else(|| misuse("no points make no shape")))
    }

    /// Their names, with spaces between.
    #[rhai_fn(name = "to_string", name = "to_debug", pure, return_raw)]
    pub fn text(points: &mut Points) -> Reply<String> {
        spend(points.0.len() * 2);
        board(|board| Ok(points.0.iter().map(|at| board.name(at)).collect::<Vec<_>>().join(" ")))
    }
}
