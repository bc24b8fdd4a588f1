//! Positions in a drawing.
//!
//! Angles go through `libm`, because the system's sine differs from one machine to the next.

use std::f32::consts::TAU;

/// How many straight pieces stand for a whole circle.
const PIECES_A_TURN: f32 = 120.0;

/// Where a point is drawn: `x` to the right and `y` up, with near neighbours about 1 apart.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
#[allow(missing_docs)]
pub struct Place {
    pub x: f32,
    pub y: f32,
}

impl Place {
    /// The place at a distance from the origin, and so many whole turns clockwise from the top.
    pub fn polar(radius: f32, turns: f32) -> Self {
        let (sine, cosine) = libm::sincosf(turns * TAU);
        Self { x: radius * sine, y: radius * cosine }
    }

    /// How far it is from the origin.
    pub fn radius(self) -> f32 {
        self.distance(Self::default())
    }

    /// How far round the origin it is, clockwise from the top: 0 to 1.
    pub fn turns(self) -> f32 {
        (libm::atan2f(self.x, self.y) / TAU).rem_euclid(1.0)
    }

    /// How far it is from another.
    pub fn distance(self, other: Self) -> f32 {
        let (x, y) = (f64::from(self.x - other.x), f64::from(self.y - other.y));
        (x * x + y * y).sqrt() as f32
    }

    /// The shorter way round the origin to another place, at an evenly changing radius.
    pub(crate) fn arc_to(self, end: Self) -> Vec<Self> {
        let (radius, turns) = (self.radius(), self.turns());
        if radius.min(end.radius()) < 1e-3 {
            return vec![self, end];
        }
        let (climb, sweep) = (end.radius() - radius, end.turns() - turns);
        let sweep = sweep - sweep.round();
        let pieces = (sweep.abs() * PIECES_A_TURN).ceil();
        let between = (1..pieces as usize).map(|piece| {
            let part = piece as f32 / pieces;
            Self::polar(radius + climb * part, turns + sweep * part)
        });
        std::iter::once(self).chain(between).chain([end]).collect()
    }
}
