//! Whether the sides of a setting do equally well.

use henka_text::listed;

use crate::Plan;
use crate::report::figures::Unit::Percent;
use crate::report::figures::{games, p_value};
use crate::stats::{Estimate, Risk};
use crate::tally::Tally;

/// How many sides' shares need a look. Of two, each tells the other.
pub fn sides_tested(tally: &Tally) -> usize {
    match tally.counts.sides.len() {
        2 => 1,
        sides => sides,
    }
}

/// The sides whose share is significantly over or under an even one, with their p-values.
pub fn uneven_sides(tally: &Tally, risk: Risk) -> impl Iterator<Item = (&String, Estimate, f64)> {
    let Tally { setting, counts } = tally;
    let sides = setting.sides().iter().zip(&counts.sides);
    let shares = sides.filter_map(move |(name, side)| {
        Some((name, side.share.estimate(risk)?, side.share.p_value(setting.even_share())?))
    });
    shares.filter(move |(.., p)| risk.is_over(*p))
}

pub fn of_run(plan: &Plan, tally: &Tally) -> String {
    let Tally { setting, counts } = tally;
    let (even, risk) = (setting.even_share(), Risk::shared_by(sides_tested(tally)));
    let Some(first) = counts.sides[0].share.estimate(risk) else {
        return "No game was finished, so nothing can be said of who wins.".to_owned();
    };
    if counts.draws == counts.finished {
        return format!("None of {} had a winner.", games(counts.finished));
    }
    let uneven = uneven_sides(tally, risk)
        .filter(|(_, share, _)| counts.sides.len() > 2 || share.value > even);
    let uneven: Vec<_> = uneven
        .map(|(name, share, p)| (format!("`{name}` has {}", Percent.estimate(share)), p_value(p)))
        .collect();
    let (uneven, ps): (Vec<_>, Vec<_>) = uneven.into_iter().unzip();
    let p = p_value(counts.sides[0].share.p_value(even).unwrap_or(1.0));
    let (even, first_side) = (Percent.number(even), &setting.sides()[0]);
    let draws =
        if counts.draws + counts.shared > 0 { ", with draws and shared wins split" } else { "" };
    let cause = if plan.seats.is_empty() {
        ""
    } else {
        " The seats' bots differ, so this says nothing of fairness."
    };
    match uneven.is_empty() {
        true => format!(
            "No side's share of the wins differs significantly from {even}{draws}. That does not \
             show that they are even: `{first_side}` has {}, {p}.{cause}",
            Percent.estimate(first)
        ),
        false => format!(
            "The side {} of the wins{draws}, which differs significantly from an even {even} ({}).{cause}",
            listed(uneven, "and"),
            ps.join("; ")
        ),
    }
}
