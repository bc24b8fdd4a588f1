//! One board with all that is on it, in units of the room that a stone takes.

mod figures;
mod graph;
mod lattice;
mod marks;
mod names;
mod stone;
mod surface;

use std::sync::Arc;

use henka_board::{Board, Place, Point, Shape};
use henka_scene::{Diagram, Edges};
use henka_stones::Colour;

pub use graph::nearest_pair;
pub use marks::Key;
pub use surface::Surface;

use crate::backdrop::Backdrop;
use crate::canvas::{Canvas, Paint};
use crate::column::Block;
use crate::path::{ORIGIN, Path, Rect, Xy, xy};

const LINE: &str = "#2a1f10";
const PALE: &str = "#fff4dc";
const LINE_WIDTH: f32 = 0.034;

/// A board without its stones.
struct Plan {
    bounds: Rect,
    /// Where points are drawn. Those near a seam are drawn again beyond it.
    spots: Vec<(Point, Xy)>,
    board: Arc<Board>,
    /// Where a place of the board is drawn.
    project: Box<dyn Fn(Place) -> Xy>,
    /// The outline of the slab.
    outline: Path,
    under_stones: Canvas,
    over_stones: Canvas,
}

impl Plan {
    fn home(&self, point: Point) -> Xy {
        (self.project)(self.board.place(point))
    }

    /// The slab, or in its place the diagram's picture, paled so that lines show on it.
    fn bottom(&self, diagram: &Diagram, surface: Surface) -> Canvas {
        let Some(backdrop) = &diagram.backdrop else {
            return surface.slab(self.outline.clone(), self.bounds);
        };
        let (top_left, bottom_right) = backdrop.corners(&self.board);
        let frame = Rect { from: (self.project)(top_left), to: (self.project)(bottom_right) };
        let mut canvas = Canvas::default();
        canvas.backdrops.push(Backdrop {
            image: backdrop.image.clone(),
            frame,
            window: self.bounds,
        });
        canvas.draw(Path::rect(self.bounds), Paint::fill(PALE).faint(0.35));
        canvas.draw(Path::rect(self.bounds), Paint::line(LINE, LINE_WIDTH));
        canvas
    }
}

pub fn draw(diagram: &Diagram, key: &Key, surface: Surface) -> Block {
    draw_with(diagram, key, surface, |_, _, _| {})
}

/// A board on which `overlay` also draws, at each place where a point is shown.
pub fn draw_with(
    diagram: &Diagram,
    key: &Key,
    surface: Surface,
    overlay: impl Fn(&mut Canvas, Point, Xy),
) -> Block {
    let edges = Edges::of(&diagram.board);
    let mut plan = match diagram.grid() {
        Some(grid) => lattice::plan(&diagram.board, grid, &edges, surface),
        None => graph::plan(diagram, &edges, surface),
    };
    let mut canvas = plan.bottom(diagram, surface);
    plan.zones(&mut canvas, diagram);
    canvas.place(std::mem::take(&mut plan.under_stones), ORIGIN, 1.0);
    plan.bridges(&mut canvas, &edges.bridges);
    draw_stones(&mut canvas, diagram, &plan.spots);
    plan.fog(&mut canvas, diagram);
    diagram.lines.iter().for_each(|line| plan.line(&mut canvas, line));
    for &(point, at) in &plan.spots {
        key.annotate(&mut canvas, diagram, point, at);
        overlay(&mut canvas, point, at);
    }
    diagram.tags().iter().for_each(|(text, points)| plan.tag(&mut canvas, text, points));
    canvas.place(plan.over_stones, ORIGIN, 1.0);
    framed(canvas, plan.bounds)
}

fn draw_stones(canvas: &mut Canvas, diagram: &Diagram, spots: &[(Point, Xy)]) {
    let stones = spots.iter().filter_map(|(p, at)| Some((*p, *at, *diagram.stones.get(p)?)));
    let (dead, alive): (Vec<_>, Vec<_>) = stones.partition(|(p, ..)| diagram.dead.contains(*p));
    let draw = |canvas: &mut Canvas, stones: Vec<(Point, Xy, Colour)>| {
        for (point, at, colour) in stones {
            stone::draw(canvas, at, colour);
            stone::further(canvas, at, diagram.further.get(&point).copied().unwrap_or_default());
        }
    };
    stone::shadows(canvas, alive.iter().map(|(_, at, _)| *at));
    draw(canvas, alive);
    let mut ghosts = Canvas::default();
    draw(&mut ghosts, dead);
    canvas.place_faintly(ghosts, 0.5);
}

/// A shape, as black stones on a scrap of board.
pub fn shape(shape: &Shape) -> Block {
    let (width, height) = shape.extent();
    let points = Rect::new(ORIGIN, xy(width as f32 - 1.0, height as f32 - 1.0));
    let (bounds, Rect { from, to }) = (points.grown(0.85), points.grown(0.62));
    let mut canvas = Surface::Wood.slab(Path::rounded_rect(bounds, 0.18), bounds);
    let columns = (0..width).map(|x| Path::line([xy(x as f32, from.y), xy(x as f32, to.y)]));
    let rows = (0..height).map(|y| Path::line([xy(from.x, y as f32), xy(to.x, y as f32)]));
    canvas.draw(columns.chain(rows).collect(), Paint::line(LINE, LINE_WIDTH));
    let places = shape.cells().iter().map(|cell| xy(cell.x as f32, points.to.y - cell.y as f32));
    stone::shadows(&mut canvas, places.clone());
    places.for_each(|at| stone::draw(&mut canvas, at, Colour::Black));
    framed(canvas, bounds)
}

fn framed(canvas: Canvas, bounds: Rect) -> Block {
    // The slab's edge is drawn on its outline, so half of it lies outside.
    let bounds = bounds.grown(0.03);
    let mut block = Block::blank(bounds.size());
    block.canvas.place(canvas, ORIGIN - bounds.from, 1.0);
    block
}
