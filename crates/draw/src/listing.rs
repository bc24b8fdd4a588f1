//! Any graph at all, as a line for each point: what is on it, its name and its neighbours.

use crate::canvas::{Canvas, width};
use crate::look::{self, Look};

const LINE_LENGTH: usize = 76;

pub fn draw(look: &Look) -> (Canvas, Vec<String>) {
    let (board, style) = (&*look.diagram.board, look.style);
    let suffix = |point| look.suffix(point).len();
    let mut canvas = Canvas::new(style);
    let indent =
        8 + board.points().map(|point| suffix(point) + width(board.name(point))).max().unwrap_or(0);
    let mut spots = Vec::new();
    let mut y = 0;
    for point in board.points() {
        spots.push((point, (1, y)));
        canvas.write((3 + suffix(point), y), board.name(point));
        if !board.neighbours(point).is_empty() {
            canvas.write((indent - 4, y), "--");
        }
        let mut x = indent;
        for &next in board.neighbours(point) {
            let length = 2 + suffix(next) + width(board.name(next));
            if x > indent && x + length > LINE_LENGTH {
                (x, y) = (indent, y + 1);
            }
            spots.push((next, (x, y)));
            canvas.write((x + 2 + suffix(next), y), board.name(next));
            x += length + 3;
        }
        y += 1;
    }
    look.draw_points(&mut canvas, &spots, |_| look::vacant(style));
    (canvas, Vec::new())
}
