//! Stamps: digests of what a deed rests on, by which one that comes late is known to be stale.

use std::hash::{DefaultHasher, Hash, Hasher};

use henka_game::{Game, Seat, View, Viewer};
use henka_text::first_word;

use super::Play;
use crate::error::Fault;

/// The core's verbs that change no stone.
const MARKING: [&str; 2] = ["dead", "agree"];

pub fn stale() -> Fault {
    Fault::declined("stale", "the game has changed since; look again")
}

/// Counts of a game's past, kept up as it goes.
#[derive(Default)]
pub struct Tally {
    /// How many entries and events have been counted.
    entries: usize,
    events: usize,
    /// Each seat's entries.
    by_seat: Vec<usize>,
    rule_changes: usize,
}

impl Tally {
    pub fn of(game: &Game) -> Self {
        let mut tally = Self::default();
        tally.update(game);
        tally
    }

    /// Catches up with a game in which nothing has been taken back.
    pub fn update(&mut self, game: &Game) {
        let (roster, journal) = (game.roster(), game.journal());
        self.by_seat.resize(roster.seats().count(), 0);
        let authors =
            journal[self.entries..].iter().filter_map(|it| roster.find(first_word(&it.line).0));
        authors.for_each(|seat| self.by_seat[seat.index()] += 1);
        let news = game.events_since(Viewer::Spectator, self.events);
        self.rule_changes += news.filter(|event| event.kind().changes_rules()).count();
        (self.entries, self.events) = (journal.len(), game.events_logged());
    }
}

impl Play {
    pub(super) fn stamp_for(&self, seat: Seat) -> String {
        let pushed = self.pushed_stamp(seat).map(str::to_owned);
        let view = || self.game().view_without_events(Viewer::Seat(seat));
        pushed.unwrap_or_else(|| self.stamp(seat, &view()))
    }

    /// What a seat's next action rests on. It holds only what the seat knows, and not what others
    /// may do meanwhile: seal a choice, move on another board, agree.
    pub(super) fn stamp(&self, seat: Seat, view: &View) -> String {
        let (spec, mut hasher) = (view.roster.spec(seat), DefaultHasher::new());
        let Tally { by_seat, rule_changes, .. } = &self.tally;
        (self.card.undos, by_seat[seat.index()], rule_changes).hash(&mut hasher);
        if !spec.official {
            (&view.phase, view.to_act.contains(&seat)).hash(&mut hasher);
            view.boards[spec.board].stones.hash(&mut hasher);
            view.boards.iter().for_each(|board| board.dead.hash(&mut hasher));
        }
        format!("{:016x}", hasher.finish())
    }

    /// What an organiser's count rests on. Marks do not matter, since a count names its own.
    pub(super) fn position_stamp(&self) -> String {
        let entries = self.game().journal().iter().filter(|entry| entry.accepted);
        let deeds = entries.filter(|it| !MARKING.contains(&first_word(first_word(&it.line).1).0));
        format!("{} {}", self.card.undos, deeds.count())
    }
}
