//! A list of entrants as people paste it: from a spreadsheet, a CSV file, an e-mail or a chat.
//! It is guesswork, so every row is accounted for, to be shown before anything is saved.

mod cell;
mod heading;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use serde::Serialize;

use self::cell::{Cell, unmarked};
use self::heading::{Columns, without_label};
use crate::entrants::MOST_ENTRANTS;
use crate::error::{Result, bad_input};
use crate::name::{identity, tidy_name};

/// The most lines that a list can have.
const MOST_LINES: usize = 5 * MOST_ENTRANTS;
/// The one that most lines have is used, and among equals the last.
const SEPARATORS: [&[char]; 4] = [&[',', '，', '、'], &[';'], &['|'], &['\t']];

/// What was made of one row of a list, or of one of several people on a line.
#[derive(Debug, Default, Serialize)]
pub struct Row {
    /// The entrant's name, or the text of a row that is left out.
    pub name: String,
    /// Such as `5k`, `2d` or `1p`.
    pub rank: Option<String>,
    /// Words beside the name that were not used.
    pub unused: Vec<String>,
    /// Why it is left out, if it is.
    pub doubt: Option<Doubt>,
}

/// Why a row is left out.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Doubt {
    /// It looks like a heading, a greeting or a number.
    NoName,
    /// Its name is on the list already.
    Duplicate,
    /// It is too long for a name.
    TooLong,
}

struct Line<'a> {
    text: &'a str,
    /// Whether it begins with a bullet or a number.
    is_marked: bool,
    follows_gap: bool,
    cells: Vec<Cell>,
}

impl Line<'_> {
    fn names(&self) -> impl Iterator<Item = &Cell> {
        self.cells.iter().filter(|cell| !cell.name.is_empty())
    }

    fn count(&self, holds: impl Fn(&Cell) -> bool) -> usize {
        self.cells.iter().filter(|cell| holds(cell)).count()
    }

    fn left_out(&self) -> Row {
        Row { name: self.text.to_owned(), doubt: Some(Doubt::NoName), ..Row::default() }
    }
}

/// Reads a list. With `teams`, a row's names are the members of one entrant. `known` are the names
/// that the event has already.
pub fn read_list<'a>(
    text: &str,
    teams: bool,
    known: impl IntoIterator<Item = &'a str>,
) -> Result<Vec<Row>> {
    let text = text.replace("\r\n", "\n").replace(['\r', '\u{2028}'], "\n");
    let text = cell::unwrapped(&text.replace(['\u{feff}', '\u{200b}', '\u{200e}'], ""));
    let lines = lines(&text)?;
    let heading = lines.iter().enumerate().find_map(|(at, it)| Some((at, Columns::of(&it.cells)?)));
    let body = body(&lines, heading.as_ref().map(|(at, _)| *at));
    let columns = heading.map(|(_, columns)| columns).filter(Columns::are_several);
    let listed: Vec<_> = lines[body.clone()].iter().filter(|it| !is_aside(it)).collect();
    let is_run = columns.is_none() && listed.iter().any(|it| is_run(it, listed.len(), teams));
    let names_taken = if teams { usize::MAX } else { 1 + usize::from(has_surnames(&listed)) };
    let mut rows = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        match &columns {
            _ if !body.contains(&index) || is_aside(line) => rows.push(line.left_out()),
            Some(columns) => {
                rows.push(columns.read(&line.cells, teams).unwrap_or_else(|| line.left_out()))
            }
            None if is_run => rows.extend(people(line, teams)),
            None => {
                rows.push(row(&line.cells, names_taken, teams).unwrap_or_else(|| line.left_out()))
            }
        }
    }
    let mut seen: HashSet<String> = known.into_iter().map(identity).collect();
    for row in &mut rows {
        match tidy_name(&row.name) {
            Ok(name) if name.is_empty() => row.doubt = Some(Doubt::NoName),
            Ok(name) => row.name = name,
            Err(_) => {
                (row.name, row.doubt) = (henka_text::clipped(&row.name), Some(Doubt::TooLong))
            }
        }
        if row.doubt.is_none() && !seen.insert(identity(&row.name)) {
            row.doubt = Some(Doubt::Duplicate);
        }
    }
    Ok(rows)
}

