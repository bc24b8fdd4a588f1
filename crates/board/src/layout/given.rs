//! Places that were given, in whatever unit.

use super::{nearest_sources, sunflower};
use crate::{Board, Place, Point, PointSet};

/// One pair of points that nearly touch may stretch the usual edge to this length and no more.
const LONGEST_USUAL_EDGE: f32 = 4.0;
/// Farther out than this, an `f32` cannot tell neighbours apart.
const FARTHEST: f32 = 1e6;

/// A place for each point, and the points whose place is final. Each of the others starts
/// beside the nearest of those.
pub fn to_scale(board: &Board) -> (Vec<Place>, PointSet) {
    let given = |point: Point| board.atlas.given_places[point.index()].map(within_reach);
    let pinned: PointSet = board.points().filter(|point| given(*point).is_some()).collect();
    let anchors: Vec<Option<(Place, u16)>> = nearest_sources(board, &pinned)
        .into_iter()
        .map(|nearest| nearest.and_then(|(source, steps)| Some((given(source)?, steps))))
        .collect();
    let edge_lengths = board.edges().filter_map(|(a, b)| {
        let ((from, out), (to, back)) = (anchors[a.index()]?, anchors[b.index()]?);
        (from != to).then(|| from.distance(to) / f32::from(out + back + 1))
    });
    let unit = unit(&pinned.iter().filter_map(given).collect::<Vec<_>>(), edge_lengths.collect());
    let start = |(index, anchor): (usize, &Option<(Place, u16)>)| {
        let (at, steps) = anchor.unwrap_or_default();
        let aside = sunflower(index + 1);
        at * (1.0 / unit) + aside * (f32::from(steps) / aside.radius())
    };
    (anchors.iter().enumerate().map(start).collect(), pinned)
}

/// A place whose distance from any other does not overflow.
fn within_reach(Place { x, y }: Place) -> Place {
    let [x, y] = [x, y].map(|axis| axis.clamp(f32::MIN / 4.0, f32::MAX / 4.0));
    Place { x, y }
}

/// The length that becomes 1: as a rule that between the two closest points, so that stones fit.
fn unit(places: &[Place], mut edge_lengths: Vec<f32>) -> f32 {
    let pairs = (0..places.len()).flat_map(|n| places[..n].iter().map(move |at| (*at, places[n])));
    let closest =
        pairs.map(|(a, b)| a.distance(b)).filter(|gap| *gap > 0.0).reduce(f32::min).unwrap_or(1.0);
    edge_lengths.sort_by(f32::total_cmp);
    let usual = edge_lengths.get(edge_lengths.len() / 2).copied().unwrap_or(closest);
    let farthest = places.iter().map(|place| place.radius()).fold(0.0, f32::max);
    let least = (usual / LONGEST_USUAL_EDGE).max(farthest / FARTHEST).max(f32::MIN_POSITIVE);
    let unit = closest.min(usual).max(least);
    if (unit - 1.0).abs() < 1e-3 { 1.0 } else { unit }
}
