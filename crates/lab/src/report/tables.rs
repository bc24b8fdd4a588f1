//! The heading and the tables that every study has.

use henka_text::listed;

use super::Table;
use super::figures::Unit::{Percent, Plain};
use super::figures::{NOTHING, games};
use crate::stats::{Mean, Quartiles, Rate, Risk};
use crate::tally::{Counts, Tally, Uses};
use crate::{Plan, Results, Shard, Study};

pub fn title(plan: &Plan) -> String {
    let arms: Vec<_> = plan.arms.iter().map(ToString::to_string).collect();
    let all = listed(&arms, "and");
    plan.title.clone().unwrap_or_else(|| match plan.study {
        Study::Run => all,
        Study::Compare => format!("{} against {}", listed(&arms[1..], "and"), arms[0]),
        Study::Sweep => format!("{all}, by {}", listed(plan.varied(), "and")),
        Study::Komi => format!("The fair {} for {all}", plan.sought()),
        Study::Ladder => format!("Skill in {all}"),
    })
}

/// The options, bots, games and seed.
pub fn subtitle(results: &Results) -> String {
    let plan = results.plan();
    let options: Vec<_> =
        plan.options.iter().map(|(key, value)| format!("{key}={value}")).collect();
    let seats = plan.seats.iter().map(|(seat, bot)| format!("{seat} by {bot}"));
    let top = results.tallies.iter().filter(|it| it.counts.games() > 0).take(1);
    let top = top.map(|it| plan.bots[it.setting.lineup.places[0]].clone()).collect();
    let bots: Vec<_> = if plan.climbs { top } else { plan.bots.clone() };
    let bots: Vec<_> = bots.into_iter().chain(seats).collect();
    let played = games(results.tallies.iter().map(|tally| tally.counts.games()).sum());
    let shard = (results.shard != Shard::WHOLE).then(|| format!("shard {}", results.shard));
    let parts = [options.join(" "), bots.join(", "), played, format!("seed {}", plan.seed)];
    let parts: Vec<_> = parts.into_iter().chain(shard).filter(|part| !part.is_empty()).collect();
    parts.join("; ") + ". In brackets: 95% intervals."
}

/// All that was measured in each setting.
pub fn details(plan: &Plan, tallies: &[Tally]) -> Vec<Table> {
    let each = || tallies.iter().map(|tally| (tally.setting.label(plan, 0), tally));
    let outcomes = each().map(|(label, Tally { counts, .. })| {
        let shared = Some(counts.shared).filter(|count| *count > 0);
        let [all, finished, draws, unfinished, failed] =
            [counts.games(), counts.finished, counts.draws, counts.unfinished, counts.failed]
                .map(|it| it.to_string());
        [
            label,
            all,
            finished,
            draws,
            shared.map_or(NOTHING.into(), |it| it.to_string()),
            unfinished,
            failed,
        ]
    });
    let courses = each().map(|(label, Tally { counts, .. })| {
        [
            label,
            mean(counts.moves),
            mean(counts.margin),
            mean(counts.branching),
            mean(counts.captures),
        ]
    });
    let wins = each().flat_map(|(label, tally)| win_rows(label, tally));
    let uses = |of: fn(&Counts) -> Vec<(&String, &Uses)>| {
        each().flat_map(move |(label, Tally { counts, .. })| {
            of(counts).into_iter().map(move |(name, uses)| use_row(&label, name, uses, counts))
        })
    };
    let tables = [
        Table::new(
            "Games",
            ["", "all", "finished", "draws", "shared wins", "unfinished", "failed"],
            1,
            outcomes,
        ),
        Table::new("Wins", ["", "side", "seat", "wins", "of finished games", "lead"], 3, wins),
        Table::new("A finished game", ["", "moves", "margin", "branching", "captures"], 1, courses),
        Table::new(
            "Verbs",
            ["", "", "in games", "times a game", "at move (quartiles)"],
            2,
            uses(|it| it.verbs.iter().collect()),
        ),
        Table::new(
            "Rules that came into play",
            ["", "", "in games", "actions a game", ""],
            2,
            uses(|it| it.rules.iter().collect()),
        ),
    ];
    tables.into_iter().flatten().collect()
}

/// A mean with its interval, or alone if it is of one game.
pub fn mean(mean: Mean) -> String {
    match (mean.estimate(Risk::USUAL), mean.value()) {
        (None, Some(only)) => Plain.number(only),
        (estimate, _) => Plain.estimate(estimate),
    }
}

/// A row for each side, and for each seat that is not named as a side is.
fn win_rows(label: String, Tally { setting, counts }: &Tally) -> Vec<[String; 6]> {
    let rate = |wins| Percent.estimate(Rate::new(wins, counts.finished).estimate(Risk::USUAL));
    let sides = setting.sides().iter().zip(&counts.sides).map(|(name, side)| {
        [
            label.clone(),
            name.clone(),
            String::new(),
            side.wins.to_string(),
            rate(side.wins),
            mean(side.lead),
        ]
    });
    let roster = setting.sample.roster();
    let seats =
        roster.players().map(|seat| (roster.name(seat).to_owned(), counts.seats[seat.index()]));
    let seats = seats.filter(|(name, _)| !setting.sides().contains(name)).map(|(name, wins)| {
        let [wins, rate] = wins
            .map_or([NOTHING, "changes sides"].map(str::to_owned), |it| [it.to_string(), rate(it)]);
        [label.clone(), String::new(), name, wins, rate, String::new()]
    });
    sides.chain(seats).collect()
}

fn use_row(label: &str, name: &str, uses: &Uses, counts: &Counts) -> [String; 5] {
    let per_game = |count| Rate::new(count, counts.sound()).value();
    let when = |Quartiles { lower, median, upper }| format!("{lower}, {median}, {upper}");
    [
        label.to_owned(),
        name.to_owned(),
        per_game(uses.games).map_or(NOTHING.into(), |it| Percent.number(it)),
        per_game(uses.times).map_or(NOTHING.into(), |it| format!("{it:.2}")),
        uses.moves.quartiles().map(when).unwrap_or_default(),
    ]
}