/// The lines that are not blank, split at whichever separator the list uses.
fn lines(text: &str) -> Result<Vec<Line<'_>>> {
    let lines_with =
        |separators: &&[char]| text.lines().filter(|it| it.contains(*separators)).count();
    let separators = SEPARATORS.into_iter().max_by_key(lines_with).unwrap_or_default();
    let (mut lines, mut follows_gap) = (Vec::new(), false);
    for text in text.lines() {
        let rest = unmarked(without_label(text));
        if !text.contains(char::is_alphanumeric) {
            follows_gap = true;
            continue;
        }
        let (is_marked, cells) =
            (rest.is_some(), cell::split(rest.unwrap_or(without_label(text)), separators));
        lines.push(Line { text: text.trim(), is_marked, follows_gap, cells });
        follows_gap = false;
        if lines.len() > MOST_LINES || lines.last().is_some_and(|it| it.cells.len() > MOST_LINES) {
            return Err(bad_input(format!("a list can have {MOST_LINES} rows and columns")));
        }
    }
    Ok(lines)
}

/// The lines that hold the list: those after its heading, and in a message with a numbered or
/// bulleted list, those between the greeting and the signature.
fn body(lines: &[Line], heading: Option<usize>) -> std::ops::Range<usize> {
    let marked: Vec<_> = (0..lines.len()).filter(|index| lines[*index].is_marked).collect();
    let start = heading.map_or(0, |index| index + 1);
    let [first, _, ..] = marked[..] else { return start..lines.len() };
    let gap = (marked[marked.len() - 1] + 1..lines.len()).find(|index| lines[*index].follows_gap);
    start.max(first)..gap.unwrap_or(lines.len()).max(start)
}

/// Such as "Coming on Friday:", or the heading again.
fn is_aside(line: &Line) -> bool {
    line.text.ends_with(':') || Columns::of(&line.cells).is_some()
}

/// Whether a line names several entrants one after another, and is not the columns of one.
fn is_run(line: &Line, lines: usize, teams: bool) -> bool {
    let (ranks, addresses) = (line.count(|it| it.rank.is_some()), line.count(|it| it.has_address));
    if teams {
        return line.count(|cell| cell.name.contains('&')) > 1;
    }
    let is_all_names = line.cells.iter().all(|cell| !cell.name.is_empty() || cell.text.is_empty());
    let is_prose = line.names().count() > 2 && line.names().skip(1).all(|cell| cell.is_spaced);
    ranks > 1 || addresses > 1 || is_all_names && (lines == 1 || is_prose)
}

/// Whether the second names of the rows are surnames, and not, say, clubs: the first are mostly one
/// word, and the second mostly differ.
fn has_surnames(lines: &[&Line]) -> bool {
    let pairs = lines.iter().filter_map(|line| line.names().next().zip(line.names().nth(1)));
    let short = pairs.clone().filter(|(first, _)| !first.name.contains(' ')).count();
    let distinct: HashSet<_> = pairs.clone().map(|(_, second)| &second.name).collect();
    2 * short > pairs.clone().count() && 2 * distinct.len() > pairs.count()
}

/// One entrant, whose name is in so many of the cells that hold words.
fn row(cells: &[Cell], names_taken: usize, teams: bool) -> Option<Row> {
    let mut words = cells.iter().filter(|cell| !cell.name.is_empty());
    let first = words.next().map(|cell| &cell.name);
    let mut name = first.or(cells.iter().find_map(|it| it.name_in_address.as_ref()))?.clone();
    if teams {
        name = name.replace(" and ", " & ");
    }
    let more = if teams && name.contains('&') { 0 } else { names_taken - 1 };
    for cell in words.by_ref().take(more) {
        name += if teams {
            " & "
        } else if cell.is_spaced {
            ", "
        } else {
            " "
        };
        name += &cell.name;
    }
    let ranks: Vec<_> = cells.iter().filter_map(|cell| cell.rank.as_deref()).collect();
    let rank = (!ranks.is_empty()).then(|| ranks.join(" & "));
    Some(Row { name, rank, unused: words.map(|cell| cell.name.clone()).collect(), doubt: None })
}

/// The entrants of a run. A rank, or an address that is not the first of its kind, goes with the
/// name before it.
fn people(line: &Line, teams: bool) -> Vec<Row> {
    let mut cells = line.cells.clone();
    // "Ada, Ben and Cai."
    if !teams && let Some(last) = cells.pop() {
        let text = last.text.strip_prefix("and ").unwrap_or(&last.text);
        let text =
            text.strip_suffix('.').filter(|it| it.ends_with(char::is_lowercase)).unwrap_or(text);
        cells.extend(text.split(" and ").map(Cell::read));
    }
    let belongs = |before: &Cell, cell: &Cell| {
        cell.name.is_empty() && !(cell.has_address && before.has_address)
    };
    cells.chunk_by(belongs).filter_map(|cells| row(cells, 1, teams)).collect()
}
