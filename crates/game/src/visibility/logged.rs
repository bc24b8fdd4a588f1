//! An event in a game's log, which is worded only when somebody wants its sentence.

use super::{Event, EventKind, EventView};
use crate::state::State;

/// An event as it has reached one viewer. It is for the game's host, since its place tells how many
/// events the viewer has missed.
#[derive(Clone, Copy)]
pub struct LoggedEvent<'a> {
    /// Its place among all the game's events, from 0.
    pub place: usize,
    /// Whether the viewer may know its points.
    pub with_points: bool,
    pub(crate) event: &'a Event,
    pub(crate) state: &'a State,
}

impl LoggedEvent<'_> {
    /// What it is about.
    pub fn kind(&self) -> &EventKind {
        &self.event.kind
    }

    /// The same event, as it is told to those who may not know its points.
    pub fn without_points(self) -> Self {
        Self { with_points: false, ..self }
    }

    /// The event as a view holds it.
    pub fn view(&self) -> EventView {
        self.event.word(self.with_points, self.state)
    }

    /// Its sentence, with a host's own words for whichever names in braces it has any for: `who`,
    /// `seat`, `side:NAME` or a field's.
    pub fn sentence(&self, words_for: &dyn Fn(&str) -> Option<String>) -> String {
        self.event.word_with(self.with_points, self.state, words_for).text
    }
}
