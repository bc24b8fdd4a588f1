//! Two-sided p-values. Those of shares are exact: twice the smaller tail.

use special::{Beta, Error};

use super::{Mean, Rate};

/// With more games than this the normal curve is as good, and far quicker.
const MOST_EXACT: u64 = 5000;

fn normal_tails(z: f64) -> f64 {
    (z.abs() / std::f64::consts::SQRT_2).compl_error()
}

/// Past 10,000 degrees of freedom they hardly change.
pub fn student_tails(t: f64, freedom: f64) -> f64 {
    let freedom = freedom.min(10_000.0);
    (freedom / (freedom + t * t)).inc_beta(freedom / 2.0, 0.5, (freedom / 2.0).ln_beta(0.5))
}

impl Rate {
    /// The chance of at least so many hits, if each game is one with some chance.
    pub(super) fn upper_tail(self, chance: f64) -> f64 {
        let (a, b) = (self.hits, self.of as f64 - self.hits + 1.0);
        if a > 0.0 { chance.inc_beta(a, b, a.ln_beta(b)) } else { 1.0 }
    }

    pub(super) fn misses(self) -> Self {
        Self { hits: self.of as f64 - self.hits, of: self.of }
    }

    /// That of the binomial test against a chance.
    pub fn p_value(self, chance: f64) -> Option<f64> {
        let error = (chance * (1.0 - chance) / self.of as f64).sqrt();
        let (value, is_small) = (self.value()?, self.of <= MOST_EXACT);
        let tail = || self.upper_tail(chance).min(self.misses().upper_tail(1.0 - chance));
        Some(if is_small {
            (2.0 * tail()).min(1.0)
        } else {
            normal_tails((value - chance) / error)
        })
    }
}

/// That two rates are the same in every pair: Fisher's test for one pair, and for several the exact
/// form of Cochran, Mantel and Haenszel's. Parts of hits are rounded.
pub fn pooled_p_of_rates(pairs: &[[Rate; 2]]) -> f64 {
    let tables = pairs.iter().filter(|[a, b]| a.of > 0 && b.of > 0).map(|[a, b]| {
        let [own, other] = [a, b].map(|it| it.hits.round());
        (own, own + other, a.of as f64, (a.of + b.of) as f64)
    });
    let observed: f64 = tables.clone().map(|it| it.0).sum();
    if tables.clone().map(|it| it.3 as u64).sum::<u64>() > MOST_EXACT {
        let (mean, variance) = tables.fold((0.0, 0.0), |(mean, variance), (_, hits, own, all)| {
            let spread = own * (all - own) * hits * (all - hits) / (all * all * (all - 1.0));
            (mean + own * hits / all, variance + spread)
        });
        return if variance > 0.0 {
            normal_tails((observed - mean) / f64::sqrt(variance))
        } else {
            1.0
        };
    }
    let chances = tables.fold(vec![1.0], |so_far, (_, hits, own, all)| {
        let mut sums = vec![0.0; so_far.len() + own as usize];
        for (count, chance) in hypergeometric(hits, own, all).enumerate() {
            so_far
                .iter()
                .zip(&mut sums[count..])
                .for_each(|(earlier, sum)| *sum += earlier * chance);
        }
        sums
    });
    let [lower, upper]: [f64; 2] = [&chances[..=observed as usize], &chances[observed as usize..]]
        .map(|tail| tail.iter().sum());
    (2.0 * lower.min(upper)).min(1.0)
}

/// The chance of each number of hits among `own` games of `all`.
fn hypergeometric(hits: f64, own: f64, all: f64) -> impl Iterator<Item = f64> {
    let ways = |n: f64, k: f64| match (0.0..=n).contains(&k) {
        true => libm::lgamma(n + 1.0) - libm::lgamma(k + 1.0) - libm::lgamma(n - k + 1.0),
        false => f64::NEG_INFINITY,
    };
    let counts = (0..=own as u32).map(f64::from);
    counts.map(move |count| {
        libm::exp(ways(hits, count) + ways(all - hits, own - count) - ways(all, own))
    })
}

/// That two means are the same in every pair: Welch's test of the sum of the differences.
pub fn pooled_p_of_means(pairs: &[[Mean; 2]]) -> f64 {
    let terms = pairs.iter().flat_map(|[a, b]| [(*a, 1.0), (*b, -1.0)]);
    match Mean::sum(terms) {
        Some((value, variance, freedom)) if variance > 0.0 => {
            student_tails(value / variance.sqrt(), freedom)
        }
        Some((value, ..)) if value != 0.0 => 0.0,
        _ => 1.0,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn four_wins_of_four_come_one_time_in_eight() {
        assert!((Rate::new(4, 4).p_value(0.5).unwrap() - 0.125).abs() < 1e-9);
        assert_eq!(Rate::new(2, 4).p_value(0.5), Some(1.0));
    }

    #[test]
    fn the_lady_who_tells_all_eight_cups_has_two_chances_in_seventy() {
        let cups = [Rate::new(4, 4), Rate::new(0, 4)];
        assert!((pooled_p_of_rates(&[cups]) - 2.0 / 70.0).abs() < 1e-9);
        assert!((pooled_p_of_rates(&[cups, cups]) - 2.0 / 4900.0).abs() < 1e-9);
        assert!(pooled_p_of_rates(&[cups, [cups[1], cups[0]]]) > 0.99);
    }

    #[test]
    fn many_games_get_nearly_the_exact_answer() {
        let pair = |games| [[Rate::new(games / 2 + 35, games), Rate::new(games / 2 - 35, games)]];
        assert!((pooled_p_of_rates(&pair(2500)) - pooled_p_of_rates(&pair(2502))).abs() < 0.005);
    }
}
