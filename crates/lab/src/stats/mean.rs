//! Means, kept in constant memory.

use super::{Estimate, Risk};

/// A running mean and spread, by Welford's method.
#[derive(Debug, Clone, Copy, Default)]
pub struct Mean {
    count: f64,
    mean: f64,
    squares: f64,
}

impl Mean {
    pub fn add(&mut self, value: f64) {
        let surprise = value - self.mean;
        self.count += 1.0;
        self.mean += surprise / self.count;
        self.squares += surprise * (value - self.mean);
    }

    pub fn value(self) -> Option<f64> {
        (self.count > 0.0).then_some(self.mean)
    }

    /// The square of the standard error. One value has none.
    fn variance(self) -> Option<f64> {
        (self.count > 1.0).then(|| self.squares / (self.count - 1.0) / self.count)
    }

    /// Student's interval.
    pub fn estimate(self, risk: Risk) -> Option<Estimate> {
        Some(around(self.mean, self.variance()?, self.count - 1.0, risk))
    }

    /// The difference from another mean, with Welch's interval.
    pub fn minus(self, other: Self, risk: Risk) -> Option<Estimate> {
        let (value, variance, freedom) = Self::sum([(self, 1.0), (other, -1.0)].into_iter())?;
        Some(around(value, variance, freedom, risk))
    }

    /// A sum of means, each with its sign: its value, its variance, and Welch and Satterthwaite's
    /// degrees of freedom.
    pub(super) fn sum(terms: impl Iterator<Item = (Self, f64)>) -> Option<(f64, f64, f64)> {
        let (mut value, mut variance, mut parts) = (0.0, 0.0, 0.0);
        for (mean, sign) in terms {
            let own = mean.variance()?;
            value += sign * mean.mean;
            variance += own;
            parts += own * own / (mean.count - 1.0);
        }
        Some((value, variance, if parts > 0.0 { variance * variance / parts } else { 1.0 }))
    }

    pub fn count(self) -> u64 {
        self.count as u64
    }
}

fn around(value: f64, variance: f64, freedom: f64, risk: Risk) -> Estimate {
    let reach = risk.student(freedom) * variance.sqrt();
    Estimate { value, low: value - reach, high: value + reach }
}

#[cfg(test)]
mod tests {
    use super::super::assert_ends;
    use super::*;

    fn mean(values: &[f64]) -> Mean {
        let mut mean = Mean::default();
        values.iter().for_each(|value| mean.add(*value));
        mean
    }

    #[test]
    fn students_sleep_data_give_the_intervals_that_scipy_does() {
        let first = mean(&[0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0.0, 2.0]);
        let second = mean(&[1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4]);
        assert_ends(first.estimate(Risk::USUAL), -0.5298, 2.0298);
        assert_ends(first.minus(second, Risk::USUAL), -3.3655, 0.2055);
    }

    #[test]
    fn one_value_has_no_interval_and_equal_values_have_no_width() {
        assert_eq!(mean(&[3.0]).estimate(Risk::USUAL), None);
        assert_ends(mean(&[3.0, 3.0]).minus(mean(&[1.0, 1.0]), Risk::USUAL), 2.0, 2.0);
    }
}
