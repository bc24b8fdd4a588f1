//! What is written on stones and points, and the key that explains it.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{Point, column_name};
use henka_draw::Diagram;
use henka_stones::Colour;

use super::stone;
use crate::canvas::{Canvas, GREY, INK, Paint, Type, WHITE};
use crate::column::Block;
use crate::path::{Path, Xy, xy};

type Symbol = fn(Xy) -> Path;

/// The symbols that marks get, in order. A mark that has a symbol's name gets that one.
const SYMBOLS: [(&str, Symbol); 5] = [
    ("triangle", |at| Path::regular(at, 0.26, 3, 0.0)),
    ("square", |at| Path::regular(at, 0.25, 4, 0.125)),
    ("star", |at| {
        let corner = |n: usize| at + Xy::towards(n as f32 / 10.0) * [0.27, 0.12][n % 2];
        Path::polygon((0..10).map(corner))
    }),
    ("diamond", |at| Path::regular(at, 0.25, 4, 0.0)),
    ("plus", |at| cross(at, 0.24, 0.0)),
];
const PEN: f32 = 0.058;
/// The most marks that a key lists.
const LONGEST_KEY: usize = 60;

#[derive(Debug, Clone)]
enum Sign {
    Colour(Colour),
    Symbol(Symbol),
    Letters(String),
}

/// The sign for each mark in some diagrams, and the colours in them that need explaining.
#[derive(Debug, Default)]
pub struct Key {
    signs: BTreeMap<String, Sign>,
    colours: BTreeSet<Colour>,
}

impl Key {
    pub fn of<'a>(diagrams: impl IntoIterator<Item = &'a Diagram>) -> Self {
        let (mut names, mut colours) = (BTreeSet::new(), BTreeSet::new());
        for diagram in diagrams {
            names.extend(diagram.marks.values().map(String::as_str));
            colours.extend(diagram.stones.values().chain(diagram.territory.values()));
        }
        colours.retain(|colour| !matches!(colour, Colour::Black | Colour::White));
        let free = SYMBOLS.iter().filter(|(name, _)| !names.contains(name));
        let letters = (0..).map(|index| Sign::Letters(column_name(index).to_lowercase()));
        let mut spare = free.map(|(_, symbol)| Sign::Symbol(*symbol)).chain(letters);
        let sign = |name: &&str| {
            let symbol = SYMBOLS.iter().find(|(own, _)| own == name);
            let own = Colour::named(name).map(Sign::Colour).or(symbol.map(|s| Sign::Symbol(s.1)));
            Some(((*name).to_owned(), own.or_else(|| spare.next())?))
        };
        Self { signs: names.iter().filter_map(sign).collect(), colours }
    }

    /// Draws all that a diagram says of a point but its stone.
    pub(super) fn annotate(&self, canvas: &mut Canvas, diagram: &Diagram, point: Point, at: Xy) {
        let colour = diagram.stones.get(&point).copied();
        let dead = colour.is_some() && diagram.dead.contains(point);
        let ink = stone::ink(colour.filter(|_| !dead));
        let sign = diagram.marks.get(&point).and_then(|name| self.signs.get(name));
        let number = diagram.numbers.get(&point).filter(|_| colour.is_some());
        let owner = diagram.territory.get(&point).filter(|_| dead || colour.is_none());
        let last = diagram.last.contains(point);

        // The middle goes to the first of these. A mark or last move that loses it moves outwards.
        let middle_is_taken = owner.is_some() || dead || number.is_some();
        if let Some(owner) = owner {
            stone::territory(canvas, at, *owner);
        } else if dead {
            canvas.draw(cross(at, 0.26, 0.125), Paint::line(ink, PEN));
        } else if let Some(number) = number {
            let digits = number.to_string();
            let style = Type::new(0.48).bold().coloured(ink).centred();
            let room = if self.colours.is_empty() { 0.72 } else { 0.58 };
            canvas.write(&digits, at, style.within(room, &digits));
        } else if let Some(sign) = sign {
            sign.draw(canvas, at, ink);
        } else if last {
            canvas.draw(Path::circle(at, 0.22), Paint::line(ink, PEN * 1.15));
        } else if colour == Some(Colour::Unknown) {
            query(canvas, at);
        }
        if last && (middle_is_taken || sign.is_some()) {
            canvas.draw(Path::circle(at, 0.47), Paint::line(WHITE, 0.11));
            canvas.draw(Path::circle(at, 0.485), Paint::line("#d4145a", 0.08));
        }
        if let Some(sign) = sign.filter(|_| middle_is_taken) {
            let (mut badge, middle) = (Canvas::default(), xy(0.0, 0.0));
            badge.draw(Path::circle(middle, 0.36), Paint::fill(WHITE).edged(INK, 0.03));
            sign.draw(&mut badge, middle, INK);
            canvas.place(badge, at + xy(0.32, -0.32), 0.48);
        }
    }

    /// A sample and a name for each entry, in type of this size.
    pub fn entries(&self, size: f32) -> Vec<Block> {
        let middle = xy(0.5, 0.5);
        let colours = self.colours.iter().map(|&colour| (colour.name(), colour, None));
        let signs =
            self.signs.iter().map(|(name, sign)| (name.as_str(), Colour::White, Some(sign)));
        let entry = |(name, colour, sign): (&str, Colour, Option<&Sign>)| {
            let mut sample = Canvas::default();
            stone::draw(&mut sample, middle, colour);
            match sign {
                Some(sign) => sign.draw(&mut sample, middle, INK),
                None if colour == Colour::Unknown => query(&mut sample, middle),
                None => {}
            }
            let name = match sign {
                Some(Sign::Colour(colour)) => format!("marked {colour}"),
                _ => henka_text::clipped(name),
            };
            let (style, side) = (Type::new(size).coloured(GREY), size * 1.7);
            let start = xy(side + size * 0.45, side / 2.0);
            let mut entry = Block::blank(xy(start.x + style.width(&name), side));
            entry.canvas.place(sample, xy(0.0, 0.0), side);
            entry.canvas.write(&name, start, style);
            entry
        };
        colours.chain(signs.take(LONGEST_KEY)).map(entry).collect()
    }
}

impl Sign {
    fn draw(&self, canvas: &mut Canvas, at: Xy, ink: &'static str) {
        match self {
            Self::Colour(colour) => stone::inset(canvas, at, *colour),
            Self::Symbol(symbol) => canvas.draw(symbol(at), Paint::line(ink, PEN)),
            Self::Letters(letters) => {
                let style = Type::new(0.52).bold().coloured(ink).centred();
                canvas.write(letters, at - xy(0.0, 0.04), style.within(0.6, letters));
            }
        }
    }
}

fn cross(at: Xy, arm: f32, turn: f32) -> Path {
    let arms = [turn, turn + 0.25].map(|turn| Xy::towards(turn) * arm);
    arms.into_iter().map(|arm| Path::line([at - arm, at + arm])).collect()
}

fn query(canvas: &mut Canvas, at: Xy) {
    canvas.write("?", at, Type::new(0.48).bold().coloured("#625e73").centred());
}
