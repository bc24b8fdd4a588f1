//! What a client may ask about a game without changing it.

use henka_game::{Seat, Viewer};
use henka_record::{Replay, record_text};
use serde_json::{Value, json};

use super::information::information;
use super::words::Names;
use super::{Play, Role, frame, log, offers};
use crate::error::{Fault, Result};

impl Play {
    /// The whole truth is the referee's until the game is over, and then everybody's.
    fn check_may_know_all(&self, role: Role) -> Result<()> {
        let message = "until the game is over, only the referee may see that";
        match role {
            _ if self.card.result.is_some() => Ok(()),
            Role::Referee => Ok(()),
            Role::Spectator => Err(Fault::unauthorised(message)),
            Role::Seat(_) | Role::Gallery => Err(Fault::forbidden(message)),
        }
    }

    /// The `.henka` text.
    pub fn record(&self, role: Role) -> Result<String> {
        self.check_may_know_all(role)?;
        Ok(record_text(self.game(), &information(&self.card, self.game())))
    }

    pub fn sgf(&self, role: Role) -> Result<String> {
        let replay = Replay::of_record(&self.record(role)?, self.house.shelf.library(None));
        let replay = replay.map_err(Fault::internal)?;
        henka_export::sgf(&replay, Viewer::Referee).map_err(Fault::bad_input)
    }

    /// The game after so many entries of its journal, as `who` knew it then.
    pub fn replay(&mut self, role: Role, who: &str, step: Option<usize>) -> Result {
        self.check_may_know_all(role)?;
        let game = self.session.game();
        let (who, journal) = (game.roster().viewer(who)?, game.journal());
        let step = step.map_or(journal.len(), |step| step.min(journal.len()));
        let cursor = self.cursor.get_or_insert_with(|| game.clone());
        if step < cursor.journal().len() {
            cursor.rewind(step);
        }
        for entry in &journal[cursor.journal().len().min(step)..step] {
            // A refused try is refused again, and told again.
            let _ = cursor.replay(&entry.line, &entry.sources);
        }
        cursor.take_printed();
        Ok(
            json!({ "step": step, "steps": journal.len(), "scene": frame::picture(cursor, &cursor.view(who), Names::of(&self.card)) }),
        )
    }

    /// All the events that a viewer has been told.
    pub fn log(&self, role: Role) -> Value {
        log::whole(self.game(), role.viewer(), Names::of(&self.card))
    }

    pub fn next(&self, seat: Seat, begun: &str) -> Result {
        offers::next(self.game(), seat, begun)
    }
}
