//! Shares of a number of games.

use super::{Estimate, Risk, pooled_p_of_rates, root};

/// With fewer games than this, an interval is exact.
const FEW: u64 = 50;

/// So many hits in so many games. A game may be part of a hit, as a draw is; that varies less than
/// all or nothing, so the intervals then err on the wide side.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Rate {
    pub hits: f64,
    pub of: u64,
}

impl Rate {
    /// A whole number of hits.
    pub fn new(hits: u64, of: u64) -> Self {
        Self { hits: hits as f64, of }
    }

    /// Counts one more game, worth from 0 to 1.
    pub fn add(&mut self, hit: f64) {
        *self = self.with(Self { hits: hit, of: 1 });
    }

    /// Both lots of games as one.
    pub fn with(self, other: Self) -> Self {
        Self { hits: self.hits + other.hits, of: self.of + other.of }
    }

    pub fn value(self) -> Option<f64> {
        (self.of > 0).then(|| self.hits / self.of as f64)
    }

    /// Clopper and Pearson's interval for a few games, and else Wilson's.
    pub fn estimate(self, risk: Risk) -> Option<Estimate> {
        let (value, games, z) = (self.value()?, self.of as f64, risk.normal());
        if self.of < FEW {
            let least = |rate: Self| match rate.hits > 0.0 {
                true => root(0.0, 1.0, |chance| risk.is_over(2.0 * rate.upper_tail(chance))),
                false => 0.0,
            };
            return Some(Estimate { value, low: least(self), high: 1.0 - least(self.misses()) });
        }
        let centre = (self.hits + z * z / 2.0) / (games + z * z);
        let reach = z * (self.hits * (1.0 - value) + z * z / 4.0).sqrt() / (games + z * z);
        let (low, high) = ((centre - reach).clamp(0.0, value), (centre + reach).clamp(value, 1.0));
        Some(Estimate { value, low, high })
    }

    /// The difference from another rate, with Agresti and Caffo's interval. That is stretched to
    /// reach zero unless the exact test, too, tells the two apart.
    pub fn minus(self, other: Self, risk: Risk) -> Option<Estimate> {
        let value = self.value()? - other.value()?;
        let [(mine, my_variance), (theirs, their_variance)] = [self, other].map(|rate| {
            let games = rate.of as f64 + 2.0;
            let share = (rate.hits + 1.0) / games;
            (share, share * (1.0 - share) / games)
        });
        let (centre, reach) =
            (mine - theirs, risk.normal() * (my_variance + their_variance).sqrt());
        let (low, high) = ((centre - reach).clamp(-1.0, value), (centre + reach).clamp(value, 1.0));
        Some(match risk.is_over(pooled_p_of_rates(&[[self, other]])) {
            true => Estimate { value, low, high },
            false => Estimate { value, low: low.min(0.0), high: high.max(0.0) },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::assert_ends;
    use super::*;

    // The expected values are those of statsmodels' `proportion_confint` and
    // `confint_proportions_2indep`.

    #[test]
    fn a_rate_has_wilsons_interval_and_a_small_one_clopper_and_pearsons() {
        assert_ends(Rate::new(81, 263).estimate(Risk::USUAL), 0.2553, 0.3662);
        assert_ends(Rate::new(0, 20).estimate(Risk::USUAL), 0.0, 0.1684);
        assert_ends(Rate::new(1, 29).estimate(Risk::USUAL), 0.0009, 0.1776);
        assert_eq!(Rate::default().estimate(Risk::USUAL), None);
    }

    #[test]
    fn a_difference_has_agresti_and_caffos_interval() {
        assert_ends(Rate::new(56, 70).minus(Rate::new(48, 80), Risk::USUAL), 0.0525, 0.3358);
        assert_ends(Rate::new(5, 56).minus(Rate::new(0, 29), Risk::USUAL), -0.0289, 0.1712);
    }

    #[test]
    fn equal_coins_are_told_apart_about_one_time_in_twenty_at_most() {
        for games in [1, 2, 3, 5, 10, 30, 100] {
            let chance = |heads: u64| {
                let ways: f64 = (0..heads).map(|n| (games - n) as f64 / (n + 1) as f64).product();
                ways / 2f64.powi(games as i32)
            };
            let pairs = (0..=games).flat_map(|a| (0..=games).map(move |b| (a, b)));
            let alarms = pairs.filter(|&(a, b)| {
                Rate::new(a, games).minus(Rate::new(b, games), Risk::USUAL).unwrap().excludes(0.0)
            });
            let risk: f64 = alarms.map(|(a, b)| chance(a) * chance(b)).sum();
            assert!(risk < 0.05, "{risk} with {games} games");
        }
    }
}
