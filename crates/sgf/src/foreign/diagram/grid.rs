//! The drawing in a diagram, and where it lies on the board.

use henka_stones::Colour;
use henka_text::clipped;

use super::Line;
use crate::value::Size;
use crate::{SgfError, Spot};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol {
    Stone(Colour),
    Empty,
    /// An empty point with a label.
    Letter(char),
    /// A move.
    Number(usize),
    /// No point at all.
    Gap,
}

impl Symbol {
    fn read(symbol: char) -> Option<Self> {
        Some(match symbol {
            // A stone is plain, or has a circle, a square, a triangle or a cross.
            'X' | 'B' | '#' | 'Y' | 'Z' => Self::Stone(Colour::Black),
            'O' | 'W' | '@' | 'Q' | 'P' => Self::Stone(Colour::White),
            '.' | ',' | 'C' | 'S' | 'T' | 'M' | '*' | '?' => Self::Empty,
            '_' => Self::Gap,
            'a'..='z' => Self::Letter(symbol),
            _ => Self::Number(symbol.to_digit(10)? as usize),
        })
    }
}

pub struct Grid {
    pub size: Size,
    /// Each symbol with its place on the board and its line.
    pub points: Vec<(Spot, Symbol, usize)>,
    /// Whether it is a part of the board that no edge holds in place.
    pub is_adrift: bool,
}

/// How far a drawing reaches along one axis, and whether it shows the edge at either end.
#[derive(Clone, Copy)]
struct Extent {
    length: usize,
    edges: [bool; 2],
}

impl Extent {
    fn whole(self) -> Option<usize> {
        (self.edges == [true; 2]).then_some(self.length)
    }

    /// How many of a board's lines come before the drawing.
    fn offset(self, side: usize) -> usize {
        match self.edges {
            [true, _] => 0,
            [false, true] => side - self.length,
            [false, false] => (side - self.length) / 2,
        }
    }

    fn is_adrift(self, side: usize) -> bool {
        self.edges == [false; 2] && self.length < side
    }
}

fn is_edge(line: &str) -> bool {
    line.contains(['-', '+']) && line.chars().all(|c| "-+|".contains(c) || c.is_whitespace())
}

/// Whether a line is an edge or a row, and so no heading. A title's words are longer than symbols.
pub fn is_drawing(line: &str) -> bool {
    let is_symbol = |word: &str| word.parse().ok().and_then(Symbol::read).is_some();
    is_edge(line)
        || line.trim_start().starts_with('|')
        || line.contains('.') && line.split_whitespace().all(|word| word == "|" || is_symbol(word))
}

struct Row {
    symbols: Vec<Symbol>,
    edges: [bool; 2],
    line: usize,
}

impl Row {
    fn read((text, line): Line) -> Result<Self, SgfError> {
        let text = text.trim();
        let edges = [text.starts_with('|'), text.ends_with('|')];
        let words: Vec<&str> = text.trim_matches('|').split_whitespace().collect();
        let mut symbols = Vec::new();
        for word in &words {
            // Some programs number more than ten moves, in rows that have spaces.
            if let (Ok(number @ 10..1000), 2..) = (word.parse(), words.len()) {
                symbols.push(Symbol::Number(number));
                continue;
            }
            for letter in word.chars() {
                let unknown = || SgfError::Symbol { line, found: clipped(&letter.to_string()) };
                symbols.push(Symbol::read(letter).ok_or_else(unknown)?);
            }
        }
        Ok(Self { symbols, edges, line })
    }
}

impl Grid {
    /// `side` is the size that the heading gives, which is on line `line`.
    pub fn read(lines: &[Line], side: Option<usize>, line: usize) -> Result<Self, SgfError> {
        // Links are in square brackets, and arrows in braces.
        let is_drawn = |(text, _): &&Line| !text.is_empty() && !text.trim().starts_with(['[', '{']);
        let mut lines: Vec<Line> = lines.iter().filter(is_drawn).copied().collect();
        let has_bottom = lines.pop_if(|(text, _)| is_edge(text)).is_some();
        let has_top = lines.first().is_some_and(|(text, _)| is_edge(text));
        let rows = lines.into_iter().skip(has_top.into()).map(Row::read);
        let rows = rows.collect::<Result<Vec<_>, _>>()?;
        let first = rows.first().filter(|it| !it.symbols.is_empty());
        let first = first.ok_or(SgfError::NoRows { line })?;
        let longest = rows.iter().map(|row| row.symbols.len()).max().unwrap_or_default();
        let across = Extent { length: longest, edges: first.edges };
        let down = Extent { length: rows.len(), edges: [has_top, has_bottom] };
        // Only rows that start at the left edge and end in the open may stop short.
        let is_ragged = |row: &&Row| row.symbols.len() != first.symbols.len();
        if let Some(row) = rows.iter().find(is_ragged).filter(|_| first.edges != [true, false]) {
            let (found, expected) = (row.symbols.len(), first.symbols.len());
            return Err(SgfError::Ragged { line: row.line, found, expected });
        }

        let usual = Size::USUAL.width.max(across.length).max(down.length);
        let side = side.or(across.whole()).or(down.whole()).unwrap_or(usual);
        let [width, height] = [across, down].map(|it| it.whole().unwrap_or(side.max(it.length)));
        let size = Size::new(width, height)
            .ok_or_else(|| SgfError::Size { line, found: format!("{width}x{height}") })?;
        let (left, top) = (across.offset(width), down.offset(height));
        let points = rows.iter().zip(top..).flat_map(|(row, y)| {
            let columns = row.symbols.iter().zip(left..);
            columns.map(move |(symbol, x)| ((x, height - 1 - y), *symbol, row.line))
        });
        let is_adrift = across.is_adrift(width) || down.is_adrift(height);
        Ok(Self { size, points: points.collect(), is_adrift })
    }
}
