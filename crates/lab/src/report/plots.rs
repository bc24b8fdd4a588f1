//! The plots that every study has.

use std::collections::BTreeSet;

use super::figures::{Unit, games};
use super::{Measure, Plot};
use crate::stats::{Histogram, Rate, Risk};
use crate::tally::Tally;
use crate::{Plan, Study};

/// The most settings that are plotted one by one. Of more, some are taken at even steps.
const MAX_SHOWN: usize = 6;

pub fn usual(plan: &Plan, tallies: &[Tally]) -> Vec<Plot> {
    let steps = (0..tallies.len().min(MAX_SHOWN)).map(|step| match tallies.len() {
        ..=MAX_SHOWN => step,
        all => step * (all - 1) / (MAX_SHOWN - 1),
    });
    let shown: Vec<_> =
        steps.map(|index| (tallies[index].setting.caption(plan, 0), &tallies[index])).collect();
    // The values at which a fair one is sought differ from arm to arm, so they are taken together.
    let is_pooled = plan.study == Study::Komi;
    let series = match is_pooled {
        true => tallies.iter().map(|it| (it.setting.caption(plan, 1), it)).collect(),
        false => shown.clone(),
    };
    let histograms = |of: &dyn Fn(&Tally) -> Option<&Histogram>| {
        pooled(series.iter().filter_map(|(label, tally)| Some((label, of(tally)?))))
    };
    let first_sides: BTreeSet<_> = tallies.iter().map(|it| &it.setting.sides()[0]).collect();
    let leader =
        first_sides.first().filter(|_| first_sides.len() == 1).map_or("the first side", |it| it);

    let mut plots = vec![
        wins(plan, tallies).filter(|_| matches!(plan.study, Study::Run | Study::Compare)),
        Plot::bins(
            "leads",
            "How far ahead or behind the first side ends.",
            [&format!("Lead of {leader}"), "Counted games"],
            &histograms(&|it| Some(&it.counts.leads)),
        )
        .filter(|_| !is_pooled),
        Plot::bins(
            "lengths",
            "How long the games are.",
            ["Moves", "Finished games"],
            &histograms(&|it| Some(&it.counts.lengths)),
        ),
    ];
    let verbs = tallies.iter().flat_map(|tally| &tally.counts.verbs);
    let special: BTreeSet<_> =
        verbs.filter(|(_, uses)| uses.moves.total() > 0).map(|it| it.0).collect();
    for verb in special {
        let name = format!("timing-{}", verb.replace(|it: char| !it.is_alphanumeric(), "-"));
        let moves = histograms(&|it| Some(&it.counts.verbs.get(verb)?.moves));
        plots.push(Plot::bins(
            &name,
            &format!("When `{verb}` is used."),
            ["Move", &format!("Uses of {verb}")],
            &moves,
        ));
    }
    for (number, (label, tally)) in (1..).zip(&shown) {
        let name =
            if shown.len() > 1 { format!("first-moves-{number}") } else { "first-moves".into() };
        plots.push(first_moves(name, label, tally));
    }
    plots.into_iter().flatten().collect()
}

/// One histogram for each label, in the order in which they first come.
fn pooled<'a>(all: impl Iterator<Item = (&'a String, &'a Histogram)>) -> Vec<(String, Histogram)> {
    let mut pools: Vec<(String, Histogram)> = Vec::new();
    for (label, histogram) in all {
        match pools.iter_mut().find(|(known, _)| known == label) {
            Some((_, pool)) => pool.merge(histogram),
            None => pools.push((label.clone(), histogram.clone())),
        }
    }
    pools
}

fn wins(plan: &Plan, tallies: &[Tally]) -> Option<Plot> {
    let data = tallies.iter().flat_map(|Tally { setting, counts }| {
        let wins = setting.sides().iter().cloned().zip(counts.sides.iter().map(|side| side.wins));
        let draws = (counts.draws > 0).then(|| ("no winner".to_owned(), counts.draws));
        wins.chain(draws).filter_map(move |(side, wins)| {
            let rate = Rate::new(wins, counts.finished).estimate(Risk::USUAL)?;
            Some((setting.caption(plan, 0), side, rate))
        })
    });
    let even = tallies[0].setting.even_share();
    let guide = tallies.iter().all(|it| it.setting.even_share() == even).then_some(even);
    let measure = Measure { label: "Finished games won".into(), unit: Unit::Percent, guide };
    Plot::rows("wins", "Who wins, with 95% intervals.", &measure, data)
}

fn first_moves(name: String, label: &str, Tally { setting, counts }: &Tally) -> Option<Plot> {
    let shares = counts
        .first_moves
        .iter()
        .map(|(point, it)| (point.clone(), *it as f64 / counts.sound() as f64));
    let label = if label.is_empty() { &setting.sample.title() } else { label };
    let legend = format!("{label}: first moves, in % of {}", games(counts.sound()));
    let plot = Plot::heat(
        name,
        "Where the first stone goes.".into(),
        &setting.sample,
        shares.collect(),
        legend,
    );
    (counts.first_moves.len() > 1).then_some(plot)
}
