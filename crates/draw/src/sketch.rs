//! Any graph that is small and tidy enough, drawn from its places with a name at each point.

use std::collections::BTreeMap;

use henka_board::{Board, Place, Point, levels};
use henka_scene::{Ends, LEVEL};

use crate::canvas::{Canvas, Spot, width};
use crate::key;
use crate::look::{self, Look};

/// The most columns and lines that a sketch may take.
const LARGEST: Spot = (130, 120);
/// Columns past these wrap on many terminals.
const COMFORTABLE_WIDTH: usize = 76;
/// The scales to try, as columns to a unit of length. A line is as tall as two columns are wide.
const SCALES: [u8; 13] = [3, 4, 5, 6, 7, 8, 10, 12, 14, 16, 20, 26, 32];
/// No more than one edge in so many may be left to a note.
const EDGES_TO_A_NOTE: usize = 4;

pub fn draw(look: &Look) -> Option<(Canvas, Vec<String>)> {
    let (board, style) = (&*look.diagram.board, look.style);
    let places = levelled(board);
    let sketches = SCALES.into_iter().filter_map(|scale| Sketch::new(look, &places, scale.into()));
    let sketch = sketches.min_by_key(Sketch::cost)?;
    let (left, top) = sketch.corner();
    let moved = |(x, y): Spot| (x - left, y - top);
    let mut canvas = Canvas::new(style);
    sketch.strokes.iter().for_each(|(spot, stroke)| canvas.stroke(moved(*spot), *stroke));
    for (point, spot) in board.points().zip(&sketch.labels) {
        canvas.write(moved(*spot), board.name(point));
    }
    let spots: Vec<_> = sketch.spots.iter().map(|(point, spot)| (*point, moved(*spot))).collect();
    look.draw_points(&mut canvas, &spots, |_| look::vacant(style));
    Some((canvas, key::edges("Also joined", board, &sketch.left_out).into_iter().collect()))
}

/// The board's places, with those that are nearly level made so: rounding would jag their edges.
fn levelled(board: &Board) -> Vec<Place> {
    let level = |axis: fn(Place) -> f32| {
        let values: Vec<f32> = board.points().map(|point| axis(board.place(point))).collect();
        let ranks = levels(&values, LEVEL);
        let mut ranges = vec![(f32::MAX, f32::MIN); values.len()];
        for (value, rank) in values.iter().zip(&ranks) {
            ranges[*rank] = (value.min(ranges[*rank].0), value.max(ranges[*rank].1));
        }
        values.into_iter().zip(ranks).map(move |(value, rank)| match ranges[rank] {
            (low, high) if high - low < 3.0 * LEVEL => (low + high) / 2.0,
            _ => value,
        })
    };
    level(|at| at.x).zip(level(|at| at.y)).map(|(x, y)| Place { x, y }).collect()
}

/// A drawing at one scale.
#[derive(Default)]
struct Sketch {
    spots: BTreeMap<Point, Spot>,
    /// The points that keep each cell clear of other points' edges and names.
    reserved: BTreeMap<Spot, Vec<Point>>,
    strokes: BTreeMap<Spot, char>,
    /// Where each point's name starts.
    labels: Vec<Spot>,
    left_out: Vec<(Point, Point)>,
    /// How many cells of edges lie under another edge or a name.
    hidden: usize,
    /// How many names touch an edge or are pushed to an unusual side of their point.
    awkward: usize,
}

impl Sketch {
    /// The drawing at a scale, if it is legible.
    fn new(look: &Look, places: &[Place], scale: f32) -> Option<Self> {
        let board = &*look.diagram.board;
        let (low, high) = Place::bounds(places.iter().copied());
        let size = (high - low) * scale;
        if size.x > LARGEST.0 as f32 || size.y > 2.0 * LARGEST.1 as f32 {
            return None;
        }
        let margin = 4 + board.points().map(|point| width(board.name(point))).max()?;
        let spot = |at: &Place| {
            let (x, y) = ((at.x - low.x) * scale, (high.y - at.y) * scale / 2.0);
            (margin + x.round() as usize, 1 + y.round() as usize)
        };
        let mut sketch = Self {
            spots: board.points().zip(places.iter().map(spot)).collect(),
            ..Self::default()
        };
        sketch.reserve(look)?;
        sketch.draw_edges(look.edges.all().into_iter().collect())?;
        for point in board.points() {
            sketch.label(point, width(board.name(point)), look.suffix(point).len())?;
        }
        (sketch.hidden <= board.len()).then_some(sketch)
    }

    fn reserve(&mut self, look: &Look) -> Option<()> {
        for (&point, &(x, y)) in &self.spots {
            let end = x + look.suffix(point).len();
            if (x..=end).any(|x| self.reserved.contains_key(&(x, y))) {
                return None;
            }
            let around = (x - 1..=end + 1).flat_map(|x| (y - 1..=y + 1).map(move |y| (x, y)));
            around.for_each(|spot| self.reserved.entry(spot).or_default().push(point));
        }
        Some(())
    }

