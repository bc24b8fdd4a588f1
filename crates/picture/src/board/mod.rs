//! One board with all that is on it, in units of the room that a stone takes.

mod graph;
mod lattice;
mod marks;
mod names;
mod stone;
mod surface;

use henka_board::{Point, Shape};
use henka_draw::Diagram;
use henka_stones::Colour;

pub use graph::nearest_pair;
pub use marks::Key;
pub use surface::Surface;

use crate::canvas::{Canvas, Paint};
use crate::column::Block;
use crate::path::{ORIGIN, Path, Rect, Xy, xy};

const LINE: &str = "#2a1f10";
const LINE_WIDTH: f32 = 0.034;

/// A board without its stones.
struct Plan {
    bounds: Rect,
    /// Where points are drawn. Those near a seam are drawn again beyond it.
    spots: Vec<(Point, Xy)>,
    under_stones: Canvas,
    over_stones: Canvas,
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
    let Plan { bounds, spots, under_stones: mut canvas, over_stones } = match diagram.board.grid() {
        Some(grid) => lattice::plan(&diagram.board, grid, surface),
        None => graph::plan(diagram, surface),
    };
    let stones = spots.iter().filter_map(|(p, at)| Some((*p, *at, *diagram.stones.get(p)?)));
    let (dead, alive): (Vec<_>, Vec<_>) = stones.partition(|(p, ..)| diagram.dead.contains(*p));
    stone::shadows(&mut canvas, alive.iter().map(|(_, at, _)| *at));
    for (_, at, colour) in alive {
        stone::draw(&mut canvas, at, colour);
    }
    let mut ghosts = Canvas::default();
    for (_, at, colour) in dead {
        stone::draw(&mut ghosts, at, colour);
    }
    canvas.place_faintly(ghosts, 0.5);
    for (point, at) in spots {
        key.annotate(&mut canvas, diagram, point, at);
        overlay(&mut canvas, point, at);
    }
    canvas.place(over_stones, ORIGIN, 1.0);
    framed(canvas, bounds)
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
