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
const BLANK: Cell = Cell { letter: ' ', ink: LINE, ground: WOOD };

#[derive(Clone, Copy)]
struct Cell {
    letter: char,
    ink: Ink,
    ground: Ink,
}

/// A column and a line, from the top left.
pub type Spot = (usize, usize);

/// Grows to hold whatever is put on it.
pub struct Canvas {
    style: Style,
    lines: Vec<Vec<Cell>>,
}

impl Canvas {
    pub fn new(style: Style) -> Self {
        Self { style, lines: Vec::new() }
    }

    fn cell(&mut self, (x, y): Spot) -> &mut Cell {
        if self.lines.len() <= y {
            self.lines.resize(y + 1, Vec::new());
        }
        let line = &mut self.lines[y];
        if line.len() <= x {
            line.resize(x + 1, BLANK);
        }
        &mut line[x]
    }

    pub fn put(&mut self, spot: Spot, letter: char, ink: Ink) {
        let cell = self.cell(spot);
        (cell.letter, cell.ink) = (letter, ink);
    }

    /// Gives a cell another colour than the board's.
    pub fn stain(&mut self, spot: Spot, ground: Option<Ink>) {
        if let Some(ground) = ground {
            self.cell(spot).ground = ground;
        }
    }

    /// Puts more columns before this one, through which level strokes run on.
    pub fn widen(&mut self, x: usize, more: usize) {
        for line in self.lines.iter_mut().filter(|line| line.len() > x) {
            let filler = if "-─".contains(line[x].letter) { line[x] } else { BLANK };
            let x = x + usize::from(line[x].letter == COVERED);
            line.splice(x..x, std::iter::repeat_n(filler, more));
        }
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
        let line = |cells: &Vec<Cell>| match self.style {
            Style::Plain => {
                let letters =
                    cells.iter().map(|cell| cell.letter).filter(|letter| *letter != COVERED);
                letters.collect::<String>().trim_end().to_owned() + "\n"
            }
            Style::Coloured => {
                let padding = std::iter::repeat_n(BLANK, width + 1 - cells.len());
                coloured([BLANK].into_iter().chain(cells.iter().copied()).chain(padding)) + "\n"
            }
        };
        self.lines.iter().map(line).collect()
    }
}

/// A letter in its ink on the colour of the board.
pub fn on_wood((letter, ink): (char, Ink)) -> String {
    coloured([Cell { letter, ink, ..BLANK }])
}

/// Some letters on another colour.
pub fn on_ground(ground: Ink, text: &str) -> String {
    coloured(text.chars().map(|letter| Cell { letter, ground, ..BLANK }))
}

fn coloured(cells: impl IntoIterator<Item = Cell>) -> String {
    let (mut text, mut ink, mut ground) = (String::new(), None, None);
    for cell in cells.into_iter().filter(|cell| cell.letter != COVERED) {
        if ground.replace(cell.ground) != Some(cell.ground) {
            text += &cell.ground.render_bg().to_string();
        }
        if cell.letter != ' ' && ink.replace(cell.ink) != Some(cell.ink) {
            text += &cell.ink.render_fg().to_string();
        }
        text.push(cell.letter);
    }
    text + &anstyle::Reset.render().to_string()
}

/// How many cells a label takes.
pub fn width(label: &str) -> usize {
    cells(label).count()
}

/// A label's letters, one to a cell. Letters of no width are left out: some of them reorder the rest of a line.
pub fn cells(label: &str) -> impl Iterator<Item = char> {
    label.chars().flat_map(|letter| [letter, COVERED].into_iter().take(letter.width().unwrap_or(0)))
}
