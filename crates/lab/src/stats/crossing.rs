//! Where a rate that rises or falls with some number crosses a level.
//!
//! The rate is taken to follow a logistic curve. The interval holds each place through which a
//! curve fits nearly as well as the best one does: the profile likelihood.

use libm::{exp, log, log1p};

use super::{Estimate, Rate, Risk, root};

/// How many places between the ends are tried before the best is refined.
const PLACES: usize = 200;

/// What some rates say of the place where they cross a level. It never reaches past the numbers at
/// which they were measured.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Crossing {
    /// The likeliest place, unless the rates do not cross or do not change.
    pub place: Option<f64>,
    /// The ends of its 95% interval. Where one is missing, the place may lie past the numbers.
    pub low: Option<f64>,
    pub high: Option<f64>,
    /// Whether the rates stray from the curve by more than chance explains.
    pub fits_badly: bool,
    /// By how much the log odds rise for one unit, on the likeliest curve.
    pub slope: f64,
}

struct Fit<'a> {
    rates: &'a [(f64, Rate)],
    /// The log odds of the level.
    offset: f64,
    steepest: f64,
}

impl Fit<'_> {
    /// The log likelihood of the best curve through a place.
    fn through(&self, place: f64) -> f64 {
        let slope = self.slope_through(place);
        self.rates
            .iter()
            .map(|&(at, rate)| rate.likelihood(self.offset + slope * (at - place)))
            .sum()
    }

    fn slope_through(&self, place: f64) -> f64 {
        let odds = |slope: f64, at: f64| self.offset + slope * (at - place);
        let is_too_low = |slope: f64| {
            let pulls = self.rates.iter().map(|&(at, rate)| {
                let share = |odds: f64| 1.0 / (1.0 + exp(-odds));
                let (hit, miss) = (share(odds(slope, at)), share(-odds(slope, at)));
                (at - place) * (rate.hits * miss - (rate.of as f64 - rate.hits) * hit)
            });
            pulls.sum::<f64>() > 0.0
        };
        root(-self.steepest, self.steepest, is_too_low)
    }
}

impl Rate {
    /// The log likelihood of these games, if a hit has such log odds.
    pub fn likelihood(self, odds: f64) -> f64 {
        let surprise = |odds: f64| (-odds).max(0.0) + log1p(exp(-odds.abs()));
        -self.hits * surprise(odds) - (self.of as f64 - self.hits) * surprise(-odds)
    }

    fn best_likelihood(self) -> f64 {
        let part = |count: f64| if count > 0.0 { count * log(count / self.of as f64) } else { 0.0 };
        part(self.hits) + part(self.of as f64 - self.hits)
    }
}

impl Crossing {
    /// Fits rates, each with the number at which it was measured.
    pub fn of(rates: &[(f64, Rate)], level: f64) -> Self {
        let mut rates: Vec<_> = rates.iter().copied().filter(|(_, rate)| rate.of > 0).collect();
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let nowhere = Self { place: None, low: None, high: None, fits_badly: false, slope: 0.0 };
        let gaps = rates.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let Some(gap) = gaps.filter(|gap| *gap > 0.0).reduce(f64::min) else { return nowhere };
        let (first, last) = (rates[0], rates[rates.len() - 1]);
        let fit = Fit { rates: &rates, offset: log(level / (1.0 - level)), steepest: 40.0 / gap };

        let step = (last.0 - first.0) / PLACES as f64;
        let places = (0..PLACES).map(|n| first.0 + n as f64 * step);
        let mut places: Vec<f64> = places.chain(rates.iter().map(|it| it.0)).collect();
        places.extend(rates.windows(2).map(|pair| (pair[0].0 + pair[1].0) / 2.0));
        places.sort_by(f64::total_cmp);
        let profile: Vec<_> = places.into_iter().map(|at| (at, fit.through(at))).collect();
        let best = profile.iter().map(|it| it.1).fold(f64::MIN, f64::max);
        let span = |least: f64| {
            let mut good = profile.iter().filter(|it| it.1 >= least).map(|it| it.0);
            let from = good.next().unwrap_or(first.0);
            (from, good.next_back().unwrap_or(from))
        };

        let least = best - Risk::USUAL.normal().powi(2) / 2.0;
        let (low, high) = span(least);
        let refined = |from, to| root(from, to, |at| fit.through(at) >= least);
        let low = (low > first.0).then(|| refined(low, (low - step).max(first.0)));
        let high = (high < last.0).then(|| refined(high, (high + step).min(last.0)));
        // Where the rate leaps from all to nothing, every place in the gap is as likely.
        let (from, to) = span(best - 1e-4);
        let place = (from + to) / 2.0;
        let misses = |(at, rate): (f64, Rate)| {
            (place - at).abs() < step
                && rate.estimate(Risk::USUAL).is_some_and(|it| it.excludes(level))
        };
        let is_beyond = low.is_none() && misses(first) || high.is_none() && misses(last);
        if is_beyond || low.is_none() && high.is_none() {
            return nowhere;
        }
        let deviance = 2.0 * (rates.iter().map(|it| it.1.best_likelihood()).sum::<f64>() - best);
        let fits_badly = is_too_much(deviance, rates.len() - 2);
        Self { place: Some(place), low, high, fits_badly, slope: fit.slope_through(place) }
    }