    /// Whether no point but these has reserved a cell.
    fn is_open(&self, spot: Spot, to: &[Point]) -> bool {
        self.reserved.get(&spot).into_iter().flatten().all(|point| to.contains(point))
    }

    /// Draws the edges, shortest first, but for those that would seem to lead somewhere else.
    fn draw_edges(&mut self, mut edges: Vec<Ends>) -> Option<()> {
        edges.sort_by_key(|(a, b)| {
            let (from, to) = (self.spots[a], self.spots[b]);
            from.0.abs_diff(to.0).pow(2) + (2 * from.1.abs_diff(to.1)).pow(2)
        });
        for &(a, b) in &edges {
            let line = line(self.spots[&a], self.spots[&b]);
            let shared = line.iter().filter(|(spot, _)| self.strokes.contains_key(spot)).count();
            if 3 * shared >= line.len() || !line.iter().all(|(at, _)| self.is_open(*at, &[a, b])) {
                self.left_out.push((a, b));
            } else {
                self.hidden += shared;
                for (spot, stroke) in line {
                    self.strokes.entry(spot).or_insert(stroke);
                }
            }
            if self.left_out.len() * EDGES_TO_A_NOTE > edges.len() {
                return None;
            }
        }
        self.left_out.sort_unstable();
        Some(())
    }

    /// Puts a name next to its point where it hides least, and clear of every other point.
    fn label(&mut self, point: Point, width: usize, suffix: usize) -> Option<()> {
        let (x, y) = self.spots[&point];
        let level = [(x + 2 + suffix, y), (x - 1 - width, y)];
        let starts = [x + 1, x - width / 2, x - width, x + 2, x - 1 - width];
        let choices =
            level.into_iter().chain(starts.into_iter().flat_map(|x| [(x, y - 1), (x, y + 1)]));
        let cells = |(x, y): Spot| (x..x + width).map(move |x| (x, y));
        let is_clear = |&(x, y): &Spot| (x - 1..=x + width).all(|x| self.is_open((x, y), &[point]));
        let hides = |start| cells(start).filter(|spot| self.strokes.contains_key(spot)).count();
        let touches = |(x, y): Spot| {
            let beside = [x - 1, x + width].into_iter().filter_map(|x| self.strokes.get(&(x, y)));
            beside.filter(|stroke| **stroke != '|').count()
        };
        let choices = choices.enumerate().filter(|(_, start)| is_clear(start));
        let (rank, start) = choices.min_by_key(|(_, start)| (hides(*start), touches(*start)))?;
        // An edge may be a single stroke, and so must not lose the one next to a point.
        if cells(start).any(|spot| self.strokes.contains_key(&spot) && spot.1 != y) {
            return None;
        }
        self.hidden += hides(start);
        self.awkward += usize::from(rank > 3) + touches(start);
        cells(start).for_each(|spot| self.reserved.entry(spot).or_default().push(point));
        self.labels.push(start);
        Some(())
    }

    /// The top left of all that is drawn, with room for a bracket.
    fn corner(&self) -> Spot {
        let brackets = self.spots.values().map(|(x, y)| (x - 1, *y));
        let all = brackets.chain(self.labels.iter().copied());
        all.reduce(|a, b| (a.0.min(b.0), a.1.min(b.1))).unwrap_or_default()
    }

    /// Weighs what is missing from the drawing against the room that it takes.
    fn cost(&self) -> usize {
        let (left, top) = self.corner();
        let (right, bottom) =
            self.reserved.keys().fold((0, 0), |a, b| (b.0.max(a.0), b.1.max(a.1)));
        let overhang = (right - left).saturating_sub(COMFORTABLE_WIDTH);
        let flaws = 40 * self.left_out.len() + 4 * self.hidden + 2 * self.awkward;
        flaws + (right - left) / 2 + (bottom - top) + overhang
    }
}

/// The strokes between two spots: one to a line where it is steep, and else one to a column.
fn line(from: Spot, to: Spot) -> Vec<(Spot, char)> {
    let (right, down) = (to.0 as f32 - from.0 as f32, to.1 as f32 - from.1 as f32);
    let steep = right.abs() <= 2.0 * down.abs();
    let steps = if steep { down.abs() } else { right.abs() };
    let stroke = |step: usize| {
        let part = step as f32 / steps;
        let (x, y) = (from.0 as f32 + right * part, from.1 as f32 + down * part);
        let stroke = match y - y.round() {
            _ if 3.0 * right.abs() < down.abs() => '|',
            _ if steep && right * down < 0.0 => '/',
            _ if steep => '\\',
            ..-0.2 => '\'',
            0.2.. => '_',
            _ => '-',
        };
        ((x.round() as usize, y.round() as usize), stroke)
    };
    (1..steps as usize).map(stroke).collect()
}
