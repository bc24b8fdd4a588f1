//! How one point looks, on a board of any kind.

use std::collections::{BTreeMap, BTreeSet};

use anstyle::Ansi256Color;
use henka_board::{Point, PointSet};
use henka_scene::{Diagram, Edges, Sign, fits_a_point};
use henka_stones::{ByColour, Colour};

use crate::Style;
use crate::canvas::{Canvas, Ink, LINE, Spot, cells};
use crate::ground::{self, Ground};

const LETTERS: ByColour<char> = ByColour(['X', 'O', 'R', 'B', 'G', 'Y', '#', '?']);
const INKS: ByColour<u8> = ByColour([16, 231, 160, 20, 28, 226, 240, 54]);
const LAST_INK: Ink = Ansi256Color(124);
const MARK_INK: Ink = Ansi256Color(163);
const TEXT_INK: Ink = Ansi256Color(17);
const BRIDGE_INK: Ink = Ansi256Color(90);
/// Columns are all widened alike, unless the points would then span more cells than this.
const WIDEST_EVEN: usize = 72;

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

/// A colour that a stone has besides its first.
fn further(colour: Colour, style: Style) -> Glyph {
    (if style == Style::Plain { LETTERS[colour].to_ascii_lowercase() } else { '◗' }, ink(colour))
}

/// An empty point that is nobody's, on a board whose lines do not cross at right angles.
pub fn vacant(style: Style) -> Glyph {
    (if style == Style::Plain { '.' } else { '∘' }, LINE)
}

/// A diagram, and what every kind of drawing needs to know to draw its points.
pub struct Look<'a> {
    pub diagram: &'a Diagram,
    pub style: Style,
    pub edges: Edges,
    pub ground: Ground,
}

impl<'a> Look<'a> {
    pub fn of(diagram: &'a Diagram, style: Style) -> Self {
        Self {
            diagram,
            style,
            edges: Edges::of(&diagram.board),
            ground: Ground::of(diagram, style),
        }
    }

    /// What is on a point, if anything.
    fn content(&self, point: Point) -> Option<Glyph> {
        let Self { diagram, style, .. } = *self;
        match diagram.stones.get(&point) {
            Some(&dead) if style == Style::Coloured && diagram.dead.contains(point) => {
                Some(('×', ink(dead)))
            }
            Some(&colour) => Some(stone(colour, style)),
            None => diagram.territory.get(&point).map(|owner| territory(*owner, style)),
        }
    }

    /// What follows a point's own glyph, a glyph to a cell: its stone's further colours, its text,
    /// and on a lattice the numbers of its bridges.
    pub fn suffix(&self, point: Point) -> Vec<Glyph> {
        let colours = self.diagram.further.get(&point).into_iter().flat_map(|it| it.iter());
        let mut suffix: Vec<Glyph> = colours.map(|colour| further(colour, self.style)).collect();
        let text = self.diagram.texts.get(&point).filter(|text| fits_a_point(text));
        suffix.extend(text.into_iter().flat_map(|text| cells(text)).map(|it| (it, TEXT_INK)));
        let bridges = self.edges.bridges.iter().filter(|_| self.diagram.grid().is_some());
        for (_, number) in bridges.zip(1..).filter(|((a, b), _)| [*a, *b].contains(&point)) {
            suffix.extend(format!("={number}").chars().map(|letter| (letter, BRIDGE_INK)));
        }
        suffix
    }

    /// The points that stand in angle brackets, which a note explains.
    pub fn bracketed(&self) -> PointSet {
        let long = self.diagram.texts.iter().filter(|(_, text)| !fits_a_point(text));
        long.map(|(point, _)| point).chain(self.diagram.signs.keys()).copied().collect()
    }

    /// Draws points that stand in columns, after widening those that need room for a suffix.
    pub fn draw_in_columns(
        &self,
        canvas: &mut Canvas,
        spots: &[(Point, Spot)],
        empty: impl Fn(Point) -> Glyph,
    ) {
        let mut wanted = BTreeMap::<usize, usize>::new();
        for &(point, (x, _)) in spots {
            let room = wanted.entry(x).or_default();
            *room = self.suffix(point).len().max(*room);
        }
        let most = wanted.values().copied().max().unwrap_or(0);
        if wanted.len() * (2 + most) <= WIDEST_EVEN {
            wanted.values_mut().for_each(|room| *room = most);
        }
        wanted.iter().rev().for_each(|(x, room)| canvas.widen(x + 1, *room));
        let moved = |x: usize| x + wanted.range(..x).map(|(_, room)| room).sum::<usize>();
        let spots: Vec<_> = spots.iter().map(|&(point, (x, y))| (point, (moved(x), y))).collect();
        for (&(point, (x, y)), room) in spots.iter().zip(room_after(&spots)) {
            (x..=x + room).for_each(|x| canvas.stain((x, y), self.ground.colour(point)));
        }
        self.draw_points(canvas, &spots, empty);
    }

    /// Draws points at their spots, each with its suffix, and brackets on either side.
    pub fn draw_points(
        &self,
        canvas: &mut Canvas,
        spots: &[(Point, Spot)],
        empty: impl Fn(Point) -> Glyph,
    ) {
        for &(point, (x, y)) in spots {
            let glyph = self.content(point).or(self.ground.glyph(point));
            let glyphs = [glyph.unwrap_or_else(|| empty(point))].into_iter();
            for (x, (letter, ink)) in (x..).zip(glyphs.chain(self.suffix(point))) {
                canvas.put((x, y), letter, ink);
                canvas.stain((x, y), self.ground.colour(point));
            }
        }
        let end = |&(point, (x, y)): &(Point, Spot)| (x + self.suffix(point).len() + 1, y);
        let mut bracket = |points: &PointSet,
                           [open, close]: [char; 2],
                           ink: &dyn Fn(Point) -> Ink| {
            let mut chosen: Vec<_> = spots.iter().filter(|(p, _)| points.contains(*p)).collect();
            chosen.sort_by_key(|(_, (x, y))| (*y, *x));
            // Points with one cell between them share a pair of brackets.
            for run in chosen.chunk_by(|a, (_, (x, y))| end(a) == (x - 1, *y)) {
                let (&(first, (left, y)), last) = (run[0], run[run.len() - 1]);
                canvas.put((left - 1, y), open, ink(first));
                canvas.put(end(last), close, ink(last.0));
            }
        };
        let sign_ink = |point| match self.diagram.signs.get(&point) {
            Some(Sign::Colour(colour)) => ink(*colour),
            Some(Sign::Tint(tint)) => ground::ink(*tint),
            _ => MARK_INK,
        };
        bracket(&self.diagram.last, ['(', ')'], &|_| LAST_INK);
        bracket(&self.bracketed(), ['<', '>'], &sign_ink);
        if self.style == Style::Plain {
            bracket(&self.diagram.dead, ['[', ']'], &|_| LINE);
        }
    }
}

/// For each spot, how many cells lie between it and the next column of spots.
fn room_after(spots: &[(Point, Spot)]) -> impl Iterator<Item = usize> {
    let columns: BTreeSet<usize> = spots.iter().map(|(_, (x, _))| *x).collect();
    spots
        .iter()
        .map(move |(_, (x, _))| columns.range(x + 1..).next().map_or(1, |next| next - x - 1))
}
