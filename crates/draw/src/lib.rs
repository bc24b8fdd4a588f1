//! Diagrams of a view, and their drawing as text. Knows no variant and no rule.

mod beside;
mod canvas;
mod ground;
mod key;
mod lattice;
mod listing;
mod look;
mod rows;
mod screen;
mod sketch;

pub use beside::{flowed, side_by_side};
pub use henka_scene::Diagram;
pub use screen::{boards, diagrams, rule, screen, screen_within};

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
    let look = look::Look::of(diagram, style);
    let (canvas, notes) = match diagram.grid() {
        Some(grid) => lattice::draw(&look, grid),
        None => rows::draw(&look)
            .or_else(|| sketch::draw(&look))
            .unwrap_or_else(|| listing::draw(&look)),
    };
    canvas.finish() + &key::write(&look, notes)
}

/// Text from a script or a file, without the codes that a terminal would obey. Lines are kept.
pub fn printable(text: &str) -> String {
    let safe = |letter: char| match letter {
        '\n' => Some(letter),
        '\t' => Some(' '),
        '\r' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => None,
        _ if letter.is_control() => Some(char::REPLACEMENT_CHARACTER),
        _ => Some(letter),
    };
    text.chars().filter_map(safe).collect()
}
