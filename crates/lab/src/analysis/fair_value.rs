//! The value of an option at which the first side has an even share of the wins.

use serde_json::{Value, json};

use super::{Analysis, labelled};
use crate::Plan;
use crate::axis::tidy;
use crate::climb::Climb;
use crate::report::Fit;
use crate::report::figures::Unit::{Percent, Plain};
use crate::scout::step_of;
use crate::setting::Setting;
use crate::stats::{Crossing, Estimate, Rate};
use crate::tally::Tally;

/// How many steps from an estimate a value that the rules accept is looked for.
const FURTHEST_STEP: u32 = 8;
/// In tolerances: the widest interval that says anything, and the most movement that may be left.
const WIDEST: f64 = 8.0;
const MOST_LEFT: f64 = 2.5;
/// The fitted curve is drawn in so many pieces.
const PIECES: u32 = 80;

pub struct FairValue<'a> {
    plan: &'a Plan,
    series: &'a [Tally],
    /// The least difference between two values of the option.
    step: f64,
    /// Its ends are moved out to values that the option can take.
    crossing: Crossing,
    /// The nearest such value to the crossing.
    nearest: Option<f64>,
    /// How much further a stronger bot is likely to move it, where a ladder was climbed.
    movement_left: Option<f64>,
    /// Why there is no number although the games cross, and what it would take.
    doubt: Option<String>,
}

impl<'a> FairValue<'a> {
    /// What some settings say of the first option that is varied, if that is a number.
    pub fn of(plan: &'a Plan, series: &'a [Tally]) -> Option<Self> {
        let first = &series[0].setting;
        let step = step_of(&first.sample.options().get(&first.values[0].0)?.0.kind)?;
        let rates = series.iter().map(|Tally { setting, counts }| {
            let value = setting.values[0].1.trim().parse().ok()?;
            (setting.sides() == first.sides()).then_some((value, counts.sides[0].share))
        });
        let crossing = Crossing::of(&rates.collect::<Option<Vec<_>>>()?, first.even_share());
        // An option that can be any number is given to three places.
        let step = if step > 0.0 { step } else { 0.001 };
        let mut fair =
            Self { plan, series, step, crossing, nearest: None, movement_left: None, doubt: None };
        fair.snap();
        Some(fair)
    }

    /// Moves the numbers to values that the rules accept.
    fn snap(&mut self) {
        let accepted = |at: f64, way: f64| {
            let steps = at / self.step;
            let first = if way < 0.0 { (steps + 1e-9).floor() } else { (steps - 1e-9).ceil() };
            let mut values =
                (0..FURTHEST_STEP).map(|more| tidy((first + way * f64::from(more)) * self.step));
            values.find(|value| self.setting().game_with(self.option(), *value).is_some())
        };
        let Crossing { place, low, high, .. } = self.crossing;
        let nearest = place.and_then(|place| {
            let both = [accepted(place, 1.0), accepted(place, -1.0)].into_iter().flatten();
            both.min_by(|a, b| (a - place).abs().total_cmp(&(b - place).abs()))
        });
        let (low, high) =
            (low.and_then(|it| accepted(it, -1.0)), high.and_then(|it| accepted(it, 1.0)));
        (self.nearest, self.crossing.low, self.crossing.high) = (nearest, low, high);
    }

    /// Widens the interval by the movement that is left, or withholds the number.
    pub fn allow_for(&mut self, climb: &Climb) {
        let (arm, Some(top)) = (self.setting().arm, climb.rungs.last()) else { return };
        let (tolerance, estimate) = (climb.tolerances[arm], self.estimate());
        self.movement_left = estimate.and_then(|it| climb.movement_left(arm, it));
        let cause = match (estimate, self.movement_left) {
            (Some(it), _) if it.high - it.low > WIDEST * tolerance => {
                format!("With {} the wins change too little with it", top.bot)
            }
            (Some(_), Some(left)) if left.abs() <= MOST_LEFT * tolerance => {
                self.crossing.low = self.crossing.low.map(|low| low + left.min(0.0));
                self.crossing.high = self.crossing.high.map(|high| high + left.max(0.0));
                return self.snap();
            }
            (Some(it), Some(_)) => {
                format!("It is still moving: {} makes it {}", top.bot, Plain.estimate(it))
            }
            (Some(it), None) => format!("Only {} finds one, at {}", top.bot, Plain.estimate(it)),
            (None, _) => self.why_none().trim_end_matches('.').to_owned(),
        };
        self.doubt = Some(format!(
            "{cause}. The next step is a bot of {} simulations, which takes about three times as long \
             as this run did: allow for that with `--minutes`.",
            3 * top.simulations
        ));
        (self.nearest, self.crossing.low, self.crossing.high) = (None, None, None);
    }

