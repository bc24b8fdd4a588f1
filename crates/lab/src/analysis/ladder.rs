//! Whether more thinking wins more.

use henka_text::listed;
use serde_json::json;

use super::{Analysis, labelled};
use crate::Plan;
use crate::report::figures::NOTHING;
use crate::report::figures::Unit::Percent;
use crate::report::{Measure, Plot, Table};
use crate::stats::{Estimate, Rate, Risk};
use crate::tally::Tally;

/// A side that has more than this share, whichever bot plays it, leaves skill little to show.
const LOPSIDED: f64 = 0.85;

pub fn analyse(plan: &Plan, tallies: &[Tally], analysis: &mut Analysis) {
    let arm_of = |tally: &Tally| plan.arms[tally.setting.arm].to_string();
    let label = |tally: &Tally| if plan.arms.len() > 1 { arm_of(tally) } else { String::new() };
    let share = |tally: &Tally| tally.counts.challenger.estimate(Risk::USUAL);
    for rungs in tallies.chunks(plan.bots.len() - 1) {
        analysis.findings.push(labelled(&label(&rungs[0]), &finding(plan, rungs)));
        analysis.warnings.extend(lopsidedness(rungs).map(|it| labelled(&label(&rungs[0]), &it)));
    }

    let rows = tallies.iter().map(|it| {
        let elo = elo(it).map_or(NOTHING.into(), |it| {
            format!("{:+.0} ({:+.0} to {:+.0})", it.value, it.low, it.high)
        });
        [
            label(it),
            it.setting.lineup.name(),
            it.counts.finished.to_string(),
            Percent.estimate(share(it)),
            elo,
        ]
    });
    let title = "The ladder: on each rung the first bot challenges, taking each side in turn";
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
    let data =
        tallies.iter().filter_map(|it| Some((label(it), it.setting.lineup.name(), share(it)?)));
    analysis.plots.extend(Plot::rows(
        "ladder",
        "Each bot against the one below it, with 95% intervals.",
        &measure,
        data,
    ));

    let rungs = tallies.iter().map(|it| {
        let lineup = &it.setting.lineup;
        let (challenger, against) = (lineup.challenger.as_ref().map(ToString::to_string), lineup.bot.to_string());
        json!({ "arm": arm_of(it), "challenger": challenger, "against": against, "share": share(it), "elo": elo(it) })
    });
    analysis.fields.push(("rungs", rungs.collect()));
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
