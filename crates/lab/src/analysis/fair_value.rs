//! The value of an option at which the first side has an even share of the wins.

use serde_json::{Value, json};

use super::{Analysis, labelled, series, sweep};
use crate::Plan;
use crate::axis::tidy;
use crate::report::figures::Unit::{Percent, Plain};
use crate::report::{Measure, Plot};
use crate::scout::step_of;
use crate::stats::{Crossing, Estimate, Rate};
use crate::tally::Tally;

pub struct FairValue<'a> {
    plan: &'a Plan,
    series: &'a [Tally],
    /// Its ends are moved out to values that the option can take.
    crossing: Crossing,
    /// The nearest such value to the crossing.
    nearest: Option<f64>,
}

pub fn analyse(plan: &Plan, tallies: &[Tally], analysis: &mut Analysis) {
    let all: Vec<_> = series(tallies).filter_map(|series| FairValue::of(plan, series)).collect();
    all.iter().for_each(|fair| fair.report(analysis));
    analysis.fields.push(("fair_values", all.iter().map(FairValue::json).collect()));
    sweep::show(plan, tallies, analysis);

    let (option, mut worths) = (plan.sought(), Vec::new());
    let (bases, others): (Vec<_>, Vec<_>) =
        all.iter().partition(|it| it.series[0].setting.arm == 0);
    for (fair, base) in others.into_iter().zip(bases.iter().cycle()) {
        let (Some(own), Some(theirs)) = (fair.estimate(), base.estimate()) else { continue };
        let (arm, against, bot, worth) = (fair.arm(), base.arm(), fair.bot(), own.minus(theirs));
        let verdict = if worth.excludes(0.0) { "significant" } else { "not significant" };
        analysis.findings.push(format!(
            "With {bot}, the fair `{option}` of `{arm}` less that of `{against}` is {}, which is {verdict}.",
            Plain.difference(worth)
        ));
        worths.push(json!({ "arm": arm, "against": against, "bot": bot, "difference": worth }));
    }
    analysis.fields.push(("differences", worths.into()));
    analysis.findings.extend(all.chunks(plan.bots.len()).filter_map(steadiness));
    if plan.bots.len() == 1 && all.iter().any(FairValue::is_found) {
        analysis.warnings.push(format!(
            "A fair value is that of the bot, with its mistakes, and the interval covers only \
             chance. Give several strengths, like `--bot mcts:200,mcts:800`, to see whether \
             `{option}` moves."
        ));
    }
    let data = all.iter().filter_map(|it| Some((it.bot(), it.arm(), it.estimate()?)));
    let measure = Measure { label: format!("Fair {option}"), unit: Plain, guide: None };
    let plot = Plot::rows("fair-values", "The fair values, with 95% intervals.", &measure, data);
    analysis.plots.extend(plot.filter(|_| all.len() > 1));
}

/// Whether one arm's fair value is the same for the last bot as for the first.
fn steadiness(by_bot: &[FairValue]) -> Option<String> {
    let [first, .., last] = by_bot else { return None };
    let shift = last.estimate()?.minus(first.estimate()?);
    let verdict =
        if shift.excludes(0.0) { "so it depends on the bot" } else { "which is not significant" };
    let (from, to, option, arm) = (first.bot(), last.bot(), first.option(), first.arm());
    let shift = Plain.difference(shift);
    Some(format!(
        "From {from} to {to}, the fair `{option}` of `{arm}` moves by {shift}, {verdict}."
    ))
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
        let found = Crossing::of(&rates.collect::<Option<Vec<_>>>()?, first.even_share());
        // An option that can be any number is given to three places.
        let step = if step > 0.0 { step } else { 0.001 };
        let snapped = |at: Option<f64>, round: fn(f64) -> f64| Some(tidy(round(at? / step) * step));
        let crossing = Crossing {
            low: snapped(found.low, f64::floor),
            high: snapped(found.high, f64::ceil),
            ..found
        };
        Some(Self { plan, series, crossing, nearest: snapped(found.place, f64::round) })
    }

    pub fn is_found(&self) -> bool {
        self.nearest.is_some()
    }

    fn option(&self) -> &str {
        &self.series[0].setting.values[0].0
    }

    fn arm(&self) -> String {
        self.plan.arms[self.series[0].setting.arm].to_string()
    }

    fn bot(&self) -> String {
        self.series[0].setting.lineup.name()
    }

    fn estimate(&self) -> Option<Estimate> {
        let Crossing { place, low, high, .. } = self.crossing;
        Some(Estimate { value: place?, low: low?, high: high? })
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
            None => format!("no fair `{option}` was found. {}", self.why_none()),
        };
        analysis.findings.push(labelled(&label, &sentence));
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
        })
    }
}
