//! The statistics as JSON.

use std::collections::BTreeMap;

use serde_json::{Map, Value, json};

use crate::Plan;
use crate::stats::{Mean, Rate, Risk};
use crate::tally::{Counts, Tally, Uses};

type Fields = Map<String, Value>;

pub fn fields(object: Value) -> Fields {
    if let Value::Object(fields) = object { fields } else { Fields::new() }
}

/// How some settings' games ended, all together.
pub fn totals(tallies: &[Tally]) -> Fields {
    let sum = |count: fn(&Counts) -> u64| tallies.iter().map(|it| count(&it.counts)).sum::<u64>();
    let mut wins = Fields::new();
    for Tally { setting, counts } in tallies {
        for (name, side) in setting.sides().iter().zip(&counts.sides) {
            let so_far = wins.get(name).and_then(Value::as_u64).unwrap_or(0);
            wins.insert(name.clone(), (so_far + side.wins).into());
        }
    }
    fields(json!({
        "games": sum(Counts::games),
        "wins": wins,
        "draws": sum(|it| it.draws),
        "shared": sum(|it| it.shared),
        "unfinished": sum(|it| it.unfinished),
        "failed": sum(|it| it.failed),
    }))
}

pub fn setting(plan: &Plan, tally: &Tally) -> Fields {
    let Tally { setting, counts } = tally;
    let (roster, options) = (setting.sample.roster(), setting.sample.options());
    let rate = |hits| Rate::new(hits, counts.finished).estimate(Risk::USUAL);
    let sides = setting.sides().iter().zip(&counts.sides).map(|(name, side)| {
        let share = side.share.estimate(Risk::USUAL);
        let figures = json!({ "wins": side.wins, "win_rate": rate(side.wins), "share": share, "p": side.share.p_value(setting.even_share()), "lead": mean(side.lead) });
        (name.clone(), figures)
    });
    let seats = roster.players().map(|seat| {
        let wins = counts.seats[seat.index()];
        (roster.name(seat).to_owned(), json!({ "wins": wins, "win_rate": wins.and_then(rate) }))
    });
    let options = options.iter().map(|(spec, value)| (spec.name.clone(), json!(value)));
    let mut all = totals(std::slice::from_ref(tally));
    all.extend(fields(json!({
        "arm": plan.arms[setting.arm].to_string(),
        "options": options.collect::<Fields>(),
        "bot": setting.lineup.name(),
        "seat_bots": plan.seats,
        "cap": setting.cap,
        "opening": setting.opening,
        "distinct": { "games": counts.distinct.len(), "of": counts.compared },
        "sides": sides.collect::<Fields>(),
        "seats": seats.collect::<Fields>(),
        "draw_rate": rate(counts.draws),
        "endings": counts.endings,
        "margin": mean(counts.margin),
        "moves": mean(counts.moves),
        "branching": mean(counts.branching),
        "captures": mean(counts.captures),
        "verbs": uses(&counts.verbs),
        "rules": uses(&counts.rules),
        "first_moves": counts.first_moves,
    })));
    all
}

fn mean(mean: Mean) -> Value {
    let ends = mean.estimate(Risk::USUAL);
    let (low, high) = (ends.map(|it| it.low), ends.map(|it| it.high));
    json!(mean.value().map(|value| json!({ "value": value, "low": low, "high": high })))
}

fn uses(all: &BTreeMap<String, Uses>) -> Fields {
    let each = all.iter().map(|(name, uses)| {
        let mut figures = json!({ "games": uses.games, "times": uses.times });
        if let Some(quartiles) = uses.moves.quartiles() {
            (figures["at_move"], figures["early"]) = (json!(quartiles), uses.early.into());
        }
        (name.clone(), figures)
    });
    each.collect()
}
