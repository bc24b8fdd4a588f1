//! Diagrams of a position, and their drawing as text. Knows no variant and no rule.

mod beside;
mod canvas;
mod diagram;
mod key;
mod lattice;
mod listing;
mod look;
mod plot;
mod rows;
mod screen;
mod sketch;

pub use beside::side_by_side;
pub use diagram::Diagram;
pub use screen::{boards, diagrams, screen};

/// How a text drawing is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// ASCII, but for the letters of names. `X` is black and `O` white.
    Plain,
    /// Round stones on wood, in ANSI colours that do not depend on the terminal's own.
    Coloured,
}

/// Draws a diagram as lines of text, each of which ends in a newline.
///
/// The board alone decides the kind of drawing: a go board for a square lattice; rows with
/// coordinates where places and names line up; else a sketch with a name at each point; and a
/// list of each point's neighbours where no sketch would be legible.
pub fn text(diagram: &Diagram, style: Style) -> String {
    let (canvas, notes) = match diagram.board.grid() {
        Some(grid) => lattice::draw(diagram, grid, style),
        None => rows::draw(diagram, style)
            .or_else(|| sketch::draw(diagram, style))
            .unwrap_or_else(|| listing::draw(diagram, style)),
    };
    canvas.finish() + &key::write(diagram, style, notes)
}
