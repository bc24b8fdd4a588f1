//! What is written on stones and points, and the key that explains it.

use std::collections::BTreeSet;

use henka_board::Point;
use henka_scene::{Diagram, Sign, Symbol, Tint, fits_a_point};
use henka_stones::Colour;

use super::{Surface, figures, stone};
use crate::canvas::{Canvas, GREY, INK, Paint, Type, WHITE};
use crate::column::Block;
use crate::path::{ORIGIN, Path, Rect, Xy, xy};

/// The colour of what is written on an empty point, and round a tag.
pub const PLATE: &str = "#1a4f9e";
const PEN: f32 = 0.058;
/// The most zones that a key lists.
const LONGEST_KEY: usize = 60;

/// What needs explaining in some diagrams.
#[derive(Debug, Default)]
pub struct Key {
    colours: BTreeSet<Colour>,
    spots: BTreeSet<Sign>,
    zones: BTreeSet<(String, Tint)>,
    has_fog: bool,
}

impl Key {
    pub fn of<'a>(diagrams: impl IntoIterator<Item = &'a Diagram>) -> Self {
        let mut key = Self::default();
        for diagram in diagrams {
            key.colours.extend(diagram.stones.values().chain(diagram.territory.values()));
            key.colours.extend(diagram.further.values().flat_map(|colours| colours.iter()));
            key.spots.extend(diagram.signs.values().filter(|it| !matches!(it, Sign::Symbol(_))));
            let captioned = diagram.zones.iter().filter(|zone| !zone.caption.is_empty());
            key.zones.extend(captioned.map(|zone| (zone.caption.clone(), zone.tint)));
            key.has_fog |= !diagram.fog.is_empty();
        }
        key.colours.retain(|colour| !matches!(colour, Colour::Black | Colour::White));
        key
    }

    /// Draws all that a diagram says of a point but its stone.
    pub(super) fn annotate(&self, canvas: &mut Canvas, diagram: &Diagram, point: Point, at: Xy) {
        let colour = diagram.stones.get(&point).copied();
        let dead = colour.is_some() && diagram.dead.contains(point);
        let inner = diagram.further.get(&point).and_then(|colours| colours.iter().next());
        let ink = stone::ink(inner.or(colour).filter(|_| !dead));
        let sign = diagram.signs.get(&point).copied();
        let text = diagram.texts.get(&point).filter(|text| fits_a_point(text));
        let number = diagram.numbers.get(&point).filter(|_| colour.is_some());
        let owner = diagram.territory.get(&point).filter(|_| dead || colour.is_none());
        let last = diagram.last.contains(point);

        // The middle goes to the first of these. Whatever else loses it moves outwards.
        let middle_is_taken = owner.is_some() || dead || number.is_some();
        if let Some(owner) = owner {
            stone::territory(canvas, at, *owner);
        } else if dead {
            canvas.draw(cross(at, 0.26, 0.125), Paint::line(ink, PEN));
        } else if let Some(number) = number {
            self.write(canvas, &number.to_string(), at, ink);
        } else if let Some(text) = text {
            if colour.is_none() {
                plate(canvas, at);
            }
            self.write(canvas, text, at, if colour.is_some() { ink } else { PLATE });
        } else if let Some(sign) = sign {
            draw_sign(canvas, sign, at, ink);
        } else if last {
            canvas.draw(Path::circle(at, 0.22), Paint::line(ink, PEN * 1.15));
        } else if colour == Some(Colour::Unknown) {
            query(canvas, at);
        }
        if last && (middle_is_taken || text.is_some() || sign.is_some()) {
            canvas.draw(Path::circle(at, 0.47), Paint::line(WHITE, 0.11));
            canvas.draw(Path::circle(at, 0.485), Paint::line("#d4145a", 0.08));
        }
        let mut badge = |corner: Xy, draw: &dyn Fn(&mut Canvas)| {
            let mut badge = Canvas::default();
            badge.draw(Path::circle(ORIGIN, 0.42), Paint::fill(WHITE).edged(INK, 0.03));
            draw(&mut badge);
            canvas.place(badge, at + corner, 0.46);
        };
        if let Some(sign) = sign.filter(|_| middle_is_taken || text.is_some()) {
            badge(xy(0.32, -0.32), &|badge| draw_sign(badge, sign, ORIGIN, INK));
        }
        if let Some(text) = text.filter(|_| middle_is_taken) {
            badge(xy(0.32, 0.32), &|badge| self.write(badge, text, ORIGIN, INK));
        }
    }

    /// Writes within a stone, and within the pattern round its rim if it may have one.
    fn write(&self, canvas: &mut Canvas, text: &str, at: Xy, ink: &'static str) {
        let room = if self.colours.is_empty() { 0.76 } else { 0.6 };
        canvas.write(text, at, Type::new(0.48).bold().coloured(ink).centred().within(room, text));
    }

    /// A sample and a name for each entry, in type of this size.
    pub fn entries(&self, size: f32) -> Vec<Block> {
        let middle = xy(0.5, 0.5);
        let entry = |name: &str, draw: &dyn Fn(&mut Canvas)| {
            let (name, mut sample) = (henka_text::clipped(name), Canvas::default());
            draw(&mut sample);
            let (style, side) = (Type::new(size).coloured(GREY), size * 1.7);
            let start = xy(side + size * 0.45, side / 2.0);
            let mut entry = Block::blank(xy(start.x + style.width(&name), side));
            entry.canvas.place(sample, ORIGIN, side);
            entry.canvas.write(&name, start, style);
            entry
        };
        let colours = self.colours.iter().map(|&colour| {
            entry(colour.name(), &|sample| {
                stone::draw(sample, middle, colour);
                if colour == Colour::Unknown {
                    query(sample, middle);
                }
            })
        });
        let spots = self.spots.iter().map(|&sign| {
            entry(&format!("marked {}", sign.name()), &|sample| {
                stone::draw(sample, middle, Colour::White);
                draw_sign(sample, sign, middle, INK);
            })
        });
        let patch = |name: &str, colour: &str, opacity| {
            entry(name, &|sample| {
                let square = Path::rounded_rect(Rect::square(middle, 0.9), 0.12);
                sample.draw(square.clone(), Paint::fill(Surface::Wood.colour()));
                sample.draw(square, Paint::fill(colour).faint(opacity));
            })
        };
        let zones = self.zones.iter().take(LONGEST_KEY);
        let zones = zones.map(|(name, tint)| patch(name, &tint.hex(), figures::ZONE_OPACITY));
        let fog = self.has_fog.then(|| patch("fog", figures::FOG, figures::FOG_OPACITY));
        colours.chain(spots).chain(zones).chain(fog).collect()
    }
}

