//! Ways in which any experiment can mislead.

use std::collections::BTreeMap;

use henka_text::listed;

use crate::Plan;
use crate::ledger::Failure;
use crate::report::figures::Unit::Percent;
use crate::report::figures::games;
use crate::tally::{Tally, Uses};

pub fn all(plan: &Plan, tallies: &[Tally], failures: &[Failure]) -> Vec<String> {
    let arms: Vec<&[Tally]> = tallies.chunk_by(|a, b| a.setting.arm == b.setting.arm).collect();
    let mut warnings = Vec::new();
    warnings.extend(arms[1..].iter().flat_map(|arm| defaults(plan, &arms[0][0], &arm[0])));
    warnings.extend(
        arms.iter().flat_map(|arm| verbs(plan, arm).into_iter().chain(idle_rules(plan, arm))),
    );
    warnings.extend(repetition(tallies));
    warnings.extend(unfinished(tallies));
    warnings.extend(failed(tallies, failures));
    warnings
}

/// The options that differ between two arms although nobody asked for that.
fn defaults(plan: &Plan, base: &Tally, other: &Tally) -> Vec<String> {
    let [first, second] = [base, other].map(|tally| &plan.arms[tally.setting.arm]);
    let (mine, theirs) = (base.setting.sample.options(), other.setting.sample.options());
    let warning = |(key, value): (&String, _)| {
        let (_, other) = theirs.iter().find(|(spec, _)| spec.name == *key)?;
        let is_set = [first, second].map(|arm| arm.sets(key) || plan.options.contains_key(key));
        let is_meant =
            is_set == [true; 2] || is_set.contains(&true) && first.variant == second.variant;
        (value != other && !is_meant && !plan.varied().contains(key)).then(|| {
            format!(
                "The arms' defaults differ: `{key}` is {value} in `{first}` and {other} in \
                 `{second}`, so a difference may come from that and not from the rules. Set it for \
                 both with `--set {key}=…`."
            )
        })
    };
    mine.iter().map(|(spec, value)| (&spec.name, value)).filter_map(warning).collect()
}

/// The verbs that a bot could have kept for the right moment, and spent at once or never.
fn verbs(plan: &Plan, arm: &[Tally]) -> Vec<String> {
    let name = &plan.arms[arm[0].setting.arm];
    let mut complaints: BTreeMap<_, Vec<String>> = BTreeMap::new();
    for same_bots in arm.chunk_by(|a, b| a.setting.lineup.name() == b.setting.lineup.name()) {
        let mut totals: BTreeMap<&String, (u64, u64)> = BTreeMap::new();
        let all = same_bots.iter().flat_map(|tally| &tally.counts.verbs);
        for (verb, Uses { times, early, .. }) in all.filter(|(_, uses)| uses.is_optional) {
            let total = totals.entry(verb).or_default();
            *total = (total.0 + times, total.1 + early);
        }
        let bots = same_bots[0].setting.lineup.name();
        for (verb, (times, early)) in totals.into_iter().filter(|(_, it)| 2 * it.1 >= it.0) {
            let share =
                (times > 0).then(|| format!(" ({})", Percent.number(early as f64 / times as f64)));
            complaints
                .entry((verb, times > 0))
                .or_default()
                .push(format!("{bots}{}", share.unwrap_or_default()));
        }
    }
    let warning = |((verb, is_used), bots): ((&String, bool), Vec<String>)| match is_used {
        true => format!(
            "In `{name}`, most uses of `{verb}` come in the first two moves or the first tenth of \
             the game, with {}. A bot that spends it at once may not measure what it is worth.",
            listed(bots, "and")
        ),
        false => format!(
            "In `{name}`, `{verb}` is never used by {}, so those games do not measure it.",
            listed(bots, "or")
        ),
    };
    complaints.into_iter().map(warning).collect()
}

/// The rules that made no difference to any game of an arm.
fn idle_rules(plan: &Plan, arm: &[Tally]) -> Option<String> {
    let is_idle = |rule: &&String| {
        arm.iter().all(|it| it.counts.rules.get(*rule).is_none_or(|it| it.games == 0))
    };
    let idle =
        listed(arm[0].counts.rules.keys().filter(is_idle).map(|it| format!("`{it}`")), "and");
    let has_games = arm.iter().any(|tally| tally.counts.sound() > 0);
    let name = &plan.arms[arm[0].setting.arm];
    (has_games && !idle.is_empty()).then(|| format!("In `{name}`, {idle} never came into play."))
}

/// Games that are the same but for being played again are no more evidence than one.
fn repetition(tallies: &[Tally]) -> Option<String> {
    let long_enough =
        tallies.iter().filter(|it| it.counts.moves.value().is_some_and(|it| it >= 6.0));
    let mut counts = long_enough.map(|it| (it.counts.distinct.len() as u64, it.counts.compared));
    let (distinct, compared) = counts.find(|(distinct, compared)| 2 * distinct < *compared)?;
    Some(format!(
        "Only {distinct} of {} differ from each other, so the intervals are too narrow. \
         `--opening 2` starts each with two random actions.",
        games(compared)
    ))
}

fn unfinished(tallies: &[Tally]) -> Option<String> {
    let count: u64 = tallies.iter().map(|tally| tally.counts.unfinished).sum();
    (count > 0).then(|| {
        format!(
            "{} reached the cap on actions. Unfinished games are not draws, and are left out of \
             the results, which may skew those. `--cap` sets the cap.",
            games(count)
        )
    })
}

fn failed(tallies: &[Tally], failures: &[Failure]) -> Option<String> {
    let count = games(tallies.iter().map(|tally| tally.counts.failed).sum());
    let Failure { game, message } = failures.first()?;
    Some(format!(
        "{count} failed. Failed games are left out of the results, which may skew those. The \
         first is game {game}:\n{message}"
    ))
}
