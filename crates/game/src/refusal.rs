//! Why something was not done.

use std::fmt;

use henka_board::{BoardError, Point};

/// The kind of a refusal, as programs see it.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// No such command, seat, verb, point, variant or option, or a value out of range.
    BadInput,
    /// The seat may not act now, or the game is over.
    NotYourTurn,
    /// A rule bars it, or the verb is not on offer now.
    Forbidden,
    /// There is a stone there.
    Occupied,
    /// The mover's own chain would have no liberty.
    Suicide,
    /// It would bring back an earlier position.
    Ko,
    /// The rules do not combine.
    Conflict,
    /// A script failed or hit a limit.
    ScriptError,
    /// A word of a rule's own choosing.
    Other(String),
}

impl Reason {
    const NAMED: [(&str, Self); 8] = [
        ("bad-input", Self::BadInput),
        ("not-your-turn", Self::NotYourTurn),
        ("forbidden", Self::Forbidden),
        ("occupied", Self::Occupied),
        ("suicide", Self::Suicide),
        ("ko", Self::Ko),
        ("conflict", Self::Conflict),
        ("script-error", Self::ScriptError),
    ];

    /// The reason that goes by this word.
    pub fn named(word: &str) -> Self {
        let known = Self::NAMED.into_iter().find(|(name, _)| *name == word);
        known.map_or_else(|| Self::Other(word.to_owned()), |(_, reason)| reason)
    }

    /// The word for it.
    pub fn name(&self) -> &str {
        match self {
            Self::Other(word) => word,
            _ => Self::NAMED.into_iter().find(|(_, reason)| reason == self).map_or("", |it| it.0),
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A place in a script. It shows as `atom.rhai:12`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Origin {
    /// The script's path, or its name in the catalogue with `.rhai`.
    pub file: String,
    /// The line, from 1.
    pub line: usize,
    /// The column in characters, from 1, where that is known.
    pub column: Option<usize>,
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)
    }
}

/// A reason, and a sentence for people. Whatever was refused has changed nothing.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
#[non_exhaustive]
pub struct Refusal {
    /// The kind of refusal.
    pub reason: Reason,
    /// What was wrong, and where it can be said, what would be right.
    pub message: String,
    /// The place in a script that said no or broke down, if one did.
    pub origin: Option<Origin>,
    /// The message for a player who has never seen a script, if that differs.
    pub for_players: Option<Box<str>>,
}

impl Refusal {
    /// A refusal for any reason.
    pub fn new(reason: Reason, message: impl ToString) -> Self {
        Self { reason, message: message.to_string(), origin: None, for_players: None }
    }

    /// The same refusal, as coming from a place in a script.
    pub fn at(self, place: Origin) -> Self {
        Self { origin: Some(place), ..self }
    }

    /// The input was wrong.
    pub fn bad_input(message: impl ToString) -> Self {
        Self::new(Reason::BadInput, message)
    }

    /// The rules do not combine.
    pub fn conflict(message: impl ToString) -> Self {
        Self::new(Reason::Conflict, message)
    }

    pub(crate) fn forbidden(message: impl ToString) -> Self {
        Self::new(Reason::Forbidden, message)
    }
}

impl From<BoardError> for Refusal {
    fn from(error: BoardError) -> Self {
        Self::bad_input(error)
    }
}

/// Why an action stopped half-way. The common cases carry no text, since playouts meet them often.
#[derive(Debug, Clone)]
pub enum Halt {
    /// There is a stone on this point.
    Occupied(Point),
    /// The move is suicide.
    Suicide,
    /// The move breaks the ko rule.
    Ko,
    /// Any other refusal.
    Refused(Box<Refusal>),
    /// A rule asked for something that makes no sense. Its host adds the place in the script.
    Misuse(String),
    /// A probe reached something that it must not foretell, such as a draw by lot.
    Unforeseeable,
}

impl Halt {
    /// Whether a rule broke down, as opposed to saying no.
    pub(crate) fn is_fault(&self) -> bool {
        match self {
            Self::Refused(refusal) => refusal.reason == Reason::ScriptError,
            other => matches!(other, Self::Misuse(_)),
        }
    }
}

impl From<Refusal> for Halt {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(Box::new(refusal))
    }
}

/// The result of a step of an action.
pub(crate) type Flow<T = ()> = Result<T, Halt>;

/// Whether an attempt went through. A broken rule is an error, not a refusal.
#[inline]
pub(crate) fn accepted(attempt: Flow) -> Flow<bool> {
    match attempt {
        Ok(()) => Ok(true),
        Err(halt) if halt.is_fault() => Err(halt),
        Err(_) => Ok(false),
    }
}

/// The halt for a rule that has asked for something that makes no sense.
pub(crate) fn misuse<T>(message: impl Into<String>) -> Flow<T> {
    Err(Halt::Misuse(message.into()))
}