/// What text on an empty point stands on. It is square, so that it cannot pass for a stone.
fn plate(canvas: &mut Canvas, at: Xy) {
    canvas
        .draw(Path::rounded_rect(Rect::square(at, 0.8), 0.14), Paint::fill("#fbeccb").faint(0.92));
}

fn draw_sign(canvas: &mut Canvas, sign: Sign, at: Xy, ink: &'static str) {
    let symbol = match sign {
        Sign::Colour(colour) => return stone::inset(canvas, at, colour),
        Sign::Tint(tint) => {
            let paint = Paint::fill(&tint.hex()).edged(ink, 0.03);
            return canvas.draw(Path::regular(at, 0.3, 6, 0.0), paint);
        }
        Sign::Symbol(Symbol::Triangle) => Path::regular(at, 0.26, 3, 0.0),
        Sign::Symbol(Symbol::Square) => Path::regular(at, 0.25, 4, 0.125),
        Sign::Symbol(Symbol::Diamond) => Path::regular(at, 0.25, 4, 0.0),
        Sign::Symbol(Symbol::Plus) => cross(at, 0.24, 0.0),
        Sign::Symbol(Symbol::Star) => {
            let corner = |n: usize| at + Xy::towards(n as f32 / 10.0) * [0.27, 0.12][n % 2];
            Path::polygon((0..10).map(corner))
        }
    };
    canvas.draw(symbol, Paint::line(ink, PEN));
}

fn cross(at: Xy, arm: f32, turn: f32) -> Path {
    let arms = [turn, turn + 0.25].map(|turn| Xy::towards(turn) * arm);
    arms.into_iter().map(|arm| Path::line([at - arm, at + arm])).collect()
}

fn query(canvas: &mut Canvas, at: Xy) {
    canvas.write("?", at, Type::new(0.48).bold().coloured("#625e73").centred());
}
