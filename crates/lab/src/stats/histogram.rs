//! How often each whole number came up.

use std::collections::BTreeMap;

use serde::Serialize;

/// Numbers past this are counted as this, which bounds a histogram's memory.
const FURTHEST: i64 = 100_000;

#[derive(Debug, Clone, Default)]
pub struct Histogram(BTreeMap<i64, u64>);

/// The numbers that a quarter, a half and three quarters of all do not exceed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
pub struct Quartiles {
    pub lower: i64,
    pub median: i64,
    pub upper: i64,
}

impl Histogram {
    pub fn add(&mut self, number: i64) {
        *self.0.entry(number.clamp(-FURTHEST, FURTHEST)).or_default() += 1;
    }

    pub fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|(number, count)| *self.0.entry(*number).or_default() += count);
    }

    pub fn total(&self) -> u64 {
        self.0.values().sum()
    }

    /// The least and the greatest.
    pub fn ends(&self) -> Option<[i64; 2]> {
        Some([*self.0.keys().next()?, *self.0.keys().next_back()?])
    }

    /// The share of all that lie in a range.
    pub fn share(&self, range: std::ops::Range<i64>) -> f64 {
        self.0.range(range).map(|(_, count)| count).sum::<u64>() as f64 / self.total().max(1) as f64
    }

    pub fn quartiles(&self) -> Option<Quartiles> {
        let quartile = |quarters: u64| {
            let (wanted, mut seen) = ((self.total() * quarters).div_ceil(4), 0);
            let reaches = |(_, count): &(_, &u64)| {
                seen += **count;
                seen >= wanted
            };
            self.0.iter().find(reaches).map(|(number, _)| *number)
        };
        Some(Quartiles { lower: quartile(1)?, median: quartile(2)?, upper: quartile(3)? })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quartiles_are_numbers_that_came_up() {
        let mut histogram = Histogram::default();
        assert_eq!(histogram.quartiles(), None);
        [9, 1, 1, 4, 30, 7, 7].into_iter().for_each(|number| histogram.add(number));
        assert_eq!(histogram.quartiles(), Some(Quartiles { lower: 1, median: 7, upper: 9 }));
    }
}
