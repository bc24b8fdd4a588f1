//! A sheet of character cells.

use anstyle::Ansi256Color;
use unicode_width::UnicodeWidthChar;

use crate::Style;

/// A colour of the 256-colour cube, which a terminal's theme does not change.
pub type Ink = Ansi256Color;

const WOOD: Ink = Ansi256Color(179);
/// For the lines of the board.
pub const LINE: Ink = Ansi256Color(94);
/// For names and coordinates.
const LABEL: Ink = Ansi256Color(52);

/// Fills the second cell of a wide letter.
const COVERED: char = '\0';
const BLANK: (char, Ink) = (' ', LINE);

/// A column and a line, from the top left.
pub type Spot = (usize, usize);

/// Grows to hold whatever is put on it.
pub struct Canvas {
    style: Style,
    lines: Vec<Vec<(char, Ink)>>,
}

impl Canvas {
    pub fn new(style: Style) -> Self {
        Self { style, lines: Vec::new() }
    }

    pub fn put(&mut self, (x, y): Spot, letter: char, ink: Ink) {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        if line.len() <= x {
            line.resize(x + 1, BLANK);
        }
        line[x] = (letter, ink);
    }

    /// Writes a label, which takes up [`width`] cells.
    pub fn write(&mut self, (x, y): Spot, label: &str) {
        for (along, letter) in cells(label).enumerate() {
            self.put((x + along, y), letter, LABEL);
        }
    }

    /// Writes a label downwards, a letter to a line.
    pub fn write_down(&mut self, (x, y): Spot, label: &str) {
        for (down, letter) in label.chars().enumerate() {
            self.write((x, y + down), letter.encode_utf8(&mut [0; 4]));
        }
    }

    /// Draws a piece of an edge, given as the ASCII character nearest to it.
    pub fn stroke(&mut self, spot: Spot, stroke: char) {
        let letter = match (self.style, stroke) {
            (Style::Coloured, '-') => '─',
            (Style::Coloured, '|') => '│',
            (Style::Coloured, '/') => '╱',
            (Style::Coloured, '\\') => '╲',
            (Style::Coloured, '\'') => '‾',
            _ => stroke,
        };
        self.put(spot, letter, LINE);
    }

    pub fn finish(self) -> String {
        let width = self.lines.iter().map(Vec::len).max().unwrap_or(0);
        let line = |cells: &Vec<(char, Ink)>| match self.style {
            Style::Plain => {
                let letters = cells.iter().map(|cell| cell.0).filter(|letter| *letter != COVERED);
                letters.collect::<String>().trim_end().to_owned() + "\n"
            }
            Style::Coloured => {
                let padding = std::iter::repeat_n(BLANK, width + 1 - cells.len());
                on_wood([BLANK].into_iter().chain(cells.iter().copied()).chain(padding)) + "\n"
            }
        };
        self.lines.iter().map(line).collect()
    }
}

/// Letters in their inks on the colour of the board.
pub fn on_wood(cells: impl IntoIterator<Item = (char, Ink)>) -> String {
    let (mut text, mut current) = (WOOD.render_bg().to_string(), None);
    for (letter, ink) in cells.into_iter().filter(|(letter, _)| *letter != COVERED) {
        if letter != ' ' && current.replace(ink) != Some(ink) {
            text += &ink.render_fg().to_string();
        }
        text.push(letter);
    }
    text + &anstyle::Reset.render().to_string()
}

/// How many cells a label takes.
pub fn width(label: &str) -> usize {
    cells(label).count()
}

/// Letters of no width are left out: some of them reorder the rest of a line.
fn cells(label: &str) -> impl Iterator<Item = char> {
    label.chars().flat_map(|letter| [letter, COVERED].into_iter().take(letter.width().unwrap_or(0)))
}
