//! Whether more thinking wins more.

use henka_text::listed;
use serde_json::json;

use super::{Analysis, labelled};
use crate::Plan;
use crate::report::figures::NOTHING;
use crate::report::figures::Unit::{Percent, Plain};
use crate::report::{Measure, Plot, Table};
use crate::stats::{Estimate, Rate, Risk, ratings};
use crate::tally::Tally;

/// A side that has more than this share, whichever bot plays it, leaves skill little to show.
const LOPSIDED: f64 = 0.85;

pub fn analyse(plan: &Plan, tallies: &[Tally], analysis: &mut Analysis) {
    let arm_of = |tally: &Tally| plan.arms[tally.setting.arm].to_string();
    let label = |tally: &Tally| if plan.arms.len() > 1 { arm_of(tally) } else { String::new() };
    let share = |tally: &Tally| tally.counts.challenger.estimate(Risk::USUAL);
    let arms: Vec<&[Tally]> = tallies.chunk_by(|a, b| a.setting.arm == b.setting.arm).collect();
    // Each bot against the one before it comes first.
    let ladders = || arms.iter().map(|matches| &matches[..plan.bots.len() - 1]);
    for rungs in ladders() {
        analysis.findings.push(labelled(&label(&rungs[0]), &finding(plan, rungs)));
        analysis.warnings.extend(lopsidedness(rungs).map(|it| labelled(&label(&rungs[0]), &it)));
    }

    let rows = tallies.iter().map(|it| {
        let elo = elo(it).map_or(NOTHING.into(), in_points);
        [
            label(it),
            it.setting.lineup.name(),
            it.counts.finished.to_string(),
            Percent.estimate(share(it)),
            elo,
        ]
    });
    let title = "The matches: in each the first bot challenges, taking each side in turn";
    analysis.tables.extend(Table::new(
        title,
        ["", "", "finished", "challenger's share", "Elo"],
        2,
        rows,
    ));

    let even = tallies[0].setting.even_share();
    let guide = tallies.iter().all(|it| it.setting.even_share() == even).then_some(even);
    let measure =
        Measure { label: "The challenger's share of the wins".into(), unit: Percent, guide };
    let data = ladders()
        .flatten()
        .filter_map(|it| Some((it.setting.arm_title(plan), it.setting.lineup.name(), share(it)?)));
    analysis.plots.extend(Plot::rows(
        "ladder",
        "Each bot against the one below it, with 95% intervals.",
        &measure,
        data,
    ));

    let rungs = ladders().flatten().map(|it| {
        let lineup = &it.setting.lineup;
        let (challenger, against) = (lineup.challenger.as_ref().map(ToString::to_string), lineup.bot.to_string());
        json!({ "arm": arm_of(it), "challenger": challenger, "against": against, "share": share(it), "p": it.counts.challenger.p_value(it.setting.even_share()), "elo": elo(it) })
    });
    analysis.fields.push(("rungs", rungs.collect()));
    rate(plan, &arms, analysis);
}

/// Each bot's Elo rating in each arm of two sides, from all its matches.
fn rate(plan: &Plan, arms: &[&[Tally]], analysis: &mut Analysis) {
    let of_arm = |tallies: &&[Tally]| {
        let matches = tallies.iter().map(|it| (it.setting.lineup.places, it.counts.challenger));
        let (arm, title) = (tallies[0].setting.arm, tallies[0].setting.arm_title(plan));
        let all =
            ratings(plan.bots.len(), &matches.collect::<Vec<_>>()).into_iter().zip(&plan.bots);
        all.map(move |(rating, bot)| (plan.arms[arm].to_string(), title.clone(), bot, rating))
    };
    let rated: Vec<_> =
        arms.iter().filter(|it| it[0].counts.sides.len() == 2).flat_map(of_arm).collect();
    let rows = rated
        .iter()
        .map(|(arm, _, bot, rating)| [arm.clone(), bot.to_string(), in_points(*rating)]);
    analysis.tables.extend(Table::new(
        "Ratings, with the first bot at 0",
        ["", "", "Elo"],
        2,
        rows,
    ));
    let data =
        rated.iter().map(|(_, title, bot, rating)| (title.clone(), bot.to_string(), *rating));
    let measure = Measure { label: "Elo rating".into(), unit: Plain, guide: None };
    analysis.plots.extend(Plot::rows(
        "ratings",
        "Ratings from all the matches, with 95% intervals.",
        &measure,
        data,
    ));
    let each =
        rated.iter().map(|(arm, _, bot, rating)| json!({ "arm": arm, "bot": bot, "elo": rating }));
    analysis.fields.push(("ratings", each.collect()));
}

fn in_points(elo: Estimate) -> String {
    format!("{:+.0} ({:+.0} to {:+.0})", elo.value, elo.low, elo.high)
}

fn finding(plan: &Plan, rungs: &[Tally]) -> String {
    let even = rungs[0].setting.even_share();
    let all = rungs.iter().fold(Rate::default(), |all, it| all.with(it.counts.challenger));
    let Some(share) = all.estimate(Risk::shared_by(plan.arms.len())) else {
        return "no game was finished.".to_owned();
    };
    let verdict = match share {
        _ if share.low > even => "skill matters",
        _ if share.high < even => "the challengers do significantly worse",
        _ => "these games do not show that skill matters",
    };
    let (share, even_text) = (Percent.estimate(share), Percent.number(even));
    let sentence =
        format!("{verdict}. The challengers have {share} of the wins, where {even_text} is even.");
    let risk = Risk::shared_by(plan.arms.len() * rungs.len());
    let is_clear =
        |it: &&Tally| it.counts.challenger.estimate(risk).is_some_and(|it| it.low > even);
    let clear: Vec<_> = rungs.iter().filter(is_clear).map(|it| it.setting.lineup.name()).collect();
    match clear.len() {
        _ if rungs.len() == 1 => sentence,
        0 => sentence + " On no single rung is the gain significant.",
        count if count == rungs.len() => sentence + " The gain is significant on every rung.",
        _ => format!(
            "{sentence} Rung by rung, the gain is significant for {} only.",
            listed(clear, "and")
        ),
    }
}

fn lopsidedness(rungs: &[Tally]) -> Option<String> {
    rungs[0].setting.sides().iter().enumerate().find_map(|(index, side)| {
        let all =
            rungs.iter().fold(Rate::default(), |all, it| all.with(it.counts.sides[index].share));
        let share = Percent.number(all.value().filter(|share| *share > LOPSIDED)?);
        Some(format!(
            "the side `{side}` has {share} of the wins whichever bot plays it, which hides skill. \
             `henka lab komi` finds a fair setting."
        ))
    })
}

/// The challenger's lead in Elo points, between two sides of which both have won something.
fn elo(Tally { counts, .. }: &Tally) -> Option<Estimate> {
    let share = counts.challenger.estimate(Risk::USUAL)?;
    let elo = share.map(|share| 400.0 * libm::log10(share / (1.0 - share)));
    (counts.sides.len() == 2 && elo.low.is_finite() && elo.high.is_finite()).then_some(elo)
}
