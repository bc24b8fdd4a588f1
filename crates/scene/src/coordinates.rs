//! The letters and numbers round a board that is no square lattice.

use std::collections::BTreeMap;

use henka_board::{Board, Place};

use crate::Plot;

/// From the outermost points to the middle of a label.
const GAP: f32 = 1.0;

/// A part of some points' names, written once for all of them.
#[derive(Debug, Clone, PartialEq)]
#[allow(missing_docs)]
pub struct Coordinate {
    pub text: String,
    pub place: Place,
    /// The places of a faint line that leads the eye from it to its points.
    pub guide: Vec<Place>,
}

/// Columns and rows, or spokes and rings. A lattice has none, nor a board whose names follow no
/// such pattern.
pub fn coordinates(board: &Board) -> Vec<Coordinate> {
    let Some(plot) = Plot::all(board).find(|_| board.grid().is_none()) else { return Vec::new() };
    let (mut columns, mut rows) = (Lines::new(), Lines::new());
    for (point, &(column, row)) in &plot.cells {
        columns.entry(&plot.columns[column]).or_default().push(board.place(*point));
        rows.entry(&plot.rows[row]).or_default().push(board.place(*point));
    }
    match plot.centre {
        Some(centre) => round(centre, columns, rows),
        None => upright(board, columns, rows),
    }
}

/// The places of the points that share each label.
type Lines<'a> = BTreeMap<&'a str, Vec<Place>>;

fn upright(board: &Board, columns: Lines, rows: Lines) -> Vec<Coordinate> {
    let (low, high) = Place::bounds(board.points().map(|point| board.place(point)));
    let label = |text: &str, place: Place, nearest: Place| {
        let start = place + (nearest - place) * (0.4 / place.distance(nearest));
        Coordinate { text: text.to_owned(), place, guide: vec![start, nearest] }
    };
    let columns = columns.into_iter().flat_map(|(text, places)| {
        let (x, (bottom, top)) = (Place::mean(&places).x, Place::bounds(places));
        [(low.y - GAP, bottom.y), (high.y + GAP, top.y)]
            .map(|(y, nearest)| label(text, Place { x, y }, Place { x, y: nearest }))
    });
    let rows = rows.into_iter().flat_map(|(text, places)| {
        let (left, right) = Place::bounds(places);
        let y = (left.y + right.y) / 2.0;
        [(low.x - GAP, left.x), (high.x + GAP, right.x)]
            .map(|(x, nearest)| label(text, Place { x, y }, Place { x: nearest, y }))
    });
    columns.chain(rows).collect()
}

/// A spoke is labelled beyond its outer end, and a ring in the gap before its first point and in
/// the gap opposite.
fn round(centre: Place, spokes: Lines, rings: Lines) -> Vec<Coordinate> {
    let radius = |at: &Place| at.distance(centre);
    let rim = rings.values().flatten().map(radius).fold(0.0, f32::max);
    let count = spokes.len() as f32;
    let polar = move |radius, turns| centre + Place::polar(radius, turns);
    let spokes = spokes.into_iter().map(|(text, mut guide)| {
        guide.sort_by(|a, b| radius(a).total_cmp(&radius(b)));
        let turns = (guide[guide.len() - 1] - centre).turns();
        guide.push(polar(rim + GAP * 0.6, turns));
        Coordinate { text: text.to_owned(), place: polar(rim + GAP * 1.1, turns), guide }
    });
    let rings = rings.into_iter().flat_map(|(text, places)| {
        let (radius, gap) = (radius(&places[0]), -0.25 / count);
        let circle = (0..=60).map(|step| polar(radius, step as f32 / 60.0)).collect();
        [(gap, circle), (gap + 0.5, Vec::new())].map(|(turns, guide)| Coordinate {
            text: text.to_owned(),
            place: polar(radius, turns),
            guide,
        })
    });
    spokes.chain(rings).collect()
}
