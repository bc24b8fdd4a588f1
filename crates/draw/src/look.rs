//! How one point looks, on a board of any kind.

use anstyle::Ansi256Color;
use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour};

use crate::canvas::{Canvas, Ink, LINE, Spot};
use crate::{Diagram, Style};

const LETTERS: ByColour<char> = ByColour(['X', 'O', 'R', 'B', 'G', 'Y', '#', '?']);
const INKS: ByColour<u8> = ByColour([16, 231, 160, 20, 28, 226, 240, 54]);
const LAST_INK: Ink = Ansi256Color(124);
const MARK_INK: Ink = Ansi256Color(163);

/// A character and its colour.
pub type Glyph = (char, Ink);

fn ink(colour: Colour) -> Ink {
    Ansi256Color(INKS[colour])
}

pub fn stone(colour: Colour, style: Style) -> Glyph {
    match style {
        Style::Coloured if colour.plays() => ('●', ink(colour)),
        Style::Coloured if colour == Colour::Neutral => ('■', ink(colour)),
        _ => (LETTERS[colour], ink(colour)),
    }
}

pub fn territory(colour: Colour, style: Style) -> Glyph {
    match style {
        _ if !colour.plays() => ('-', ink(colour)),
        Style::Plain => (LETTERS[colour].to_ascii_lowercase(), ink(colour)),
        Style::Coloured => ('▪', ink(colour)),
    }
}

/// An empty point that is nobody's, on a board whose lines do not cross at right angles.
pub fn vacant(style: Style) -> Glyph {
    (if style == Style::Plain { '.' } else { '∘' }, LINE)
}

/// What is on a point, if anything.
fn content(diagram: &Diagram, point: Point, style: Style) -> Option<Glyph> {
    match diagram.stones.get(&point) {
        Some(&dead) if style == Style::Coloured && diagram.dead.contains(point) => {
            Some(('×', ink(dead)))
        }
        Some(&colour) => Some(stone(colour, style)),
        None => diagram.territory.get(&point).map(|owner| territory(*owner, style)),
    }
}

/// Draws points at their spots, with their brackets in the cells on either side.
pub fn draw_points(
    canvas: &mut Canvas,
    (diagram, style): (&Diagram, Style),
    spots: &[(Point, Spot)],
    empty: impl Fn(Point) -> Glyph,
) {
    for &(point, spot) in spots {
        let (letter, ink) = content(diagram, point, style).unwrap_or_else(|| empty(point));
        canvas.put(spot, letter, ink);
    }
    let mut bracket = |points: &PointSet, [open, close]: [char; 2], ink: &dyn Fn(Point) -> Ink| {
        let mut chosen: Vec<_> = spots.iter().filter(|(p, _)| points.contains(*p)).collect();
        chosen.sort_by_key(|(_, (x, y))| (*y, *x));
        // Points with one cell between them share a pair of brackets.
        for run in chosen.chunk_by(|(_, a), (_, b)| (a.0 + 2, a.1) == *b) {
            let (&(first, (left, y)), &(last, (right, _))) = (run[0], run[run.len() - 1]);
            canvas.put((left - 1, y), open, ink(first));
            canvas.put((right + 1, y), close, ink(last));
        }
    };
    let mark_ink = |point| Colour::named(&diagram.marks[&point]).map_or(MARK_INK, ink);
    bracket(&diagram.last, ['(', ')'], &|_| LAST_INK);
    bracket(&diagram.marks.keys().copied().collect(), ['<', '>'], &mark_ink);
    if style == Style::Plain {
        bracket(&diagram.dead, ['[', ']'], &|_| LINE);
    }
}
