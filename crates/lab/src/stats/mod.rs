//! Estimates and their intervals. This module knows nothing of go.
//!
//! It does its sums with `libm`, so that every machine gets the same digits.

mod crossing;
mod elo;
mod histogram;
mod mean;
mod rate;
mod significance;

use serde::Serialize;
use special::Error;

pub use crossing::Crossing;
pub use elo::ratings;
pub use histogram::{Histogram, Quartiles};
pub use mean::Mean;
pub use rate::Rate;
pub use significance::{pooled_p_of_means, pooled_p_of_rates};

/// A value, with an interval that is likely to hold the true one.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Whether the whole interval lies to one side of a value.
    pub fn excludes(self, value: f64) -> bool {
        value < self.low || value > self.high
    }

    /// The same on another scale, which must rise with this one.
    pub fn map(self, scale: impl Fn(f64) -> f64) -> Self {
        Self { value: scale(self.value), low: scale(self.low), high: scale(self.high) }
    }

    /// The difference from an independent estimate, by Zou and Donner's square-and-add.
    pub fn minus(self, other: Self) -> Self {
        let value = self.value - other.value;
        Self {
            value,
            low: value - libm::hypot(self.value - self.low, other.high - other.value),
            high: value + libm::hypot(self.high - self.value, other.value - other.low),
        }
    }
}

/// The chance that an interval misses the true value.
#[derive(Debug, Clone, Copy)]
pub struct Risk(f64);

impl Risk {
    /// That of a 95% interval.
    pub const USUAL: Self = Self(0.05);

    /// Bonferroni's: so many intervals at this risk all hold together 95 times in 100.
    pub fn shared_by(intervals: usize) -> Self {
        Self(Self::USUAL.0 / intervals.max(1) as f64)
    }

    /// How many standard errors an interval reaches to each side.
    fn normal(self) -> f64 {
        (1.0 - self.0).inv_error() * std::f64::consts::SQRT_2
    }

    /// The same by Student's t.
    fn student(self, freedom: f64) -> f64 {
        root(0.0, 1e7, |t| significance::student_tails(t, freedom) > self.0)
    }

    /// Whether a p-value is significant at this risk.
    pub fn is_over(self, p: f64) -> bool {
        p < self.0
    }
}

/// The place between two ends where `is_before` stops being true.
fn root(mut from: f64, mut to: f64, is_before: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..60 {
        let middle = (from + to) / 2.0;
        *if is_before(middle) { &mut from } else { &mut to } = middle;
    }
    (from + to) / 2.0
}

#[cfg(test)]
#[track_caller]
fn assert_ends(estimate: Option<Estimate>, low: f64, high: f64) {
    let found = estimate.unwrap();
    assert!((found.low - low).abs() < 1e-4 && (found.high - high).abs() < 1e-4, "{found:?}");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_are_those_of_the_tables() {
        let pairs = [
            (Risk::USUAL.normal(), 1.960),
            (Risk::shared_by(5).normal(), 2.576),
            (Risk::shared_by(500).normal(), 3.891),
            (Risk::USUAL.student(1.0), 12.706),
            (Risk::USUAL.student(9.0), 2.262),
            (Risk::shared_by(50).student(30.0), 3.646),
            (Risk::USUAL.student(1e9), 1.960),
        ];
        for (found, printed) in pairs {
            assert!((found - printed).abs() < 5e-4, "{found} is not {printed}");
        }
    }

    #[test]
    fn squaring_and_adding_wilsons_intervals_gives_newcombes() {
        let rate = |hits, of| Rate { hits, of }.estimate(Risk::USUAL).unwrap();
        assert_ends(Some(rate(56.0, 70).minus(rate(48.0, 80))), 0.0524, 0.3339);
    }
}
