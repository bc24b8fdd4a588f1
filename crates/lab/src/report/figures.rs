//! Numbers as people read them.

use crate::stats::Estimate;

/// What stands in a table where there is nothing to measure.
pub const NOTHING: &str = "-";

/// How a number is written.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Unit {
    /// A share from 0 to 1, in hundredths.
    Percent,
    Plain,
}

impl Unit {
    fn scaled(self, number: f64) -> f64 {
        (number * if self == Self::Percent { 1000.0 } else { 10.0 }).round() / 10.0 + 0.0
    }

    pub fn sign(self) -> &'static str {
        if self == Self::Percent { "%" } else { "" }
    }

    pub fn number(self, number: f64) -> String {
        format!("{:.1}{}", self.scaled(number), self.sign())
    }

    /// `52.0% (42.3 to 61.5)`.
    pub fn estimate(self, estimate: impl Into<Option<Estimate>>) -> String {
        let Some(Estimate { value, low, high }) = estimate.into() else {
            return NOTHING.to_owned();
        };
        format!("{} ({:.1} to {:.1})", self.number(value), self.scaled(low), self.scaled(high))
    }

    /// `+3.0 (-1.2 to +7.2)`. Shares differ by percentage points.
    pub fn difference(self, estimate: Estimate) -> String {
        let Estimate { value, low, high } = estimate.map(|number| self.scaled(number));
        let unit = if self == Self::Percent { " pp" } else { "" };
        format!("{value:+.1}{unit} ({low:+.1} to {high:+.1})")
    }
}

/// `1 game`, `2 games`.
pub fn games(count: u64) -> String {
    henka_text::counted(count as usize, "game")
}

/// `p = 0.125`, or `p < 0.001`.
pub fn p_value(p: f64) -> String {
    if p < 0.001 { "p < 0.001".to_owned() } else { format!("p = {p:.3}") }
}
