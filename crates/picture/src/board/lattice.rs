//! A square lattice, with its holes, its coordinates and what lies beyond its seams.

use std::ops::Range;
use std::sync::Arc;

use henka_board::{Board, Grid, Offset, Place, Point, Seam, column_name};
use henka_scene::Edges;

use super::{LINE, LINE_WIDTH, Plan, Surface};
use crate::canvas::{Canvas, Paint, Type};
use crate::path::{Path, Rect, Xy, xy};

/// How many lines of the far side are repeated beyond a seam.
const WRAPPED: i32 = 2;
const SEAM: &str = "#8a2b12";

struct Lattice<'a> {
    board: &'a Board,
    grid: &'a Grid,
    edges: &'a Edges,
    surface: Surface,
    /// Those that are drawn, which run past the board's own at a seam.
    columns: Range<i32>,
    rows: Range<i32>,
}

pub(super) fn plan(board: &Arc<Board>, grid: &Grid, edges: &Edges, surface: Surface) -> Plan {
    let drawn = |length: usize, seam| {
        let beyond = if seam == Seam::Open || surface == Surface::Paper { 0 } else { WRAPPED };
        -beyond..length as i32 + beyond
    };
    let [across, up] = grid.seams();
    let (columns, rows) = (drawn(grid.width(), across), drawn(grid.height(), up));
    let lattice = Lattice { board, grid, edges, surface, columns, rows };

    let bounds = lattice.lettered().grown(if surface == Surface::Paper { 0.6 } else { 0.92 });
    let mut canvas = Canvas::default();
    let holes = lattice.cells().filter(|cell| lattice.at(*cell).is_none());
    canvas.draw(
        holes.map(|cell| Path::rect(Rect::square(place(cell), 1.0))).collect(),
        surface.hole(),
    );
    lattice.lines(&mut canvas);
    lattice.stitches(&mut canvas);
    lattice.coordinates(&mut canvas);
    let spots: Vec<(Point, Xy)> =
        lattice.cells().filter_map(|cell| Some((lattice.at(cell)?, place(cell)))).collect();
    let dotted = edges.dotted(board);
    let dots = spots.iter().filter(|(point, _)| dotted.contains(*point));
    canvas.draw(dots.map(|(_, at)| Path::circle(*at, 0.1)).collect(), Paint::fill(LINE));
    let project = projection(board, grid);
    let (board, outline) = (board.clone(), Path::rounded_rect(bounds, 0.22));
    Plan {
        bounds,
        spots,
        board,
        project,
        outline,
        under_stones: canvas,
        over_stones: lattice.seams(),
    }
}

/// Takes a board's places to its cells, which may be at another scale.
fn projection(board: &Board, grid: &Grid) -> Box<dyn Fn(Place) -> Xy> {
    let cell = |(column, row): (usize, usize)| Place { x: column as f32, y: row as f32 };
    let (low, high) = Place::bounds(board.points().map(|point| board.place(point)));
    let (first, last) = Place::bounds(board.points().map(|point| cell(grid.coordinates(point))));
    let scale = Some(first.distance(last) / low.distance(high)).filter(|it| it.is_normal());
    Box::new(move |place| {
        let Place { x, y } = first + (place - low) * scale.unwrap_or(1.0);
        xy(x, -y)
    })
}

fn place(cell: Offset) -> Xy {
    xy(cell.x as f32, -cell.y as f32)
}

fn moved(cell: Offset, by: Offset) -> Offset {
    Offset::new(cell.x + by.x, cell.y + by.y)
}

/// The room that stones on these columns and rows take.
fn room(columns: &Range<i32>, rows: &Range<i32>) -> Rect {
    let corners = [(columns.start, rows.start), (columns.end - 1, rows.end - 1)];
    Rect::around(corners.map(|(x, y)| place(Offset::new(x, y)))).grown(0.5)
}

