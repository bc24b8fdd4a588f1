//! Drawing a connected graph so that distances on paper follow distances along its edges.
//!
//! Pivot MDS (Brandes and Pich) gives the overall shape, and stress majorisation mends the
//! detail. Both measure from a few pivots, far apart, so the work is linear in the graph's size.

use std::cmp::Reverse;

use super::{nearest_sources, sunflower};
use crate::{Board, Place, Point, PointSet};

/// Points times pivots, over the whole board. Up to 400 points, every point is a pivot.
const MOST_SPRINGS: usize = 160_000;
/// How many of the pivots give the overall shape.
const SHAPING_PIVOTS: usize = 40;
const POWER_ROUNDS: usize = 60;
const RELAXING_ROUNDS: usize = 60;

struct Pivot {
    point: Point,
    /// The steps to each point of the part, in the part's order.
    steps: Vec<f32>,
}

/// Places a connected part of a board, none of whose points has a place.
pub fn lay_out(board: &Board, part: &[Point], places: &mut [Place]) {
    let pivots = pivots(board, part);
    let [xs, ys] = principal_axes(&pivots[..pivots.len().min(SHAPING_PIVOTS)]);
    let shape: Vec<Place> = xs.into_iter().zip(ys).map(|(x, y)| Place { x, y }).collect();
    let on_paper: f32 = shape.iter().map(|place| place.distance(shape[0])).sum();
    let factor = pivots[0].steps.iter().sum::<f32>() / on_paper.max(1e-6);
    for (index, point) in part.iter().enumerate() {
        // Twins start on one spot, and would never part without a nudge.
        places[point.index()] = shape[index] * factor + sunflower(index % 16) * 0.01;
    }
    settle(board, part, &pivots, &PointSet::new(), places);
    straighten(board, part, places);
}

/// Moves the points of a connected part that are not pinned to where they fit the rest.
pub fn relax(board: &Board, part: &[Point], pinned: &PointSet, places: &mut [Place]) {
    settle(board, part, &pivots(board, part), pinned, places);
}

/// The part's first point, then again and again the point farthest from those chosen.
fn pivots(board: &Board, part: &[Point]) -> Vec<Pivot> {
    let mut to_chosen = vec![u16::MAX; part.len()];
    let choose = |_| {
        let (index, _) = to_chosen.iter().enumerate().min_by_key(|(_, steps)| Reverse(**steps))?;
        let nearest = nearest_sources(board, &PointSet::of(part[index]));
        let steps = part.iter().map(|point| nearest[point.index()].map_or(0, |(_, steps)| steps));
        to_chosen.iter_mut().zip(steps.clone()).for_each(|(old, new)| *old = new.min(*old));
        Some(Pivot { point: part[index], steps: steps.map(f32::from).collect() })
    };
    (0..part.len().min(MOST_SPRINGS / board.len())).filter_map(choose).collect()
}

fn dot(a: &[f32], b: &[f32]) -> f32 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn add_multiple(sum: &mut [f32], factor: f32, vector: &[f32]) {
    sum.iter_mut().zip(vector).for_each(|(sum, term)| *sum += factor * term);
}

/// Each point's coordinates along the two directions in which the graph is longest.
fn principal_axes(pivots: &[Pivot]) -> [Vec<f32>; 2] {
    let count = pivots[0].steps.len();
    let centred_squares = |pivot: &Pivot| -> Vec<f32> {
        let mean = dot(&pivot.steps, &pivot.steps) / count as f32;
        pivot.steps.iter().map(|steps| (steps * steps - mean) / count as f32).collect()
    };
    let mut rows: Vec<Vec<f32>> = pivots.iter().map(centred_squares).collect();
    let mut mean_row = vec![0.0; count];
    rows.iter().for_each(|row| add_multiple(&mut mean_row, 1.0 / pivots.len() as f32, row));
    rows.iter_mut().for_each(|row| add_multiple(row, -1.0, &mean_row));
    [0, 1].map(|which| {
        let mut axis: Vec<f32> = (0..count).map(|n| sunflower(2 * n + which + 1).x).collect();
        let mut strength = 0.0;
        for _ in 0..POWER_ROUNDS {
            let mut next = vec![0.0; count];
            rows.iter().for_each(|row| add_multiple(&mut next, dot(row, &axis), row));
            strength = dot(&next, &next).sqrt();
            axis = next.iter().map(|term| term / strength.max(1e-12)).collect();
        }
        for row in &mut rows {
            let along = dot(row, &axis);
            add_multiple(row, -along, &axis);
        }
        axis.iter().map(|term| term * strength.sqrt().sqrt()).collect()
    })
}

/// Moves each point in turn to the average of where its neighbours and the pivots would have it.
fn settle(
    board: &Board,
    part: &[Point],
    pivots: &[Pivot],
    pinned: &PointSet,
    places: &mut [Place],
) {
    let points_a_pivot = part.len() as f32 / pivots.len() as f32;
    for _ in 0..RELAXING_ROUNDS {
        for (index, &point) in part.iter().enumerate().filter(|(_, p)| !pinned.contains(**p)) {
            let here = places[point.index()];
            let (mut pull, mut weights) = (Place::default(), 0.0);
            let mut spring = |other: Point, length: f32, weight: f32| {
                let there = places[other.index()];
                let stretch = length / here.distance(there).max(1e-6);
                pull = pull + (here - there) * (weight * (stretch - 1.0));
                weights += weight;
            };
            board.neighbours(point).iter().for_each(|next| spring(*next, 1.0, 1.0));
            for pivot in pivots.iter().filter(|pivot| pivot.steps[index] > 1.0) {
                let steps = pivot.steps[index];
                // A pivot speaks for the points round it, but for few of them from close by.
                spring(pivot.point, steps, points_a_pivot.min(steps) / (steps * steps));
            }
            // Overshooting settles in fewer rounds.
            places[point.index()] = here + pull * (1.5 / f32::max(weights, 1.0));
        }
    }
}

/// Turns a drawing whose edges mostly lie as a square or triangular lattice's do, to be level.
fn straighten(board: &Board, part: &[Point], places: &mut [Place]) {
    let edges = part.iter().flat_map(|a| board.neighbours(*a).iter().map(move |b| (a, b)));
    let bearings: Vec<f32> =
        edges.map(|(a, b)| (places[a.index()] - places[b.index()]).turns() - 0.25).collect();
    let tilt = [2.0, 4.0, 6.0].into_iter().find_map(|folds| {
        let folded: Vec<Place> = bearings.iter().map(|b| Place::polar(1.0, b * folds)).collect();
        let mean = Place::mean(&folded);
        (mean.radius() > 0.5).then(|| (mean.turns() - mean.turns().round()) / folds)
    });
    let Some(tilt) = tilt else { return };
    for point in part {
        let place = &mut places[point.index()];
        *place = Place::polar(place.radius(), place.turns() - tilt);
    }
}
