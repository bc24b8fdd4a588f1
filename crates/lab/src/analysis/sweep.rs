//! What happens as options change.

use henka_text::listed;

use super::fair_value::FairValue;
use super::{Analysis, fairness, labelled, series};
use crate::Plan;
use crate::report::figures::Unit::{Percent, Plain};
use crate::report::{Measure, Plot, Table, tables};
use crate::stats::{Estimate, Risk};
use crate::tally::{Counts, Tally};

pub fn analyse(plan: &Plan, tallies: &[Tally], analysis: &mut Analysis) {
    let risk = Risk::shared_by(tallies.iter().map(fairness::sides_tested).sum());
    let mut fair_values = Vec::new();
    for series in series(tallies) {
        analysis
            .findings
            .push(labelled(&series[0].setting.label(plan, 1), &evenness(series, risk)));
        if let Some(fair) = FairValue::of(plan, series).filter(FairValue::is_found) {
            fair.report(analysis);
            fair_values.push(fair);
        }
    }
    analysis.fields.push(("fair_values", fair_values.iter().map(FairValue::json).collect()));
    show(plan, tallies, &fair_values, analysis);
    let measure = Measure { label: "Moves".into(), unit: Plain, guide: None };
    let caption = "The mean length of a game, with 95% intervals.";
    analysis.plots.extend(curves(plan, tallies, "moves", caption, &measure, |it| {
        it.moves.estimate(Risk::USUAL)
    }));
}

fn evenness(series: &[Tally], risk: Risk) -> String {
    let played = series.iter().filter(|tally| tally.counts.finished > 0);
    let (uneven, others): (Vec<_>, Vec<_>) =
        played.partition(|it| fairness::uneven_sides(it, risk).next().is_some());
    let option = &series[0].setting.values[0].0;
    let values =
        |tallies: &[&Tally]| listed(tallies.iter().map(|it| &it.setting.values[0].1), "or");
    match (uneven.is_empty(), others.is_empty()) {
        (true, true) => "no game was finished.".to_owned(),
        (true, false) => format!("the wins are not significantly uneven at any `{option}` tried."),
        (false, true) => format!("the wins are significantly uneven at every `{option}` tried."),
        (false, false) => format!(
            "the wins are significantly uneven where `{option}` is {}, and not shown to be where it is {}.",
            values(&uneven),
            values(&others)
        ),
    }
}

/// The first side's share at each value of the first option that is varied.
pub fn show(plan: &Plan, tallies: &[Tally], fair_values: &[FairValue], analysis: &mut Analysis) {
    let first = &tallies[0].setting;
    let is_alike = tallies.iter().all(|tally| tally.setting.sides() == first.sides());
    let side = if is_alike { &first.sides()[0] } else { "the first side" };
    let rows = tallies.iter().map(|Tally { setting, counts }| {
        let share = Percent.estimate(counts.sides[0].share.estimate(Risk::USUAL));
        let [finished, draws] = [counts.finished, counts.draws].map(|count| count.to_string());
        let [lead, moves] = [counts.sides[0].lead, counts.moves].map(tables::mean);
        [setting.label(plan, 1), setting.values[0].1.clone(), finished, draws, share, lead, moves]
    });
    let headings =
        ["", &first.values[0].0, "finished", "draws", "share of the wins", "lead", "moves"];
    analysis.tables.extend(Table::new(&format!("How {side} does"), headings, 1, rows));

    let label = henka_text::capitalised(&format!("{side}'s share of the wins"));
    let measure = Measure { label, unit: Percent, guide: is_alike.then(|| first.even_share()) };
    let caption = "Who wins, with draws split and 95% intervals.";
    let plot = curves(plan, tallies, "share", caption, &measure, |it| {
        it.sides[0].share.estimate(Risk::USUAL)
    });
    let fits = fair_values.iter().filter_map(FairValue::fit);
    analysis.plots.extend(plot.map(|plot| plot.with_fits(fits, &measure)));
}

fn curves(
    plan: &Plan,
    tallies: &[Tally],
    name: &str,
    caption: &str,
    measure: &Measure,
    estimate: fn(&Counts) -> Option<Estimate>,
) -> Option<Plot> {
    let data = tallies.iter().filter_map(|Tally { setting, counts }| {
        Some((setting.caption(plan, 1), setting.values[0].1.clone(), estimate(counts)?))
    });
    Plot::curves(name, caption, &tallies[0].setting.values[0].0, measure, data.collect())
}