    pub fn setting(&self) -> &Setting {
        &self.series[0].setting
    }

    /// The fitted curve over the values that were played, and the estimate.
    pub fn fit(&self) -> Option<Fit> {
        let values =
            || self.series.iter().filter_map(|it| it.setting.values[0].1.parse::<f64>().ok());
        let (from, to, level) =
            (values().reduce(f64::min)?, values().reduce(f64::max)?, self.setting().even_share());
        let places =
            (0..=PIECES).map(|piece| from + (to - from) * f64::from(piece) / f64::from(PIECES));
        let curve =
            places.map(|at| Some([at, self.crossing.fitted(level, at)?])).collect::<Option<_>>()?;
        Some(Fit {
            series: self.setting().caption(self.plan, 1),
            curve,
            estimate: self.estimate(),
            level,
        })
    }

    pub fn is_found(&self) -> bool {
        self.nearest.is_some()
    }

    pub fn option(&self) -> &str {
        &self.series[0].setting.values[0].0
    }

    pub fn arm(&self) -> String {
        self.plan.arms[self.series[0].setting.arm].to_string()
    }

    pub fn bot(&self) -> String {
        self.series[0].setting.lineup.name()
    }

    pub fn estimate(&self) -> Option<Estimate> {
        self.crossing.estimate()
    }

    pub fn report(&self, analysis: &mut Analysis) {
        let (label, option) = (self.series[0].setting.label(self.plan, 1), self.option());
        let interval = match (self.crossing.low, self.crossing.high) {
            (Some(low), Some(high)) => format!("{low} to {high}"),
            (Some(low), None) => format!("{low} or more; the games set no upper end"),
            (None, Some(high)) => format!("{high} or less; the games set no lower end"),
            (None, None) => String::new(),
        };
        let sentence = match self.nearest {
            Some(nearest) => format!("the fair `{option}` is {nearest} ({interval})."),
            None => format!(
                "no fair `{option}` was found. {}",
                self.doubt.clone().unwrap_or_else(|| self.why_none())
            ),
        };
        let widening = match self.movement_left.filter(|_| self.is_found()) {
            Some(0.0) => format!(
                " It has stopped moving by {}. A mistake that all these bots make would not show.",
                self.bot()
            ),
            Some(left) => format!(
                " That is with {}, and the interval allows for a stronger bot moving it by {left:+.1}.",
                self.bot()
            ),
            None => String::new(),
        };
        analysis.findings.push(labelled(&label, &format!("{sentence}{widening}")));
        if self.crossing.fits_badly {
            let sentence = format!(
                "the wins do not follow `{option}` in a smooth curve, so its interval may be too \
                 narrow. Go by the table."
            );
            analysis.warnings.push(labelled(&label, &sentence));
        }
    }

    fn why_none(&self) -> String {
        let (first, last) = (&self.series[0].setting, &self.series[self.series.len() - 1].setting);
        let all =
            self.series.iter().fold(Rate::default(), |all, it| all.with(it.counts.sides[0].share));
        let Some(share) = all.value() else { return "No game was finished.".to_owned() };
        format!(
            "From {} to {}, {} has {} of the wins in all. The option may not matter, the fair value \
             may lie further out, or the games may be too few.",
            first.values[0].1,
            last.values[0].1,
            first.sides()[0],
            Percent.number(share)
        )
    }

    pub fn json(&self) -> Value {
        let setting = &self.series[0].setting;
        let others = setting.values[1..].iter().map(|(key, value)| (key.clone(), json!(value)));
        json!({
            "arm": self.arm(),
            "with": others.collect::<serde_json::Map<_, _>>(),
            "bot": self.bot(),
            "option": self.option(),
            "side": setting.sides()[0],
            "value": self.nearest,
            "low": self.crossing.low,
            "high": self.crossing.high,
            "crossing": self.crossing.place,
            "movement_left": self.movement_left,
            "exact": false,
        })
    }
}
