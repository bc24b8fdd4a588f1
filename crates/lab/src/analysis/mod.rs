//! What follows from an experiment's games, and what does not. Each study has a file.

mod cautions;
mod compare;
mod fair_study;
mod fair_value;
mod fairness;
mod ladder;
mod perfect_play;
mod sweep;

use serde_json::Value;

use crate::ledger::Failure;
use crate::report::{Plot, Table};
use crate::results::Groundwork;
use crate::tally::Tally;
use crate::{Plan, Shard, Study};

/// A study's answer.
#[derive(Default)]
pub struct Analysis {
    /// Plain sentences on what the games show.
    pub findings: Vec<String>,
    /// Reasons not to take those at their word.
    pub warnings: Vec<String>,
    pub tables: Vec<Table>,
    pub plots: Vec<Plot>,
    /// What it adds to the JSON.
    pub fields: Vec<(&'static str, Value)>,
}

pub fn of(
    plan: &Plan,
    shard: Shard,
    groundwork: &Groundwork,
    tallies: &[Tally],
    failures: &[Failure],
) -> Analysis {
    let mut analysis =
        Analysis { warnings: cautions::all(plan, tallies, failures), ..Analysis::default() };
    match plan.study {
        _ if shard != Shard::WHOLE => {
            let note = format!("This is only shard {shard}. `henka lab merge` joins the shards.");
            analysis.findings.push(note);
        }
        Study::Run => analysis.findings.push(fairness::of_run(plan, &tallies[0])),
        Study::Compare => compare::analyse(plan, tallies, &mut analysis),
        Study::Sweep => sweep::analyse(plan, tallies, &mut analysis),
        Study::Komi => match groundwork.fair_komis().filter(|_| plan.climbs) {
            Some(komis) => return perfect_play::fair_komis(plan, &komis),
            None => fair_study::analyse(plan, groundwork.climb.as_ref(), tallies, &mut analysis),
        },
        Study::Ladder => ladder::analyse(plan, tallies, &mut analysis),
    }
    perfect_play::analyse(plan, &groundwork.exact, tallies, &mut analysis);
    analysis
}

/// The runs of settings that differ only in the first option that the study varies.
fn series(tallies: &[Tally]) -> impl Iterator<Item = &[Tally]> {
    tallies.chunk_by(|Tally { setting: a, .. }, Tally { setting: b, .. }| {
        a.arm == b.arm
            && a.lineup.name() == b.lineup.name()
            && a.values.get(1..) == b.values.get(1..)
    })
}

/// A sentence about some settings, led by their label if they have one.
fn labelled(label: &str, sentence: &str) -> String {
    if label.is_empty() {
        henka_text::capitalised(sentence)
    } else {
        format!("{label}: {sentence}")
    }
}
