//! A search for fair values: each arm's, how they differ, and how they move with the bot.

use serde_json::json;

use super::fair_value::FairValue;
use super::{Analysis, series, sweep};
use crate::Plan;
use crate::climb::Climb;
use crate::report::figures::Unit::Plain;
use crate::report::{Measure, Plot, Table};
use crate::tally::Tally;

pub fn analyse(plan: &Plan, climb: Option<&Climb>, tallies: &[Tally], analysis: &mut Analysis) {
    let mut all: Vec<_> =
        series(tallies).filter_map(|series| FairValue::of(plan, series)).collect();
    if let Some(climb) = climb {
        all.iter_mut().for_each(|fair| fair.allow_for(climb));
        show_climb(plan, climb, tallies, analysis);
    }
    all.iter().for_each(|fair| fair.report(analysis));
    analysis.fields.push(("fair_values", all.iter().map(FairValue::json).collect()));
    sweep::show(plan, tallies, &all, analysis);

    let (option, mut worths) = (plan.sought(), Vec::new());
    let (bases, others): (Vec<_>, Vec<_>) = all.iter().partition(|it| it.setting().arm == 0);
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
    analysis
        .findings
        .extend(all.chunk_by(|a, b| a.setting().arm == b.setting().arm).filter_map(steadiness));
    if plan.bots.len() == 1 && all.iter().any(FairValue::is_found) {
        analysis.warnings.push(format!(
            "A fair value is that of the bot, with its mistakes, and the interval covers only \
             chance. Leave `--bot` out, and the lab tries stronger bots until `{option}` stops \
             moving."
        ));
    }
    let data = all.iter().filter_map(|it| {
        Some((it.setting().caption(plan, 1), it.setting().caption(plan, 1), it.estimate()?))
    });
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

/// The ladder of bots that was climbed, with what scouting found on each rung.
fn show_climb(plan: &Plan, climb: &Climb, tallies: &[Tally], analysis: &mut Analysis) {
    let rungs =
        (0..plan.arms.len()).flat_map(|arm| climb.rungs.iter().map(move |rung| (arm, rung)));
    let label =
        |arm: usize| if plan.arms.len() > 1 { plan.arms[arm].to_string() } else { String::new() };
    let rows = rungs.clone().map(|(arm, rung)| {
        [label(arm), rung.bot.clone(), Plain.estimate(rung.crossings[arm].estimate())]
    });
    let (option, title) =
        (format!("fair {}", plan.sought()), "The ladder of bots, from the scouting games of each");
    analysis.tables.extend(Table::new(title, ["", "", &option], 2, rows));

    let data = rungs.clone().filter_map(|(arm, rung)| {
        let setting = &tallies.iter().find(|it| it.setting.arm == arm)?.setting;
        Some((setting.caption(plan, 1), rung.bot.clone(), rung.crossings[arm].estimate()?))
    });
    let measure = Measure { label: henka_text::capitalised(&option), unit: Plain, guide: None };
    analysis.plots.extend(Plot::rows(
        "ladder",
        "The fair value with each bot, with 95% intervals.",
        &measure,
        data,
    ));
    let each = rungs.map(|(arm, rung)| {
        json!({ "arm": plan.arms[arm].to_string(), "bot": rung.bot, "estimate": rung.crossings[arm].estimate() })
    });
    analysis.fields.push(("ladder", each.collect()));
}
