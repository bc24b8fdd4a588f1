//! Places for every point: those that were given, brought to scale, and the rest found.
//!
//! There is no lot here and a fixed number of rounds, so a board is always drawn the same way.

mod crowd;
mod given;
mod stress;

use std::collections::VecDeque;

use crate::{Board, Place, Point, PointSet};
use crowd::Crowd;

/// The room between the unconnected parts of a graph.
const GAP: f32 = 1.5;

pub fn places(board: &Board) -> Vec<Place> {
    if board.grid().is_some() && !board.atlas.given_places.contains(&None) {
        return board.atlas.given_places.iter().flatten().copied().collect();
    }
    let (mut places, pinned) = given::to_scale(board);
    let mut crowd = Crowd::of(pinned.iter().map(|point| places[point.index()]));
    let (mut anchored, mut adrift) = (Vec::new(), Vec::new());
    for part in board.components(board.all()) {
        let points: Vec<Point> = part.iter().collect();
        let loose: Vec<Point> = (&part - &pinned).iter().collect();
        if loose.len() == points.len() {
            stress::lay_out(board, &points, &mut places);
            crowd::spread_out(&points, &mut places);
            adrift.push(points);
            continue;
        }
        if !loose.is_empty() {
            stress::relax(board, &points, &pinned, &mut places);
            crowd.admit(&loose, &mut places);
        }
        anchored.extend(points);
    }
    pack(&anchored, adrift, &mut places);
    places
}

/// Moves the parts that are adrift onto shelves, tallest first, under those that are anchored.
fn pack(anchored: &[Point], parts: Vec<Vec<Point>>, places: &mut [Place]) {
    let bounds = |part: &[Point]| Place::bounds(part.iter().map(|point| places[point.index()]));
    let (origin, _) = bounds(anchored);
    let boxed = |part: Vec<Point>| {
        let (low, high) = bounds(&part);
        (part, Place { x: low.x, y: high.y }, high - low + Place { x: GAP, y: GAP })
    };
    let mut parts: Vec<_> = parts.into_iter().map(boxed).collect();
    parts.sort_by(|a, b| b.2.y.total_cmp(&a.2.y));
    let width = 1.3 * parts.iter().map(|(_, _, size)| size.x * size.y).sum::<f32>().sqrt();
    let (mut next, mut shelf_height) = (Place { x: 0.0, y: -GAP }, 0.0_f32);
    for (part, top_left, size) in parts {
        if next.x + size.x > width {
            next = Place { x: 0.0, y: next.y - std::mem::take(&mut shelf_height) };
        }
        for point in part {
            places[point.index()] = places[point.index()] - top_left + origin + next;
        }
        next.x += size.x;
        shelf_height = shelf_height.max(size.y);
    }
}

/// For each point that can be reached, the nearest of the sources and how many steps away it is.
fn nearest_sources(board: &Board, sources: &PointSet) -> Vec<Option<(Point, u16)>> {
    let mut nearest = vec![None; board.atlas.given_places.len()];
    sources.iter().for_each(|source| nearest[source.index()] = Some((source, 0)));
    let mut queue: VecDeque<_> = sources.iter().map(|source| (source, source, 0)).collect();
    while let Some((point, source, steps)) = queue.pop_front() {
        for &next in board.neighbours(point) {
            if nearest[next.index()].is_none() {
                nearest[next.index()] = Some((source, steps + 1));
                queue.push_back((next, source, steps + 1));
            }
        }
    }
    nearest
}

/// The `n`th seed of a sunflower: places that fill a disc evenly, about 1 apart.
fn sunflower(n: usize) -> Place {
    const GOLDEN_TURN: f64 = 0.381_966_011_250_105;
    Place::polar(0.6 * (n as f32).sqrt(), (n as f64 * GOLDEN_TURN).fract() as f32)
}
