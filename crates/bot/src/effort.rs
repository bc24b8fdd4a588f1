//! How much a bot thinks about one choice.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use henka_text::clipped;

/// The most simulations that a search makes for a move.
pub const MAX_SIMULATIONS: u32 = 1_000_000;
/// The longest that a bot can be given for a move, in seconds.
const LONGEST: f64 = 3600.0;
/// A search that goes by the clock plans for so many simulations a second.
const PACE: f64 = 10_000.0;

/// A count of simulations, written `400`, or a time, written `2s` or `50ms`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    /// One seed then gives one choice.
    Simulations(u32),
    /// The choice then depends on the machine.
    Time(Duration),
}

impl Effort {
    /// How many simulations it is likely to come to.
    pub fn simulations(self) -> u32 {
        match self {
            Self::Simulations(count) => count,
            Self::Time(time) => ((time.as_secs_f64() * PACE) as u32).clamp(1, MAX_SIMULATIONS),
        }
    }

    /// The effort as a part of it and the rest.
    pub(crate) fn split(self, parts: u32) -> [Self; 2] {
        match self {
            Self::Simulations(all) => {
                [all / parts, all - all / parts].map(|it| Self::Simulations(it.max(1)))
            }
            Self::Time(all) => [all / parts, all - all / parts].map(Self::Time),
        }
    }
}

impl FromStr for Effort {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lower = text.trim().to_lowercase();
        let in_unit =
            |unit, seconds: f64| Some(lower.strip_suffix(unit)?.parse::<f64>().ok()? * seconds);
        match (lower.parse(), in_unit("ms", 0.001).or(in_unit("s", 1.0))) {
            (Ok(count @ 1..=MAX_SIMULATIONS), _) => Ok(Self::Simulations(count)),
            (_, Some(seconds @ 0.001..=LONGEST)) => {
                Ok(Self::Time(Duration::from_millis((seconds * 1000.0).round() as u64)))
            }
            _ => Err(format!(
                "a whole number from 1 to {MAX_SIMULATIONS} or a time from 1ms to {LONGEST}s, \
                 not `{}`",
                clipped(text)
            )),
        }
    }
}

impl fmt::Display for Effort {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Simulations(count) => count.fmt(out),
            Self::Time(time) => write!(out, "{}s", time.as_millis() as f64 / 1000.0),
        }
    }
}
