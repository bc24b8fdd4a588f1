//! Diagrams of a position, and their drawing as text. Knows no variant and no rule.

mod beside;
mod canvas;
mod diagram;
mod key;
mod lattice;
mod listing;
mod look;

pub use beside::side_by_side;
pub use diagram::Diagram;

/// How a text drawing is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
    /// ASCII, but for the letters of names. `X` is black and `O` white.
    Plain,
    /// Round stones on wood, in ANSI colours that do not depend on the terminal's own.
    Coloured,
}

/// Draws a diagram as lines of text, each of which ends in a newline.
pub fn text(diagram: &Diagram, style: Style) -> String {
    let (canvas, notes) = match diagram.board.grid() {
        Some(grid) => lattice::draw(diagram, grid, style),
        None => listing::draw(diagram, style),
    };
    canvas.finish() + &key::write(diagram, style, notes)
}