impl Lattice<'_> {
    fn field(&self) -> Rect {
        room(&self.columns, &self.rows)
    }

    /// What the coordinates go round: the field, and any stubs that stand out of it.
    fn lettered(&self) -> Rect {
        self.field().grown(if self.edges.stitches.is_empty() { 0.0 } else { 0.35 })
    }

    fn cells(&self) -> impl Iterator<Item = Offset> {
        self.rows.clone().flat_map(|y| self.columns.clone().map(move |x| Offset::new(x, y)))
    }

    fn cell_of(&self, point: Point) -> Offset {
        let (column, row) = self.grid.coordinates(point);
        Offset::new(column as i32, row as i32)
    }

    /// The point in a cell, however far across seams that is.
    fn at(&self, cell: Offset) -> Option<Point> {
        let anchor = self.board.all().first()?;
        self.grid.step(anchor, moved(cell, -self.cell_of(anchor)))
    }

    /// Each cell draws its half of each line, so the lines at a seam run on as stubs.
    fn lines(&self, canvas: &mut Canvas) {
        let (mut inner, mut rim) = (Vec::new(), Vec::new());
        for cell in self.cells() {
            let Some(point) = self.at(cell) else { continue };
            for step in Offset::STRAIGHT {
                let next = moved(cell, step);
                if !self.at(next).is_some_and(|next| self.edges.has_line(point, next)) {
                    continue;
                }
                let end = match self.columns.contains(&next.x) && self.rows.contains(&next.y) {
                    true if next < cell => continue,
                    true => place(next),
                    false => place(cell) + place(step) * 0.48,
                };
                let side = Offset::new(step.y, step.x);
                let beside = [side, -side].map(|side| [moved(cell, side), moved(next, side)]);
                let inside = beside.as_flattened().iter().all(|cell| self.at(*cell).is_some());
                if inside { &mut inner } else { &mut rim }.push(Path::line([place(cell), end]));
            }
        }
        canvas.draw(inner.into_iter().collect(), Paint::line(LINE, LINE_WIDTH));
        canvas.draw(rim.into_iter().collect(), Paint::line(LINE, LINE_WIDTH * 1.8));
    }

    /// The stitches. Long ones bow, to keep off the lines under them, or
    /// where there is a gap beside both ends, leave by stubs that name each other.
    fn stitches(&self, canvas: &mut Canvas) {
        let edge = |(a, b)| {
            let (from, to) = (place(self.cell_of(a)), place(self.cell_of(b)));
            let (middle, length) = ((from + to) * 0.5, (to - from).length());
            let bow = if length < 1.5 { 0.0 } else { (length * 0.25).min(1.3) };
            let aside = (to - from).unit().across() * bow;
            let inwards = aside.dot(self.field().centre() - middle).signum();
            Path::curve(from, middle + aside * inwards, to)
        };
        let (mut curves, mut taken) = (Vec::new(), Vec::new());
        for &(a, b) in &self.edges.stitches {
            match [(a, b), (b, a)].map(|(from, to)| self.way_out(from, to, &taken)) {
                [Some(from_a), Some(from_b)] => {
                    self.stub(canvas, a, from_a, b);
                    self.stub(canvas, b, from_b, a);
                    taken.extend([(a, from_a), (b, from_b)]);
                }
                _ => curves.push(edge((a, b))),
            }
        }
        canvas.draw(curves.into_iter().collect(), Paint::line(LINE, LINE_WIDTH));
    }

    /// The step into a free gap beside a point that leads most nearly to another, if that is far.
    fn way_out(&self, from: Point, to: Point, taken: &[(Point, Offset)]) -> Option<Offset> {
        let cell = self.cell_of(from);
        let way = place(self.cell_of(to)) - place(cell);
        let is_free = |step: &Offset| {
            self.at(moved(cell, *step)).is_none() && !taken.contains(&(from, *step))
        };
        let steps = Offset::STRAIGHT.into_iter().filter(is_free).filter(|_| way.length() > 1.5);
        steps.max_by(|a, b| way.dot(place(*a)).total_cmp(&way.dot(place(*b))))
    }

    fn stub(&self, canvas: &mut Canvas, from: Point, step: Offset, to: Point) {
        let (start, name) = (place(self.cell_of(from)), self.board.name(to));
        let end = start + place(step) * if step.x == 0 { 0.6 } else { 0.7 };
        canvas.draw(Path::line([start, end]), Paint::line(LINE, LINE_WIDTH));
        let tag = Path::rounded_rect(Rect::new(end - xy(0.24, 0.13), xy(0.48, 0.26)), 0.08);
        canvas.draw(tag, Paint::fill(self.surface.colour()).edged(LINE, 0.015));
        canvas.write(name, end, Type::new(0.2).coloured(LINE).centred().within(0.42, name));
    }

    fn coordinates(&self, canvas: &mut Canvas) {
        let (size, gap) = if self.surface == Surface::Paper { (0.24, 0.28) } else { (0.38, 0.42) };
        let style = Type::new(size).coloured(self.surface.lettering()).centred();
        let Rect { from, to } = self.lettered().grown(gap);
        for column in 0..self.grid.width() {
            for y in [from.y, to.y] {
                canvas.write(&column_name(column), xy(column as f32, y), style);
            }
        }
        for row in 0..self.grid.height() {
            for x in [from.x, to.x] {
                canvas.write(&(row + 1).to_string(), xy(x, -(row as f32)), style);
            }
        }
    }

    /// A veil over the repeated lines, and each seam with arrows. As in topology, two sides are
    /// glued so that their arrows agree.
    fn seams(&self) -> Canvas {
        let mut canvas = Canvas::default();
        let own = room(&(0..self.grid.width() as i32), &(0..self.grid.height() as i32));
        let [across, up] = self.grid.seams();
        if self.surface == Surface::Wood && [across, up] != [Seam::Open; 2] {
            let hollow = Path::polygon(own.corners().into_iter().rev());
            let veil = [Path::rect(self.field()), hollow].into_iter().collect();
            canvas.draw(veil, Paint::fill("#f3dfb6").faint(0.55));
        }
        let [top_left, top_right, bottom_right, bottom_left] = own.corners();
        let pairs = [
            (across, 1, [bottom_left, top_left], [bottom_right, top_right]),
            (up, 2, [bottom_left, bottom_right], [top_left, top_right]),
        ];
        for (seam, heads, near, [start, end]) in pairs {
            let far = match seam {
                Seam::Open => continue,
                Seam::Glued => [start, end],
                Seam::Twisted => [end, start],
            };
            for side in [near, far] {
                canvas.draw(Path::line(side), Paint::line(SEAM, 0.035).dashed(0.1, 0.1));
                canvas.draw(arrows(side, heads), Paint::fill(SEAM));
            }
        }
        canvas
    }
}

/// Arrowheads along a side, in the gaps between stones.
fn arrows([start, end]: [Xy; 2], heads: usize) -> Path {
    let (along, length) = ((end - start).unit(), (end - start).length());
    let gaps = [(length / 3.0).round(), length - (length / 3.0).round()];
    let head = |(gap, index): (f32, usize)| {
        let tip = start + along * (gap + 0.15 + 0.2 * (index as f32 - (heads - 1) as f32 / 2.0));
        let (back, wing) = (tip - along * 0.27, along.across() * 0.14);
        Path::polygon([tip, back + wing, back - wing])
    };
    gaps.into_iter().flat_map(|gap| (0..heads).map(move |index| (gap, index))).map(head).collect()
}
