//! Positions in a drawing.
//!
//! Angles go through `libm`, because the system's sine differs from one machine to the next.

use std::f32::consts::TAU;
use std::ops::{Add, Mul, Sub};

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

    /// Whether both coordinates are finite numbers.
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// The bottom left and top right corners of the box round some places.
    pub fn bounds(places: impl IntoIterator<Item = Self>) -> (Self, Self) {
        let boxes = places.into_iter().map(|place| (place, place));
        let union = |(low, high): (Self, Self), (at, _): (Self, Self)| {
            let low = Self { x: low.x.min(at.x), y: low.y.min(at.y) };
            (low, Self { x: high.x.max(at.x), y: high.y.max(at.y) })
        };
        boxes.reduce(union).unwrap_or_default()
    }

    /// The average of some places, or the origin if there are none.
    pub fn mean(places: &[Self]) -> Self {
        let mean = |axis: fn(&Self) -> f32| {
            places.iter().map(|at| f64::from(axis(at))).sum::<f64>() / places.len().max(1) as f64
        };
        Self { x: mean(|at| at.x) as f32, y: mean(|at| at.y) as f32 }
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
    #[inline]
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

/// The rank of each value, lowest first, where values no more than `gap` apart share a rank.
pub fn levels(values: &[f32], gap: f32) -> Vec<usize> {
    let mut order: Vec<usize> = (0..values.len()).collect();
    order.sort_by(|a, b| values[*a].total_cmp(&values[*b]));
    let mut ranks = vec![0; values.len()];
    for (rank, level) in order.chunk_by(|a, b| values[*b] - values[*a] <= gap).enumerate() {
        level.iter().for_each(|index| ranks[*index] = rank);
    }
    ranks
}

impl Add for Place {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Place {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}

impl Mul<f32> for Place {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self { x: self.x * factor, y: self.y * factor }
    }
}
