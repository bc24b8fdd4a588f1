//! The one way in which a table changes: on disk first, or not at all.

use henka_game::Game;
use henka_record::entry_text;
use henka_session::{Savepoint, Session};
use henka_storage::Change;

use super::stamp::Tally;
use super::words::Names;
use super::{Card, Play, heard};
use crate::error::{Fault, Result};

/// A change that has been begun. The session is changed in place, and the card here.
pub(super) struct Commit {
    pub card: Card,
    /// A request's id, and the reply to it.
    pub receipt: Option<(String, String)>,
    savepoint: Savepoint,
    /// If something is taken back: how many entries stay, and the session as it was.
    undo: Option<(usize, Session)>,
}

/// How many events a game had when its journal had so many entries.
pub(super) fn events_after(game: &Game, entries: usize) -> usize {
    let mut earlier = game.clone();
    earlier.rewind(entries);
    earlier.events_logged()
}

impl Play {
    pub(super) fn start_commit(&self) -> Commit {
        let savepoint = self.session.savepoint();
        Commit { card: self.card.clone(), receipt: None, savepoint, undo: None }
    }

    /// Whether the journal has grown since a change was begun.
    pub(super) fn has_new_entries(&self, commit: &Commit) -> bool {
        self.game().journal().len() > commit.savepoint.entries()
    }

    /// Saves a change to the card alone.
    pub(super) fn save_card(&mut self, card: Card) -> Result<()> {
        self.commit(Commit { card, ..self.start_commit() })
    }

    /// Takes back all but so many entries of the journal.
    pub(super) fn commit_undo(&mut self, kept: usize) -> Result<()> {
        let mut commit = Commit { undo: Some((kept, self.session.clone())), ..self.start_commit() };
        self.session.rewind(kept);
        (commit.card.undos, commit.card.undone_to) = (self.card.undos + 1, Some(kept));
        heard::forget_since(&mut commit.card.heard, kept);
        self.commit(commit)
    }

    /// Saves a change. If that fails, the table is as it was when the change was begun.
    pub(super) fn commit(&mut self, commit: Commit) -> Result<()> {
        let Commit { mut card, receipt, savepoint, undo } = commit;
        let kept = undo.as_ref().map_or(savepoint.entries(), |(kept, _)| *kept);
        self.session.take_printed();
        // A refused try is one seat's secret, so it may leave no trace in what all can see.
        let has_moved_on =
            undo.is_some() || self.game().journal()[kept..].iter().any(|entry| entry.accepted);
        if has_moved_on {
            self.session.excuse_until(self.now());
        }
        card.reconcile(&mut self.session);
        let change = self.change(&card, kept).map(|change| Change { receipt, ..change });
        if let Err(fault) = change.and_then(|change| Ok(self.house.store.save(change)?)) {
            match undo {
                Some((_, session)) => self.session = session,
                None => self.session.roll_back(savepoint),
            }
            return Err(fault);
        }
        if let Some((_, before)) = &undo {
            self.tally = Tally::default();
            self.resend_events_since(events_after(before.game(), kept));
        }
        if Names::of(&card).differ_from(Names::of(&self.card)) {
            self.resend_events_since(0);
        }
        (self.card, self.changed) = (card, true);
        self.tally.update(self.session.game());
        if has_moved_on {
            (self.undo, self.cursor) = (None, None);
            let marks = self.card.marking.then(|| self.session.marks());
            self.verdict = marks.and_then(|it| Names::of(&self.card).verdict(&self.session, &it));
            self.review_bots();
        }
        Ok(())
    }

    /// A new card, and the journal from entry `kept` on, as the store takes them.
    pub(super) fn change(&self, card: &Card, kept: usize) -> Result<Change> {
        Ok(Change {
            game: card.id.clone(),
            card: serde_json::to_string(card).map_err(Fault::internal)?,
            opening: None,
            kept,
            entries: self.game().journal()[kept..].iter().map(entry_text).collect(),
            receipt: None,
        })
    }
}
