//! The CSV files: one with a row for each game, and one with a row for each action.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::PathBuf;

use henka_text::first_word;

use crate::Plan;
use crate::error::{Result, cannot};
use crate::folder::{Folder, GAMES, MOVES};
use crate::played::{End, Played};
use crate::setting::Setting;

struct Sheet {
    path: PathBuf,
    writer: csv::Writer<File>,
}

impl Sheet {
    fn create(path: PathBuf, headings: Vec<String>) -> Result<Self> {
        let writer = csv::Writer::from_path(&path).map_err(cannot("write", &path))?;
        let mut sheet = Self { path, writer };
        sheet.write(headings).map(|()| sheet)
    }

    fn write(&mut self, row: Vec<String>) -> Result {
        self.writer.write_record(row.into_iter().map(inert)).map_err(cannot("write", &self.path))
    }

    fn close(mut self) -> Result {
        self.writer.flush().map_err(cannot("write", &self.path))
    }
}

pub struct Rows {
    games: Sheet,
    moves: Sheet,
    /// The sides and the special verbs of all settings, each of which has a column.
    sides: Vec<String>,
    verbs: Vec<String>,
}

impl Rows {
    pub fn create(folder: &Folder, plan: &Plan, settings: &[Setting]) -> Result<Self> {
        let sides = distinct(settings.iter().flat_map(Setting::sides).cloned());
        let verbs = distinct(settings.iter().flat_map(Setting::special_verbs));
        let mut headings = ["game", "arm"].map(str::to_owned).to_vec();
        headings.extend(plan.varied().iter().map(|option| format!("set_{option}")));
        headings.extend(
            ["bot", "challenger", "seed", "status", "winners", "reason"].map(str::to_owned),
        );
        headings.extend(sides.iter().map(|side| format!("score_{side}")));
        headings
            .extend(["moves", "actions", "branching", "captures", "first_move"].map(str::to_owned));
        headings.extend(verbs.iter().map(|verb| format!("first_{verb}_at")));
        headings.extend(["verbs", "rules"].map(str::to_owned));
        let of_moves = ["game", "action", "seat", "verb", "arguments"].map(str::to_owned).to_vec();
        let games = Sheet::create(folder.path(GAMES), headings)?;
        Ok(Self { games, moves: Sheet::create(folder.path(MOVES), of_moves)?, sides, verbs })
    }

    pub fn add(&mut self, plan: &Plan, setting: &Setting, played: &Played) -> Result {
        let (status, winners, scores, reason) = match &played.end {
            End::Finished { winners, scores, reason } => {
                ("finished", &winners[..], &scores[..], &**reason)
            }
            End::Unfinished => ("unfinished", &[][..], &[][..], "cap"),
            End::Failed(message) => {
                ("failed", &[][..], &[][..], message.lines().next().unwrap_or_default())
            }
        };
        let names = |sides: &[usize]| {
            let names = sides.iter().filter_map(|side| setting.sides().get(*side).cloned());
            names.collect::<Vec<_>>().join(" ")
        };
        let score = |side| scores.get(setting.sides().iter().position(|it| it == side)?);
        let first_use = |verb| played.timing.get(verb)?.first();

        let mut row = vec![played.number.to_string(), plan.arms[setting.arm].to_string()];
        row.extend(setting.values.iter().map(|(_, value)| value.clone()));
        row.extend([
            setting.lineup.name(),
            names(played.challenger.as_slice()),
            played.seed.to_string(),
        ]);
        row.extend([status.to_owned(), names(winners), reason.to_owned()]);
        row.extend(self.sides.iter().map(|side| or_blank(score(side))));
        row.extend([
            played.moves.to_string(),
            played.actions.to_string(),
            format!("{:.2}", played.branching),
        ]);
        row.extend([played.captures.to_string(), played.first_move.join(" ")]);
        row.extend(self.verbs.iter().map(|verb| or_blank(first_use(verb))));
        row.extend([pairs(&played.verbs), pairs(&played.rules)]);
        self.games.write(row)?;
        (1..).zip(&played.lines).try_for_each(|(number, line): (u32, _)| {
            let (seat, action) = first_word(line);
            let (verb, arguments) = first_word(action);
            let numbers = [played.number.to_string(), number.to_string()];
            self.moves.write(
                numbers.into_iter().chain([seat, verb, arguments].map(str::to_owned)).collect(),
            )
        })
    }

    pub fn close(self) -> Result {
        self.games.close().and_then(|()| self.moves.close())
    }
}

/// Text that a spreadsheet will not take for a formula.
fn inert(text: String) -> String {
    let is_formula =
        text.starts_with(['=', '+', '-', '@', '\t', '\r']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

fn or_blank(value: Option<impl ToString>) -> String {
    value.map(|it| it.to_string()).unwrap_or_default()
}

fn pairs(counts: &BTreeMap<String, u64>) -> String {
    counts.iter().map(|(name, count)| format!("{name}={count}")).collect::<Vec<_>>().join(" ")
}

fn distinct(names: impl Iterator<Item = String>) -> Vec<String> {
    names.fold(Vec::new(), |mut seen, name| {
        seen.extend((!seen.contains(&name)).then_some(name));
        seen
    })
}
