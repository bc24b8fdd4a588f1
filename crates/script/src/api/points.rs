//! Sets of points. A single point is a set of one, so all of this works on points too.

use henka_board::PointSet;
use rhai::Array;
use rhai::plugin::*;

use super::Points;
use crate::convert;
use crate::sandbox::spend;
use crate::stage::{Reply, board, sweep, table};

/// Points that were found one at a time, and are paid for so.
fn swept(points: PointSet) -> Points {
    spend(points.len() / 4);
    Points(points)
}

#[export_module(manifest)]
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

    /// The points in one but not in both.
    #[rhai_fn(name = "^")]
    pub fn just_one(points: Points, other: Points) -> Points {
        Points(&(&points.0 | &other.0) - &(&points.0 & &other.0))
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

    /// The first of them in the board's order, which on a lattice starts at A1. There may be none.
    #[rhai_fn(get = "first", pure)]
    pub fn first(points: &mut Points) -> Points {
        Points::from(points.0.first())
    }

    /// The last of them in the board's order. There may be none.
    #[rhai_fn(get = "last", pure)]
    pub fn last(points: &mut Points) -> Points {
        Points::from(points.0.iter().last())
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

    /// These points, and all that are no more than so many steps from them.
    #[rhai_fn(pure, return_raw)]
    pub fn within(points: &mut Points, steps: i64) -> Reply<Points> {
        board(|board| {
            let layers = board.layers(&points.0).take(convert::count(steps)? + 1);
            Ok(swept(layers.fold(PointSet::new(), |all, layer| &all | &layer)))
        })
    }

    /// An array of these points, those one step from them, those two steps away, and so on.
    #[rhai_fn(get = "layers", pure, return_raw)]
    pub fn layers(points: &mut Points) -> Reply<Array> {
        sweep(4)?;
        board(|board| Ok(board.layers(&points.0).map(|it| Dynamic::from(Points(it))).collect()))
    }

    /// The fewest steps from one of these points to one of some others, or `()` if none lead there.
    #[rhai_fn(pure, return_raw)]
    pub fn distance_to(points: &mut Points, other: Points) -> Reply<Dynamic> {
        sweep(1)?;
        board(|board| {
            let steps = board.layers(&points.0).position(|layer| layer.intersects(&other.0));
            Ok(steps.map_or(Dynamic::UNIT, |steps| (steps as i64).into()))
        })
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

    /// The stones among these whose chains can die and have exactly so many liberties.
    #[rhai_fn(pure, return_raw)]
    pub fn with_liberties(points: &mut Points, count: i64) -> Reply<Points> {
        if count > 1 {
            sweep(4)?;
        }
        spend(points.0.len() / 4);
        table(|table| Ok(Points(table.with_liberties(&points.0, convert::count(count)?))))
    }

    /// The colour of the stone on the first of these points, or `()`.
    #[rhai_fn(get = "colour", pure, return_raw)]
    pub fn colour(points: &mut Points) -> Reply<Dynamic> {
        table(|table| {
            Ok(convert::from_colour(points.0.first().and_then(|at| table.position().at(at))))
        })
    }

    /// Their names, with spaces between.
    #[rhai_fn(name = "to_string", name = "to_debug", pure, return_raw)]
    pub fn text(points: &mut Points) -> Reply<String> {
        spend(points.0.len() * 2);
        board(|board| Ok(points.0.iter().map(|at| board.name(at)).collect::<Vec<_>>().join(" ")))
    }
}
