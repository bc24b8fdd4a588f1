//! What a board is made of.

use std::f32::consts::TAU;

use crate::canvas::{Canvas, HAIRLINE, Paint, WHITE};
use crate::path::{Path, Rect, xy};

const WOOD: &str = "#e5bb72";
const GRAIN: &str = "#9a5f1c";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Surface {
    /// A board to look at.
    Wood,
    /// A board to play on. It spares the printer's ink, and shows no point twice.
    Paper,
}

impl Surface {
    /// The bare board, whose outline lies within `bounds`.
    pub fn slab(self, outline: Path, bounds: Rect) -> Canvas {
        let mut canvas = Canvas::default();
        if self == Self::Paper {
            canvas.draw(outline, Paint::line(HAIRLINE, 0.015));
            return canvas;
        }
        let stops = [(0.0, "#ebc682"), (0.5, WOOD), (1.0, "#dcad61")];
        let wood = canvas.gradient("linearGradient", r#"x2="1" y2="1""#, &stops);
        canvas.draw(outline.clone(), Paint::fill(&wood));
        canvas.place_inside(grain(bounds), &outline);
        canvas.draw(outline, Paint::line("#a97b38", 0.035));
        canvas
    }

    pub fn colour(self) -> &'static str {
        match self {
            Self::Wood => WOOD,
            Self::Paper => WHITE,
        }
    }

    pub fn hole(self) -> Paint {
        match self {
            Self::Wood => Paint::fill("#5a3512").faint(0.55),
            Self::Paper => Paint::fill("#e4e1dc"),
        }
    }

    /// The colour of coordinates and point names.
    pub fn lettering(self) -> &'static str {
        match self {
            Self::Wood => "#47300c",
            Self::Paper => "#55504a",
        }
    }
}

/// Straight grain, as in a quarter-sawn board: fine lines that sway together.
fn grain(bounds: Rect) -> Canvas {
    const MOST_LINES: f32 = 220.0;
    const PIECES: usize = 16;
    let size = bounds.size();
    let count = (size.x * 8.0).min(MOST_LINES) as usize;
    let pitch = size.x / count as f32;
    let mut canvas = Canvas::default();
    for line in 0..count {
        let x = (line as f32 + scatter(line, 0)) * pitch;
        let place = |piece: usize| {
            let y = size.y * piece as f32 / PIECES as f32;
            let sway = (y / size.y.max(12.0) * TAU * 0.8 + x * 0.35).sin() * pitch * 0.7;
            bounds.from + xy(x + sway, y)
        };
        let (width, depth) = (0.1 + 0.5 * scatter(line, 1).powi(2), 0.02 + 0.07 * scatter(line, 2));
        let paint = Paint::line(GRAIN, pitch * width).faint(depth);
        canvas.draw(Path::line((0..=PIECES).map(place)), paint);
    }
    canvas
}

/// A number from 0 to 1 that looks random, and is the same in every picture.
fn scatter(line: usize, purpose: u32) -> f32 {
    let mixed = (line as u32 * 3 + purpose + 1).wrapping_mul(0x9e37_79b9);
    let mixed = (mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b);
    (mixed >> 16) as f32 / 65536.0
}
