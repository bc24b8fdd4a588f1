//! The kinds of event.

use std::fmt;

use serde::{Serialize, Serializer};

/// What an event is about. A script's own kind never passes for one of the others, whatever its word.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "each is named for what happened")]
pub enum EventKind {
    #[default]
    Moved,
    Passed,
    Skipped,
    Captured,
    Removed,
    Placed,
    Shifted,
    Recoloured,
    /// A fresh look at the board, which only the sight rule hears of.
    Stones,
    Sealed,
    Unsealed,
    Refused,
    Resigned,
    Timeout,
    Marking,
    Marked,
    Unmarked,
    Agreed,
    Resumed,
    Leg,
    Over,
    Decreed,
    DecreeSkipped,
    Repealed,
    Expired,
    Suspended,
    Restored,
    /// A rule's own, by its word.
    Script(String),
}

impl EventKind {
    /// The word for it.
    pub fn name(&self) -> &str {
        match self {
            Self::Moved => "moved",
            Self::Passed => "passed",
            Self::Skipped => "skipped",
            Self::Captured => "captured",
            Self::Removed => "removed",
            Self::Placed => "placed",
            Self::Shifted => "shifted",
            Self::Recoloured => "recoloured",
            Self::Stones => "stones",
            Self::Sealed => "sealed",
            Self::Unsealed => "unsealed",
            Self::Refused => "refused",
            Self::Resigned => "resigned",
            Self::Timeout => "timeout",
            Self::Marking => "marking",
            Self::Marked => "marked",
            Self::Unmarked => "unmarked",
            Self::Agreed => "agreed",
            Self::Resumed => "resumed",
            Self::Leg => "leg",
            Self::Over => "over",
            Self::Decreed => "decreed",
            Self::DecreeSkipped => "decree-skipped",
            Self::Repealed => "repealed",
            Self::Expired => "expired",
            Self::Suspended => "suspended",
            Self::Restored => "restored",
            Self::Script(word) => word,
        }
    }

    /// Whether it tells of a move: a stone, a pass, or one that was lost.
    pub fn is_move(&self) -> bool {
        matches!(self, Self::Moved | Self::Passed | Self::Skipped)
    }

    /// Whether it tells that a rule has come into force or gone out of it.
    pub fn changes_rules(&self) -> bool {
        matches!(
            self,
            Self::Decreed | Self::Repealed | Self::Expired | Self::Suspended | Self::Restored
        )
    }
}

impl fmt::Display for EventKind {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

impl Serialize for EventKind {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.name().serialize(out)
    }
}
