//! What can be wrong with a file.

use std::fmt;

use henka_board::MAX_SIDE;
use henka_text::counted;

use crate::{Foreign, MAX_BYTES, MAX_FOREIGN_BYTES, MAX_VALUES};

/// The most warnings that a file gets, before one that counts the rest.
const MAX_WARNINGS: usize = 20;

/// Why a file cannot be read. Text quoted from it is short and printable.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs)]
pub enum SgfError {
    #[error("this is not SGF: the file is empty")]
    Empty,
    #[error("this is not SGF: the file is not text; if it is an archive, unpack it first")]
    Binary,
    #[error(
        "line {line}: this is not SGF: a game starts with `(;`, not `{found}`; nor is it GIB, NGF, \
         UGF or a diagram"
    )]
    NotSgf { line: usize, found: String },
    #[error("line {line}: the file is cut off before its game has begun")]
    CutOff { line: usize },
    #[error("the file is larger than the limit of {} MiB", MAX_BYTES >> 20)]
    TooLarge,
    #[error("the file is larger than the limit of {} MiB for a {} file", MAX_FOREIGN_BYTES >> 20, .0)]
    TooLargeFor(Foreign),
    #[error("line {line}: the main line passes the limit of {MAX_VALUES} values or set-up points")]
    TooLong { line: usize },
    #[error("there is no game {wanted}: the file has {}, counted from 1", counted(*.games, "game"))]
    NoSuchGame { wanted: usize, games: usize },
    #[error("line {line}: `{found}` says that this is not a game of go, which is `GM[1]`")]
    NotGo { line: usize, found: String },
    #[error("line {line}: `{found}` is not a board size; a side is 1 to {MAX_SIDE}")]
    Size { line: usize, found: String },
    #[error("line {line}: `{found}` is not a point; a point is two letters, as in `B[pd]`")]
    NotAPoint { line: usize, found: String },
    #[error("line {line}: `{found}` is off the {width}x{height} board")]
    OffBoard { line: usize, found: String, width: usize, height: usize },
    #[error("line {line}: this NGF file's header lacks its lines of size, handicap and komi")]
    NgfHeader { line: usize },
    #[error("line {line}: this UGF file is encrypted; save it again as a plain one")]
    Encrypted { line: usize },
    #[error("line {line}: the diagram has no rows of points")]
    NoRows { line: usize },
    #[error("line {line}: `{found}` means nothing in a diagram; use `X`, `O`, `.` or a number")]
    Symbol { line: usize, found: String },
    #[error("line {line}: this row has {}, and the first has {expected}", counted(*.found, "point"))]
    Ragged { line: usize, found: usize, expected: usize },
    #[error("line {line}: the diagram has two stones with the number {number}")]
    NumberedTwice { line: usize, number: usize },
}

/// Something that was mended, assumed or left out in order to read a file.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Warning {
    /// Where it is, counted from 1.
    pub line: usize,
    /// What was found, and what was made of it.
    pub message: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.message)
    }
}

/// A list of warnings that stays short however bad the file is.
#[derive(Default)]
pub(crate) struct Warnings {
    kept: Vec<Warning>,
    dropped: usize,
    last_line: usize,
}

impl Warnings {
    pub fn add(&mut self, line: usize, message: impl fmt::Display) {
        if self.kept.len() < MAX_WARNINGS {
            self.insist(line, message);
        } else {
            self.dropped += 1;
            self.last_line = self.last_line.max(line);
        }
    }

    /// Adds a warning that no number of lesser ones may crowd out.
    pub fn insist(&mut self, line: usize, message: impl fmt::Display) {
        self.kept.push(Warning { line, message: message.to_string() });
    }

    pub fn into_vec(mut self) -> Vec<Warning> {
        if self.dropped > 0 {
            let more = counted(self.dropped, "more warning");
            self.insist(self.last_line, format_args!("{more} up to here"));
        }
        self.kept.sort_by_key(|warning| warning.line);
        self.kept
    }
}
