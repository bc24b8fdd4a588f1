//! Points, places, and the same as CSV. Nothing here is stored: it follows from the games' cards,
//! so a result that is put right puts the standings right.

use serde::Serialize;

use crate::{Decision, Entrant, Event, Round, Scoring};

/// How a game stands, by its id.
pub type Results<'a> = &'a dyn Fn(&str) -> Option<Decision>;

/// An entrant's line in the standings.
#[derive(Serialize)]
pub struct Standing {
    /// Their index among the entrants.
    pub entrant: usize,
    /// From 1.
    pub place: usize,
    /// The sum over all rounds.
    pub points: f64,
    /// The sum of their opponents' points, which breaks ties.
    pub sos: f64,
    /// How each round went for them, where it has a result.
    pub rounds: Vec<Option<Earned>>,
}

/// What a round brought an entrant.
#[derive(Clone, Copy, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Earned {
    /// Their game does not count.
    Void,
    /// So many points.
    #[serde(untagged)]
    Points(f64),
}

/// A place at a table that has a result.
struct Outing<'a> {
    entrant: usize,
    side: Option<&'a str>,
    decision: Decision,
}

impl Round {
    fn outings(&self, results: Results) -> Vec<Outing<'_>> {
        let decided = self.tables.iter().filter_map(|it| Some((it, results(&it.game)?)));
        let decided = decided.filter(|(_, decision)| !decision.is_void());
        let outings = decided.flat_map(|(table, decision)| {
            table.entrants.iter().zip(&self.places).map(move |(entrant, place)| Outing {
                entrant: *entrant,
                side: place.side.as_deref(),
                decision: decision.clone(),
            })
        });
        outings.collect()
    }

    /// What each entrant has earned in it.
    fn points(&self, scoring: Scoring, results: Results) -> Vec<(usize, f64)> {
        let outings = self.outings(results);
        let decided = self.tables.iter().filter_map(|table| results(&table.game));
        let field: Vec<_> = decided.filter(|decision| !decision.is_void()).collect();
        // A bye, like a seat on no side, is worth the average.
        let average = field.len().saturating_sub(1) as f64;
        let earned = |Outing { side, decision, .. }: &Outing| match (scoring, side) {
            (Scoring::Wins, Some(side)) => decision.share(side),
            (Scoring::Wins, None) => 0.5,
            (Scoring::Matchpoints, Some(side)) => {
                let against =
                    |other: &Decision| match other.lead(side).total_cmp(&decision.lead(side)) {
                        std::cmp::Ordering::Less => 2.0,
                        std::cmp::Ordering::Equal => 1.0,
                        std::cmp::Ordering::Greater => 0.0,
                    };
                // Their own table is in the field, and did the same.
                field.iter().map(against).sum::<f64>() - 1.0
            }
            (Scoring::Matchpoints, None) => average,
        };
        let bye = if scoring == Scoring::Wins { 1.0 } else { average };
        let played = outings.iter().map(|outing| (outing.entrant, earned(outing)));
        played.chain(self.byes.iter().map(|entrant| (*entrant, bye))).collect()
    }
}

impl Event {
    fn was_paired(&self, entrant: usize) -> bool {
        let has = |entrants: &[usize]| entrants.contains(&entrant);
        self.rounds.iter().any(|it| has(&it.byes) || it.tables.iter().any(|it| has(&it.entrants)))
    }

    /// The leader first. Those who are level on points and on SOS share a place.
    pub fn standings(&self, results: Results) -> Vec<Standing> {
        let rounds = vec![None; self.rounds.len()];
        let fresh =
            |entrant| Standing { entrant, place: 0, points: 0.0, sos: 0.0, rounds: rounds.clone() };
        let mut all: Vec<_> = (0..self.entrants.len()).map(fresh).collect();
        // Thirds of a shared win must add up to the same in any order.
        let rounded = |points: f64| (points * 100.0).round() / 100.0;
        for (number, round) in self.rounds.iter().enumerate() {
            for (entrant, points) in round.points(self.scoring, results) {
                all[entrant].rounds[number] = Some(Earned::Points(rounded(points)));
                all[entrant].points += points;
            }
            let is_void = |game| results(game).is_some_and(|decision| decision.is_void());
            for table in round.tables.iter().filter(|table| is_void(&table.game)) {
                table.entrants.iter().for_each(|it| all[*it].rounds[number] = Some(Earned::Void));
            }
        }
        for round in &self.rounds {
            let has_counted = |game| results(game).is_some_and(|decision| !decision.is_void());
            for table in round.tables.iter().filter(|table| has_counted(&table.game)) {
                for (entrant, other, _) in round.meetings(table).filter(|it| !it.2) {
                    all[entrant].sos += all[other].points;
                }
            }
        }
        all.iter_mut().for_each(|it| (it.points, it.sos) = (rounded(it.points), rounded(it.sos)));
        all.retain(|it| {
            let Entrant { away, removed, .. } = self.entrants[it.entrant];
            !removed && (!away || self.was_paired(it.entrant))
        });
        all.sort_by(|a, b| b.points.total_cmp(&a.points).then(b.sos.total_cmp(&a.sos)));
        for index in 0..all.len() {
            let is_level =
                |it: &Standing| (it.points, it.sos) == (all[index].points, all[index].sos);
            all[index].place = 1 + all.iter().position(is_level).unwrap_or(index);
        }
        all
    }

    /// The mark at its start is how spreadsheets know UTF-8.
    pub fn csv(&self, results: Results) -> String {
        let rounds = (1..=self.rounds.len()).map(|number| format!(",Round {number}"));
        let has_ranks = self.listed().any(|(_, entrant)| entrant.rank.is_some());
        let (rank, rounds) = (if has_ranks { ",Rank" } else { "" }, rounds.collect::<String>());
        let mut csv = format!("\u{feff}Place,Name{rank},Points,SOS{rounds}\r\n");
        for Standing { entrant, place, points, sos, rounds } in self.standings(results) {
            let cell = |earned| match earned {
                Some(Earned::Points(points)) => format!(",{points}"),
                Some(Earned::Void) => ",void".to_owned(),
                None => ",".to_owned(),
            };
            let Entrant { name, rank, .. } = &self.entrants[entrant];
            let rank = has_ranks.then(|| format!(",{}", rank.as_deref().unwrap_or_default()));
            let (name, rank) = (text_cell(name), rank.unwrap_or_default());
            let rounds: String = rounds.into_iter().map(cell).collect();
            csv += &format!("{place},{name}{rank},{points},{sos}{rounds}\r\n");
        }
        csv
    }
}

/// A name as a cell. What a spreadsheet would take for a formula, a number, a date or a truth value
/// gets an apostrophe before it.
fn text_cell(name: &str) -> String {
    let is_plain = name.starts_with(char::is_alphabetic)
        && !["true", "false"].iter().any(|word| name.eq_ignore_ascii_case(word));
    format!("\"{}{}\"", if is_plain { "" } else { "'" }, name.replace('"', "\"\""))
}
