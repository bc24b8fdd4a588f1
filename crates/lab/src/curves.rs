//! What scouting believes: a weight for every logistic curve that the first side's share of the
//! wins might follow, along the places in a list of values.

use crate::stats::Rate;

/// How often a game is taken to go against any curve, so that one blunder rules out nothing.
const UPSETS: f64 = 0.02;

#[derive(Clone, Default)]
pub struct Curves {
    all: Vec<Curve>,
    places: usize,
}

#[derive(Clone)]
struct Curve {
    /// The place at which the game is fair.
    middle: f64,
    /// The places that it takes for the odds to grow e times; negative if they fall.
    width: f64,
    weight: f64,
}

impl Curves {
    /// Curves of every steepness, through all parts of so many places.
    pub fn new(places: usize) -> Self {
        let (last, middles) = ((places - 1) as f64, (2 * (places - 1)).min(800));
        let widths = (0..).map(|doublings| libm::ldexp(0.125, doublings));
        let widths: Vec<f64> = widths.take_while(|width| *width <= last / 2.0).collect();
        let through = |index: usize| {
            let middle = last * index as f64 / middles as f64;
            let both_ways = widths.iter().flat_map(|it| [*it, -it]);
            both_ways.map(move |width| Curve { middle, width, weight: 1.0 })
        };
        Self { all: (0..=middles).flat_map(through).collect(), places }
    }

    /// The same belief, as if each game had counted for a quarter.
    pub fn loosened(&self) -> Self {
        let most = self.all.iter().map(|curve| curve.weight).fold(0.0, f64::max);
        let mut loose = self.clone();
        loose.all.iter_mut().for_each(|it| it.weight = libm::pow(it.weight / most, 0.25));
        loose
    }

    /// Hears the first side's share of one game, where `even` would be a fair one.
    pub fn learn(&mut self, place: usize, share: f64, even: f64) {
        let game = Rate { hits: share, of: 1 };
        for curve in &mut self.all {
            let odds = libm::log(even / (1.0 - even)) + (place as f64 - curve.middle) / curve.width;
            curve.weight *= UPSETS + libm::exp(game.likelihood(odds));
        }
    }

    /// The places at which the curves have, on the whole, gone these parts of their way. Those
    /// before the half are rounded down, and the others up.
    pub fn places(&self, parts: &[f64]) -> Vec<usize> {
        let total: f64 = self.all.iter().map(|curve| curve.weight).sum();
        let gone = |place: usize| {
            let each = self.all.iter().map(|curve| {
                curve.weight / (1.0 + libm::exp((curve.middle - place as f64) / curve.width.abs()))
            });
            each.sum::<f64>() / total
        };
        let all: Vec<usize> = (0..self.places).collect();
        let place = |part: &f64| {
            let after = all.partition_point(|place| gone(*place) < *part);
            after.saturating_sub(usize::from(*part < 0.5)).min(all.len() - 1)
        };
        parts.iter().map(place).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lucky_run_narrows_the_places_and_loosening_widens_them_again() {
        let mut curves = Curves::new(301);
        for distance in [80, 40, 20, 10, 6, 4, 3, 2] {
            curves.learn(150 - distance, 1.0, 0.5);
            curves.learn(150 + distance, 0.0, 0.5);
        }
        let [sure, loose] = [&curves, &curves.loosened()].map(|it| it.places(&[0.1, 0.9]));
        assert!((140..150).contains(&sure[0]) && (151..160).contains(&sure[1]), "{sure:?}");
        assert!(loose[0] < 130 && loose[1] > 170, "{loose:?}");
    }
}