    /// The place with its interval, if that has both ends.
    pub fn estimate(&self) -> Option<Estimate> {
        Some(Estimate { value: self.place?, low: self.low?, high: self.high? })
    }

    /// The rate that the likeliest curve through a level has at some number.
    pub fn fitted(&self, level: f64, at: f64) -> Option<f64> {
        let odds = log(level / (1.0 - level)) + self.slope * (at - self.place?);
        Some(1.0 / (1.0 + exp(-odds)))
    }
}

/// Whether a χ² is in its top hundredth, by Wilson and Hilferty's cube root.
fn is_too_much(deviance: f64, freedom: usize) -> bool {
    let variance = 2.0 / (9.0 * freedom as f64);
    freedom > 0 && libm::cbrt(deviance / freedom as f64) > 1.0 - variance + 2.326 * variance.sqrt()
}

#[cfg(test)]
mod tests {
    use henka_game::Dice;

    use super::*;

    fn crossing(hits: &[u64], of: u64) -> Crossing {
        let rates = (0..).map(f64::from).zip(hits.iter().map(|hits| Rate::new(*hits, of)));
        Crossing::of(&rates.collect::<Vec<_>>(), 0.5)
    }

    #[test]
    fn bliss_beetles_have_the_median_dose_that_a_binomial_glm_finds() {
        let doses = [1.6907, 1.7242, 1.7552, 1.7842, 1.8113, 1.8369, 1.8610, 1.8839];
        let killed =
            [(6, 59), (13, 60), (18, 62), (28, 56), (52, 63), (53, 59), (61, 62), (60, 60)];
        let rates = doses.into_iter().zip(killed.map(|(hits, of)| Rate::new(hits, of)));
        let found = Crossing::of(&rates.collect::<Vec<_>>(), 0.5);
        // From statsmodels' GLM, with the ends by its deviance.
        for (found, known) in [(found.place, 1.7717), (found.low, 1.7640), (found.high, 1.7792)] {
            assert!((found.unwrap() - known).abs() < 5e-4, "{found:?} is not {known}");
        }
        assert!(!found.fits_badly);
    }

    #[test]
    fn a_leap_is_placed_in_the_middle_of_its_gap() {
        let Crossing { place, low, high, .. } = crossing(&[30, 30, 0, 0], 30);
        assert!((place.unwrap() - 1.5).abs() < 0.02);
        assert!((1.0..1.1).contains(&low.unwrap()) && (1.9..2.0).contains(&high.unwrap()));
    }

    #[test]
    fn rates_that_do_not_cross_have_no_place() {
        for hits in [[30, 30, 30], [0, 0, 0], [30, 28, 24], [15, 15, 15], [14, 17, 15]] {
            assert_eq!(crossing(&hits, 30).place, None, "{hits:?}");
        }
    }

    #[test]
    fn a_crossing_at_the_last_number_is_open_on_that_side() {
        let Crossing { place, low, high, .. } = crossing(&[30, 27, 15], 30);
        assert!(place.unwrap() > 1.9 && low.is_some() && high.is_none());
    }

    #[test]
    fn rates_that_zigzag_fit_badly() {
        assert!(crossing(&[100, 95, 30, 75, 5, 0], 100).fits_badly);
    }

    #[test]
    fn the_interval_holds_the_true_place_about_nineteen_times_in_twenty() {
        let (mut dice, truth) = (Dice::new(1), 2.3);
        let mut holds = || {
            let hits = [0.0, 1.0, 2.0, 3.0, 4.0].map(|at| {
                let chance = (1e6 / (1.0 + exp(at - truth))) as usize;
                (0..30).filter(|_| dice.below(1_000_000) < chance).count() as u64
            });
            let Crossing { low, high, .. } = crossing(&hits, 30);
            low.is_none_or(|low| low < truth) && high.is_none_or(|high| truth < high)
        };
        let held = (0..100).filter(|_| holds()).count();
        assert!((89..=99).contains(&held), "{held}");
    }
}
