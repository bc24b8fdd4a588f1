//! What a drawing shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Grid, Point, PointSet};
use henka_stones::{Colour, Colours};
use unicode_width::UnicodeWidthStr;

use crate::{Backdrop, Figure, Line, Tint, Zone};

/// The widest text that is written on a point, in the cells of a terminal.
const WIDEST_ON_A_POINT: usize = 4;

/// One board as some viewer knows it, with all that is drawn on it.
#[derive(Debug, Clone)]
pub struct Diagram {
    /// The board.
    pub board: Arc<Board>,
    /// The stones, each in its first colour.
    pub stones: BTreeMap<Point, Colour>,
    /// The other colours of the stones that have several.
    pub further: BTreeMap<Point, Colours>,
    /// The stones of the last move.
    pub last: PointSet,
    /// The stones that are marked as dead.
    pub dead: PointSet,
    /// Whose territory each point is, once the game is being counted.
    pub territory: BTreeMap<Point, Colour>,
    /// The move that placed each stone, where move numbers are wanted.
    pub numbers: BTreeMap<Point, usize>,
    /// The spots and symbols on stones and points.
    pub signs: BTreeMap<Point, Sign>,
    /// What is written on stones and points.
    pub texts: BTreeMap<Point, String>,
    /// The tinted zones, from the bottom up.
    pub zones: Vec<Zone>,
    /// The lines and arrows.
    pub lines: Vec<Line>,
    /// The points under fog.
    pub fog: PointSet,
    /// The picture behind the board.
    pub backdrop: Option<Backdrop>,
}

/// What is drawn for a mark or a label that has the name of a colour or of a symbol.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Sign {
    Colour(Colour),
    Tint(Tint),
    Symbol(Symbol),
}

/// The symbols of go diagrams.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[allow(missing_docs)]
pub enum Symbol {
    Triangle,
    Square,
    Star,
    Diamond,
    Plus,
}

const SYMBOLS: [(&str, Symbol); 5] = [
    ("triangle", Symbol::Triangle),
    ("square", Symbol::Square),
    ("star", Symbol::Star),
    ("diamond", Symbol::Diamond),
    ("plus", Symbol::Plus),
];

impl Sign {
    fn named(word: &str) -> Option<Self> {
        let symbol = SYMBOLS.iter().find(|(name, _)| name.eq_ignore_ascii_case(word));
        let colour = Colour::named(word).map(Self::Colour).or(Tint::named(word).map(Self::Tint));
        colour.or(symbol.map(|(_, symbol)| Self::Symbol(*symbol)))
    }

    /// The word that stands for it.
    pub fn name(self) -> String {
        match self {
            Self::Colour(colour) => colour.to_string(),
            Self::Tint(tint) => tint.to_string(),
            Self::Symbol(symbol) => SYMBOLS[symbol as usize].0.to_owned(),
        }
    }
}

/// Whether a text can be read on one point, as `12` and `爆発` can. A longer one goes on a tag.
pub fn fits_a_point(text: &str) -> bool {
    text.width() <= WIDEST_ON_A_POINT
}

impl Diagram {
    /// An empty board.
    pub fn new(board: Arc<Board>) -> Self {
        Self {
            board,
            stones: BTreeMap::new(),
            further: BTreeMap::new(),
            last: PointSet::new(),
            dead: PointSet::new(),
            territory: BTreeMap::new(),
            numbers: BTreeMap::new(),
            signs: BTreeMap::new(),
            texts: BTreeMap::new(),
            zones: Vec::new(),
            lines: Vec::new(),
            fog: PointSet::new(),
            backdrop: None,
        }
    }

    /// The board's rows and columns, if it is one lattice. Several side by side are drawn as a graph.
    pub fn grid(&self) -> Option<&Grid> {
        self.board.grid().filter(|_| self.board.parts().is_empty())
    }

    /// Adds a figure, as far as the board has its points. Texts on one point follow each other,
    /// and a later backdrop replaces an earlier one.
    pub fn add(&mut self, figure: Figure) {
        let board = self.board.clone();
        let present = board.all();
        match figure {
            Figure::Text(_, text) if text.is_empty() => {}
            Figure::Text(points, text) => {
                for point in (&points & present).iter() {
                    let so_far = self.texts.entry(point).or_default();
                    so_far.extend([if so_far.is_empty() { "" } else { " " }, &text]);
                }
            }
            Figure::Zone(zone) => {
                let points = &zone.points & present;
                self.zones.extend((!points.is_empty()).then_some(Zone { points, ..zone }));
            }
            Figure::Line(line) => {
                let has_ends = present.contains(line.from) && present.contains(line.to);
                self.lines.extend((has_ends && line.from != line.to).then_some(line));
            }
            Figure::Fog(points) => self.fog |= &(&points & present),
            Figure::Backdrop(backdrop) => self.backdrop = Some(backdrop),
        }
    }

    /// Adds a mark or a label: the [`Sign`] of that name, or else the word itself.
    pub fn mark(&mut self, point: Point, word: &str) {
        match Sign::named(word).filter(|_| self.board.all().contains(point)) {
            Some(sign) => drop(self.signs.insert(point, sign)),
            None => self.add(Figure::Text(PointSet::of(point), word.to_owned())),
        }
    }

    /// The texts that do not [fit a point](fits_a_point), each once for a connected set of points.
    pub fn tags(&self) -> Vec<(&str, PointSet)> {
        let mut bearers = BTreeMap::<&str, PointSet>::new();
        for (point, text) in self.texts.iter().filter(|(_, text)| !fits_a_point(text)) {
            bearers.entry(text).or_default().insert(*point);
        }
        let tags = |(text, points)| self.board.components(&points).map(move |some| (text, some));
        bearers.into_iter().flat_map(tags).collect()
    }
}
