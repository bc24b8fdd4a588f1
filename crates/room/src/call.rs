//! One thing that was said to the room.

use serde::{Deserialize, Serialize};

use crate::words::TAG;
use crate::{Millis, Words};

/// Something that was said to the room.
#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    /// Its identity, at the console and at every table.
    pub number: u32,
    /// What was said.
    pub words: Words,
    /// The one game that it is for.
    pub table: Option<String>,
    /// Whether it still stands.
    pub state: State,
    pub(crate) voice: Voice,
    /// When it is to be repealed, and when it lapses.
    pub(crate) ends: Option<Millis>,
    pub(crate) lapses: Option<Millis>,
    /// When it was made.
    pub(crate) made: Millis,
}

/// Whether a call stands.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// Every table that it is for plays under it.
    Standing,
    /// No more tables get it, and those that have it play it out unless it is repealed.
    Lapsed,
    /// It has been ended at every table.
    Repealed,
}

/// Who made a call.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Voice {
    Caller,
    Programme,
    /// It shows on the projector, and reaches no table.
    Rehearsal,
}

impl Call {
    /// Whether it is meant for a game.
    pub fn reaches(&self, game: &str) -> bool {
        self.voice != Voice::Rehearsal && self.table.as_ref().is_none_or(|only| only == game)
    }

    /// The word by which a game tells its decree from others of the same rule. There is none if the
    /// rule has taken that key for an option of its own.
    pub fn tag(&self) -> Option<String> {
        let is_free = self.words.settings.iter().all(|setting| setting.name != TAG);
        (self.words.rule.is_some() && is_free).then(|| self.number.to_string())
    }

    /// What a table's caller is to do: `decree atom call=7`.
    pub fn action(&self) -> String {
        let verb = if self.words.rule.is_some() { "decree" } else { "announce" };
        let tag = self.tag().map(|tag| format!(" {TAG}={tag}")).unwrap_or_default();
        format!("{verb} {}{tag}", self.words.text)
    }
}
