//! Sets of points. A single point is a set of one, so all of this works on points too.

use henka_board::{Board, PointSet};
use henka_game::Context;
use henka_stones::Colour;

use super::api;
use crate::sandbox::spend;
use crate::stage::sweep;
use crate::value::{Text, Value};

/// Points that were found one at a time, and are paid for so.
fn swept(points: PointSet) -> PointSet {
    spend(points.len() / 4);
    points
}

api!(
    /// The points in both.
    #[call("&")]
    fn both(points: &PointSet, other: &PointSet) -> PointSet {
        points & other
    }

    /// The points in either.
    #[call("|")]
    #[call("+")]
    fn either(points: &PointSet, other: &PointSet) -> PointSet {
        points | other
    }

    /// The points in the first but not the second.
    #[call("-")]
    fn except(points: &PointSet, other: &PointSet) -> PointSet {
        points - other
    }

    /// The points in one but not in both.
    #[call("^")]
    fn just_one(points: &PointSet, other: &PointSet) -> PointSet {
        &(points | other) - &(points & other)
    }

    /// Whether they are the same points.
    #[call("==")]
    fn same(points: &PointSet, other: &PointSet) -> bool {
        points == other
    }

    /// Whether they differ.
    #[call("!=")]
    fn different(points: &PointSet, other: &PointSet) -> bool {
        points != other
    }

    /// Whether there are some other points, and all are among these. Also `other in points`.
    fn contains(points: &PointSet, other: &PointSet) -> bool {
        !other.is_empty() && (other - points).is_empty()
    }

    /// Whether the two sets share a point.
    fn meets(points: &PointSet, other: &PointSet) -> bool {
        points.intersects(other)
    }

    /// How many points there are.
    #[get]
    #[call]
    fn len(points: &PointSet) -> usize {
        points.len()
    }

    /// Whether there are none.
    #[get]
    #[call]
    fn is_empty(points: &PointSet) -> bool {
        points.is_empty()
    }

    /// The first of them in the board's order, which on a lattice starts at A1. There may be none.
    #[get]
    fn first(points: &PointSet) -> PointSet {
        points.first().map(PointSet::of).unwrap_or_default()
    }

    /// The last of them in the board's order. There may be none.
    #[get]
    fn last(points: &PointSet) -> PointSet {
        points.iter().last().map(PointSet::of).unwrap_or_default()
    }

    /// The empty set.
    fn no_points() -> PointSet {
        PointSet::new()
    }

    /// The points next to these, and not among them.
    #[get]
    fn neighbours(graph: &Board, points: &PointSet) -> PointSet {
        spend(points.len() / 4);
        graph.around(points)
    }

    /// These points, and all that can be reached from them by steps onto points of `through`.
    fn spread(graph: &Board, points: &PointSet, through: &PointSet) -> PointSet {
        swept(graph.spread(points, through))
    }

    /// These points, and all that are no more than so many steps from them.
    fn within(graph: &Board, points: &PointSet, steps: usize) -> PointSet {
        let layers = graph.layers(points).take(steps + 1);
        swept(layers.fold(PointSet::new(), |all, layer| &all | &layer))
    }

    /// An array of these points, those one step from them, those two steps away, and so on.
    #[get]
    fn layers(graph: &Board, points: &PointSet) -> Vec<Value> {
        sweep(graph, 4);
        graph.layers(points).map(Value::Points).collect()
    }

    /// The fewest steps from one of these points to one of some others, or `()` if none lead there.
    fn distance_to(graph: &Board, points: &PointSet, other: &PointSet) -> Option<usize> {
        sweep(graph, 1);
        graph.layers(points).position(|layer| layer.intersects(other))
    }

    /// The connected parts, as an array.
    #[get]
    fn parts(graph: &Board, points: &PointSet) -> Vec<Value> {
        spend(points.len() * 2);
        graph.components(points).map(Value::Points).collect()
    }

    /// The whole chain of every stone on these points, as one set.
    #[get]
    fn chain(table: &Context, points: &PointSet) -> PointSet {
        swept(table.position().chains_at(points))
    }

    /// The chain of every stone on these points, as an array.
    #[get]
    fn chains(table: &Context, points: &PointSet) -> Vec<Value> {
        let (mut rest, mut chains) = (points & &table.position().occupied(), Vec::new());
        while let Some(stone) = rest.first() {
            let chain = swept(table.position().chain(stone).collect());
            spend(2);
            rest -= &chain;
            chains.push(chain.into());
        }
        chains
    }

    /// The empty points next to these.
    #[get]
    fn liberties(table: &Context, points: &PointSet) -> PointSet {
        spend(points.len() / 4);
        table.position().liberties(points)
    }

    /// The stones among these whose chains can die and have exactly so many liberties.
    fn with_liberties(table: &Context, points: &PointSet, count: usize) -> PointSet {
        if count > 1 {
            sweep(table.board(), 4);
        }
        spend(points.len() / 4);
        table.with_liberties(points, count)
    }

    /// The colour of the stone on the first of these points, or `()`.
    #[get]
    fn colour(table: &Context, points: &PointSet) -> Option<Colour> {
        table.position().at(points.first()?)
    }

    /// Their names, with spaces between.
    #[call(to_string)]
    #[call(to_debug)]
    fn text(graph: &Board, points: &PointSet) -> Text {
        spend(points.len() * 2);
        let mut names = points.iter().map(|at| graph.name(at));
        let first = names.next().unwrap_or_default();
        match names.next() {
            None => first.into(),
            Some(second) => [first, second]
                .into_iter()
                .chain(names)
                .collect::<Vec<_>>()
                .join(" ")
                .as_str()
                .into(),
        }
    }
);
