//! The values that a study gives an option.

use henka_text::clipped;
use serde::{Deserialize, Serialize};

use crate::error::{Result, refuse};

/// The most settings that an experiment can have.
pub const MAX_SETTINGS: usize = 1000;

/// An option, and the values that a sweep gives it.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Axis {
    pub option: String,
    pub values: Vec<String>,
}

impl Axis {
    /// Reads values and ranges, with commas between.
    pub fn parse(option: String, text: &str) -> Result<Self> {
        let mut values = Vec::new();
        for item in text.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            match Range::is_meant(item) {
                true => values.extend(Range::parse(item)?.values()?),
                false => values.push(item.to_owned()),
            }
        }
        Ok(Self { option, values })
    }
}

/// Numbers from one to another, both included: `FROM..TO[:STEP]`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Range {
    pub from: f64,
    pub to: f64,
    pub step: Option<f64>,
}

impl Range {
    fn is_meant(text: &str) -> bool {
        text.split_once("..").is_some_and(|(from, _)| from.trim().parse::<f64>().is_ok())
    }

    pub fn parse(text: &str) -> Result<Self> {
        let number = |text: &str| text.trim().parse().ok().filter(|it: &f64| it.is_finite());
        let read = || {
            let (from, rest) = text.split_once("..")?;
            let (to, step) = match rest.split_once(':') {
                Some((to, step)) => (to, Some(number(step).filter(|step| *step > 0.0)?)),
                None => (rest, None),
            };
            Some(Self { from: number(from)?, to: number(to.trim_start_matches('='))?, step })
        };
        match read().filter(|range| range.from <= range.to) {
            Some(range) => Ok(range),
            None => {
                refuse!("write a range upwards, like `0..8` or `0..8:2`, not `{}`", clipped(text))
            }
        }
    }

    fn values(self) -> Result<Vec<String>> {
        let step = self.step.unwrap_or(1.0);
        let steps = ((self.to - self.from) / step + 1e-9).floor();
        if steps >= MAX_SETTINGS as f64 {
            refuse!("a sweep has at most {MAX_SETTINGS} settings; take longer steps");
        }
        Ok((0..=steps as u32).map(|n| tidy(self.from + f64::from(n) * step).to_string()).collect())
    }
}

/// A number without the dust that binary fractions leave, and without a sign on zero.
pub fn tidy(number: f64) -> f64 {
    (number * 1e9).round() / 1e9 + 0.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_holds_both_its_ends() {
        let values = |text| Axis::parse(String::new(), text).unwrap().values.join(" ");
        assert_eq!(values("-1..1, 7"), "-1 0 1 7");
        assert_eq!(values("0..0.3:0.1"), "0 0.1 0.2 0.3");
        assert_eq!(values("../a.dot,5x7"), "../a.dot 5x7");
    }
}
