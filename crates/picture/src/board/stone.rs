//! Stones and territory.
//!
//! The six playing colours step from dark to light, and each of the four hues has its own
//! pattern round the rim, so none is known by its hue alone.

use std::f32::consts::TAU;

use henka_stones::{Colour, Colours};

use crate::canvas::{Canvas, INK, Paint, WHITE};
use crate::path::{Path, Rect, Xy, xy};

pub const RADIUS: f32 = 0.482;

/// A colour where the light falls, in the main, and in the shade.
fn shades(colour: Colour) -> [&'static str; 3] {
    match colour {
        Colour::Black => ["#6a6d72", "#222326", "#08080a"],
        Colour::White => ["#ffffff", "#f6f5f1", "#c9c7c0"],
        Colour::Red => ["#f58a66", "#cc3d14", "#8c2206"],
        Colour::Blue => ["#5f8ae0", "#1843a8", "#0c2566"],
        Colour::Green => ["#9be6c9", "#2fb389", "#157a5b"],
        Colour::Yellow => ["#fffbc2", "#f7df31", "#c2a500"],
        Colour::Neutral => ["#a9a7a2", "#74726d", "#4d4b47"],
        Colour::Unknown => ["#e2dfeb", "#aeaabd", "#7f7b8f"],
    }
}

/// What can be read on a stone of this colour, or on the bare board.
pub fn ink(on: Option<Colour>) -> &'static str {
    match on {
        Some(Colour::Black | Colour::Red | Colour::Blue | Colour::Neutral) => WHITE,
        _ => INK,
    }
}

pub fn shadows(canvas: &mut Canvas, places: impl Iterator<Item = Xy> + Clone) {
    // A few hard shadows make a soft one, and need no blur, which PDF lacks.
    for spread in [-0.02, 0.0, 0.02, 0.04] {
        let shadow = |at| Path::circle(at + xy(0.03, 0.045), RADIUS + spread - 0.01);
        canvas.draw(places.clone().map(shadow).collect(), Paint::fill("#2b1700").faint(0.1));
    }
}

pub fn draw(canvas: &mut Canvas, at: Xy, colour: Colour) {
    let [lit, main, shade] = shades(colour);
    let light = r#"cx="0.42" cy="0.4" r="0.64" fx="0.33" fy="0.28""#;
    let fill = canvas.gradient("radialGradient", light, &[(0.0, lit), (0.55, main), (1.0, shade)]);
    let outline = match colour {
        Colour::Neutral => Path::regular(at, RADIUS * 1.04, 8, 1.0 / 16.0),
        _ => Path::circle(at, RADIUS - 0.006),
    };
    let edge = if colour == Colour::White { "#8a8578" } else { shade };
    canvas.draw(outline, Paint::fill(&fill).edged(edge, 0.014));
    pattern(canvas, at, colour, 0.385, 0.04);
}

/// The colours that a stone has besides its first, as the sectors of a disc in its middle.
pub fn further(canvas: &mut Canvas, at: Xy, colours: Colours) {
    const DISC: f32 = 0.3;
    const PIECES: usize = 24;
    let count = colours.iter().count();
    for (index, colour) in colours.iter().enumerate() {
        let turn = |piece: usize| (index as f32 + piece as f32 / PIECES as f32) / count as f32;
        let arc = (0..=PIECES).map(|piece| at + Xy::towards(turn(piece)) * DISC);
        let sector = Path::polygon(arc.chain((count > 1).then_some(at)));
        canvas.draw(sector, Paint::fill(shades(colour)[1]).edged("#d8d4ca", 0.02));
        if count == 1 {
            pattern(canvas, at, colour, DISC * 0.75, 0.03);
        }
    }
}

/// The small square of a point that a colour owns.
pub fn territory(canvas: &mut Canvas, at: Xy, colour: Colour) {
    let side = if matches!(colour, Colour::Black | Colour::White) { 0.34 } else { 0.46 };
    let [_, main, shade] = shades(colour);
    let edge = if colour == Colour::White { "#6f6a5e" } else { shade };
    let square = Path::rounded_rect(Rect::square(at, side), 0.04);
    canvas.draw(square, Paint::fill(main).edged(edge, 0.02));
    pattern(canvas, at, colour, 0.14, 0.035);
}

/// A colour in small, to stand on a stone of any colour. A round one would pass for the last move.
pub fn inset(canvas: &mut Canvas, at: Xy, colour: Colour) {
    let paint = Paint::fill(shades(colour)[1]).edged(ink(Some(colour)), 0.03);
    canvas.draw(Path::regular(at, 0.27, 6, 0.0), paint);
    pattern(canvas, at, colour, 0.135, 0.035);
}

/// Red has a ring, blue dots, green four arcs and yellow rays.
fn pattern(canvas: &mut Canvas, at: Xy, colour: Colour, radius: f32, width: f32) {
    let (ink, ring) = (ink(Some(colour)), Path::circle(at, radius));
    let round = |count: usize| (0..count).map(move |n| Xy::towards(n as f32 / count as f32));
    let (path, paint) = match colour {
        Colour::Red => (ring, Paint::line(ink, width * 0.8)),
        Colour::Blue => {
            let dots = round(8).map(|out| Path::circle(at + out * radius, width * 0.9));
            (dots.collect(), Paint::fill(ink))
        }
        Colour::Green => {
            let eighth = radius * TAU / 8.0;
            (ring, Paint::line(ink, width).dashed(eighth, eighth))
        }
        Colour::Yellow => {
            let ray = |out| Path::line([at + out * (radius - width), at + out * (radius + width)]);
            (round(12).map(ray).collect(), Paint::line(ink, width * 0.6))
        }
        _ => return,
    };
    canvas.draw(path, paint.faint(0.8));
}
