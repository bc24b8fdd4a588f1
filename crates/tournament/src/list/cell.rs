//! One cell of a list: a name, a rank, an address, or several of those.

use henka_text::capitalised;

use crate::name::rank;

const BULLETS: &[char] =
    &['-', '*', '+', '>', '•', '·', '‣', '◦', '▪', '●', '–', '—', '・', '☐', '✓', '\u{f0b7}'];
/// What may stand between a name and the rank or the address that follows it.
const GLUE: &[char] = &[' ', '-', '–', '—', ':', '/', ','];
const BRACKETS: &[char] = &['(', ')', '[', ']', '<', '>', '（', '）'];

#[derive(Clone, Default)]
pub struct Cell {
    /// All of it, without its quotes.
    pub text: String,
    /// Its words, without any rank or address. A cell with no letters has none.
    pub name: String,
    pub rank: Option<String>,
    pub has_address: bool,
    /// What stands in for a name where there is only an address.
    pub name_in_address: Option<String>,
    /// Whether a space follows the separator before it, as in prose and not in CSV.
    pub is_spaced: bool,
}

/// What follows the bullet or the number that a line begins with, if it begins with one. A number
/// that has a column to itself is a cell like any other.
pub fn unmarked(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(' ');
    if let Some(rest) = line.strip_prefix(BULLETS).filter(|_| !line.starts_with("**")) {
        return Some(unmarked(rest).unwrap_or(rest.trim_start()));
    }
    let number = line.trim_start_matches(['(', '#']);
    let rest = number.trim_start_matches(|it: char| it.is_ascii_digit());
    let words = rest.strip_prefix(['.', ')', ':', ' '])?.trim_start_matches([' ', '\t', '-']);
    let is_numbered = (1..=3).contains(&(number.len() - rest.len()));
    let is_rank = line.split_once(['\t', ',', ';']).is_some_and(|(cell, _)| rank(cell).is_some());
    (is_numbered && words.starts_with(char::is_alphabetic) && !is_rank).then_some(words)
}

/// A list in which no quoted cell holds a line break, as a spreadsheet's may.
pub fn unwrapped(text: &str) -> String {
    let is_paired = text.matches('"').count().is_multiple_of(2);
    let mut parts: Vec<_> = text.split('"').map(str::to_owned).collect();
    for inside in (1..parts.len()).step_by(2).filter(|_| is_paired) {
        let before = parts[inside - 1].chars().last();
        if before.is_none_or(|it| "\n\t,;".contains(it)) {
            parts[inside] = parts[inside].replace('\n', " ");
        }
    }
    parts.join("\"")
}

/// A line's cells. A separator between quotes or brackets is part of its cell.
pub fn split(line: &str, separators: &[char]) -> Vec<Cell> {
    let has_pairs = line.matches('"').count().is_multiple_of(2)
        && line.matches('(').count() == line.matches(')').count();
    let (mut is_quoted, mut depth) = (false, 0);
    let is_separator = |letter: char| {
        is_quoted ^= letter == '"';
        depth += i32::from(letter == '(') - i32::from(letter == ')');
        separators.contains(&letter) && !(has_pairs && (is_quoted || depth > 0))
    };
    line.split(is_separator).map(Cell::read).collect()
}

fn unquoted(text: &str) -> String {
    let inner = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    inner.map_or_else(|| text.to_owned(), |inner| inner.replace("\"\"", "\""))
}

/// `ada.king@example.org` is Ada King. The address itself is not for a projector.
fn name_in_address(word: &str) -> Option<String> {
    let address = word.trim_matches(BRACKETS).trim_start_matches("mailto:");
    let (user, host) = address.split_once('@')?;
    let words = user.split('+').next()?.split(['.', '_']).map(capitalised);
    (!user.is_empty() && host.contains('.')).then(|| words.collect::<Vec<_>>().join(" "))
}

/// A name, and the rank that its last word or two may be.
fn name_and_rank(text: &str) -> (&str, Option<String>) {
    let starts = text.rmatch_indices([' ', '(', '[', '（']).map(|(at, _)| at).chain([0]);
    let split = |at| Some((at, rank(text[at..].trim().trim_matches(BRACKETS))?));
    match starts.take(3).find_map(split) {
        Some((at, rank)) => (text[..at].trim_end_matches(GLUE), Some(rank)),
        None => (text, None),
    }
}

impl Cell {
    pub fn read(raw: &str) -> Self {
        let text = unquoted(raw.trim()).replace("**", "");
        let spaced = text.replace('<', " <");
        let name_in_address = spaced.split_whitespace().find_map(name_in_address);
        let words = match name_in_address {
            Some(_) => {
                let words =
                    spaced.split_whitespace().filter(|it| self::name_in_address(it).is_none());
                unquoted(words.collect::<Vec<_>>().join(" ").trim_end_matches(GLUE))
            }
            None => henka_text::one_line(&text),
        };
        let (names, ranks): (Vec<_>, Vec<_>) = words.split(" & ").map(name_and_rank).unzip();
        let (name, ranks) = (names.join(" & "), ranks.into_iter().flatten().collect::<Vec<_>>());
        // An apostrophe is how a spreadsheet is told that a cell is text.
        let name = match name.strip_prefix('\'') {
            Some(text) if !text.starts_with(char::is_alphabetic) => text.to_owned(),
            _ if name.contains(char::is_alphabetic) => name,
            _ => String::new(),
        };
        Self {
            text,
            name,
            rank: (!ranks.is_empty()).then(|| ranks.join(" & ")),
            has_address: name_in_address.is_some(),
            name_in_address,
            is_spaced: raw.starts_with(' '),
        }
    }
}
