//! The names of people, teams and events, and players' ranks.

use henka_text::{clipped, one_line};
use unicode_normalization::UnicodeNormalization;

use crate::error::{Result, bad_input};

/// The most letters in a name.
const LONGEST: usize = 40;
/// Each kind of rank: its letter, its highest number, and the ways in which it is written.
const GRADES: [(char, u8, &[&str]); 3] = [
    ('k', 50, &["k", "kyu", "級", "级", "급"]),
    ('d', 9, &["d", "dan", "段", "단"]),
    ('p', 9, &["p", "pro"]),
];

/// A name as somebody gave it, made fit to show.
pub fn tidy_name(name: &str) -> Result<String> {
    let name: String = one_line(name).nfc().collect();
    if name.chars().count() > LONGEST {
        let name = clipped(&name);
        return Err(bad_input(format!("a name can have {LONGEST} letters; `{name}` has more")));
    }
    Ok(name)
}

/// What two spellings of one name share, whatever their case and the form of their accents.
pub fn identity(name: &str) -> String {
    one_line(name).nfkc().collect::<String>().to_lowercase()
}

/// A rank in its short form: `5 kyu` is `5k`.
pub fn rank(text: &str) -> Option<String> {
    let text = identity(text);
    let (number, grade) = text.split_at(text.find(|it: char| !it.is_ascii_digit())?);
    let (number, grade) = (number.parse::<u8>().ok()?, grade.trim_matches([' ', '-', '.', '?']));
    let (letter, most, _) = GRADES.iter().find(|(_, _, words)| words.contains(&grade))?;
    (1..=*most).contains(&number).then(|| format!("{number}{letter}"))
}

/// A player's rank, or those of a team's members with `&` between them. Blank text is none.
pub fn tidy_rank(text: &str) -> Result<Option<String>> {
    if text.trim().is_empty() {
        return Ok(None);
    }
    let ranks: Option<Vec<_>> = tidy_name(text)?.split('&').map(rank).collect();
    let wrong =
        || bad_input(format!("a rank is written like 5k, 2d or 1p, not `{}`", clipped(text)));
    Ok(Some(ranks.ok_or_else(wrong)?.join(" & ")))
}
