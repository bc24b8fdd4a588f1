//! The formats that are read wherever SGF is. A file's contents tell which it is, never its name.

pub(crate) mod diagram;
mod gib;
mod ngf;
mod transcript;
mod ugf;

use std::fmt;

use crate::token::leads_to_property;
use crate::{MAX_FOREIGN_BYTES, MainLine, SgfError};

/// How much of a file is looked at to find its encoding.
const HEAD: usize = 4096;

/// A format of game records other than SGF.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Foreign {
    /// Tygem's `.gib`.
    Gib,
    /// WBaduk's `.ngf`.
    Ngf,
    /// Pandanet's `.ugf` and `.ugi`.
    Ugf,
    /// The text diagrams of Sensei's Library.
    Diagram,
}

impl Foreign {
    /// The format of a text, unless it is SGF or nothing known.
    pub(crate) fn of(text: &str) -> Option<Self> {
        let opens_sgf = |line: &str| {
            line == "("
                || line.starts_with('(') && leads_to_property(line.as_bytes())
                || line.starts_with("(;")
        };
        let mut has_diagram = false;
        for (line, _) in lines(text) {
            match line {
                _ if opens_sgf(line) => return None,
                _ if gib::is_sign(line) => return Some(Self::Gib),
                _ if ngf::is_sign(line) => return Some(Self::Ngf),
                _ if ugf::is_sign(line) => return Some(Self::Ugf),
                // A post may show a diagram, and then give the game as SGF.
                _ => has_diagram |= diagram::is_sign(line),
            }
        }
        has_diagram.then_some(Self::Diagram)
    }

    /// Reads one game, counted from 1. Only diagrams come several to a file.
    pub(crate) fn read(self, text: &str, game: usize) -> Result<MainLine, SgfError> {
        match self {
            _ if text.chars().nth(MAX_FOREIGN_BYTES).is_some() => Err(SgfError::TooLargeFor(self)),
            Self::Diagram => diagram::read(text, game),
            _ if game != 1 => Err(SgfError::NoSuchGame { wanted: game, games: 1 }),
            Self::Gib => gib::read(text),
            Self::Ngf => ngf::read(text),
            Self::Ugf => ugf::read(text),
        }
    }
}

impl fmt::Display for Foreign {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Gib => "GIB",
            Self::Ngf => "NGF",
            Self::Ugf => "UGF",
            Self::Diagram => "diagram",
        })
    }
}

/// The text of a file in one of these formats, or nothing if it does not start as they do.
pub(crate) fn decode(bytes: &[u8]) -> Option<String> {
    let head = String::from_utf8_lossy(&bytes[..bytes.len().min(HEAD)]);
    Some(match Foreign::of(&head)? {
        Foreign::Gib => gib::decode(bytes, &head),
        Foreign::Ugf => ugf::decode(bytes, &head),
        Foreign::Ngf => henka_text::decode(bytes),
        Foreign::Diagram => return None,
    })
}

/// The lines that are not blank, trimmed, each with its number.
fn lines(text: &str) -> impl Iterator<Item = (&str, usize)> + Clone {
    let is_blank = |letter: char| letter.is_whitespace() || letter == '\u{feff}';
    let lines = text.lines().zip(1..).flat_map(|(line, number)| {
        // Bytes that are not yet decoded may end their lines with CR alone.
        line.split('\r').map(move |line| (line, number))
    });
    lines
        .map(move |(line, number)| (line.trim_matches(is_blank), number))
        .filter(|it| !it.0.is_empty())
}

/// What follows a prefix in either letter case.
fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}
