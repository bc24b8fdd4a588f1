//! Boards whose points lie in rows or rings, drawn with their edges and with coordinates.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{Board, Point};
use henka_scene::{Ends, Plot};

use crate::canvas::{Canvas, width};
use crate::key;
use crate::look::{self, Look};

/// No more than one edge in so many may be left to a note.
const EDGES_TO_A_NOTE: usize = 5;

/// A cell of the drawing. Points are on even cells, counted from the bottom left one.
type Cell = (isize, isize);

pub fn draw(look: &Look) -> Option<(Canvas, Vec<String>)> {
    let (board, style, edges) = (&*look.diagram.board, look.style, look.edges.all());
    let routed = Plot::all(board).map(|plot| (Wiring::of(board, &plot, &edges), plot));
    let (wiring, plot) = routed.min_by_key(|(wiring, _)| wiring.left_out.len())?;
    if wiring.left_out.len() * EDGES_TO_A_NOTE > edges.len() {
        return None;
    }
    let mut canvas = Canvas::new(style);
    let (left, bottom) = frame(&mut canvas, &plot);
    let spot = |(x, y): Cell| (left.wrapping_add_signed(x), bottom.wrapping_add_signed(-y));
    for (&(x, y), &stroke) in &wiring.strokes {
        canvas.stroke(spot((x, y)), stroke);
        if x + 1 == span(&plot) {
            canvas.stroke(spot((-1, y)), stroke);
        }
    }
    let spots: Vec<_> = board.points().map(|point| (point, spot(cell(&plot, point)))).collect();
    look.draw_in_columns(&mut canvas, &spots, |_| look::vacant(style));
    let notes = [
        plot.centre.map(|_| "~ left joins right: each row is a ring, the outermost on top".into()),
        plot.row_first.then(|| format!("Row first, then column: {}", board.name(spots[0].0))),
        key::edges("Also joined", board, &wiring.left_out),
    ];
    Some((canvas, notes.into_iter().flatten().collect()))
}

fn cell(plot: &Plot, point: Point) -> Cell {
    let (column, row) = plot.cells[&point];
    (2 * column as isize, 2 * row as isize)
}

/// How many cells it is once round a ring.
fn span(plot: &Plot) -> isize {
    2 * plot.columns.len() as isize
}

/// Writes the coordinates on all sides, and says where the bottom left cell goes.
fn frame(canvas: &mut Canvas, plot: &Plot) -> (usize, usize) {
    let margin = plot.rows.iter().map(|label| width(label)).max().unwrap_or(0);
    let header = plot.columns.iter().map(|label| label.chars().count()).max().unwrap_or(0);
    let (before, after) = if plot.centre.is_some() { (" ~", "~ ") } else { ("", "") };
    let (left, bottom) = (margin + before.len() + 2, header + 2 * (plot.rows.len() - 1));
    for (row, label) in plot.rows.iter().enumerate() {
        let y = bottom - 2 * row;
        canvas.write((margin - width(label), y), &format!("{label}{before}"));
        canvas.write((left + 2 * plot.columns.len() + 1, y), &format!("{after}{label}"));
    }
    for (column, label) in plot.columns.iter().enumerate() {
        canvas.write_down((left + 2 * column, header - label.chars().count()), label);
        canvas.write_down((left + 2 * column, bottom + 1), label);
    }
    (left, bottom)
}

/// The edges that run level, upright or aslant and meet nothing on the way, and the rest.
struct Wiring {
    strokes: BTreeMap<Cell, char>,
    left_out: Vec<(Point, Point)>,
}

impl Wiring {
    fn of(board: &Board, plot: &Plot, edges: &BTreeSet<Ends>) -> Self {
        let points: BTreeSet<Cell> = board.points().map(|point| cell(plot, point)).collect();
        let (mut strokes, mut left_out) = (BTreeMap::new(), Vec::new());
        for &(a, b) in edges {
            let is_free = |cell| !points.contains(&cell) && !strokes.contains_key(&cell);
            match route(plot, cell(plot, a), cell(plot, b)) {
                Some((stroke, cells)) if cells.clone().all(is_free) => {
                    strokes.extend(cells.map(|cell| (cell, stroke)));
                }
                _ => left_out.push((a, b)),
            }
        }
        Self { strokes, left_out }
    }
}

/// The stroke of an edge and the cells between its ends, the shorter way round a ring.
fn route(plot: &Plot, from: Cell, to: Cell) -> Option<(char, impl Iterator<Item = Cell> + Clone)> {
    let (mut right, up, span) = (to.0 - from.0, to.1 - from.1, span(plot));
    if plot.centre.is_some() && 2 * right.abs() > span {
        right -= span * right.signum();
    }
    let stroke = match (right, up) {
        (_, 0) => '-',
        (0, _) => '|',
        _ if right.abs() > 2 * up.abs() || up.abs() > 2 * right.abs() => return None,
        _ if right * up > 0 => '/',
        _ => '\\',
    };
    // An edge that is not level has one stroke to a line. A steep one keeps between its ends'
    // columns, which leaves room for its mirror image; any other spreads away from its middle.
    let steps = if up == 0 { right.abs() } else { up.abs() };
    let rounded = if up.abs() > right.abs() { f32::trunc } else { f32::round };
    let across = move |n: isize| rounded(right as f32 * (n as f32 / steps as f32 - 0.5)) as isize;
    let cell =
        move |n| ((from.0 + right / 2 + across(n)).rem_euclid(span), from.1 + n * up.signum());
    Some((stroke, (1..steps).map(cell)))
}
