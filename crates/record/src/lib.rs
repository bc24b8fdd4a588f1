//! Games as text: the `new` line, `.henka` records, and other programs' files as records.
//!
//! A record replays from its own text alone. Nothing here opens a path that a record names.

mod file;
mod import;
mod reading;
mod setup;
mod variant;
mod writing;

use std::sync::Arc;

use henka_game::{Game, Library};

pub use file::{RecordError, open, open_as};
pub use setup::{new_line, parse_setup, setup};
pub use writing::{entry_text, record_text};

/// The version of the `.henka` format that this release writes, and the newest that it reads.
pub const VERSION: u32 = 1;

/// A game that has been read from a file.
pub struct Replay {
    /// The game, at the end of the file.
    pub game: Game,
    /// Who played, where and when, under SGF's names for such things: `PB`, `DT`.
    pub information: Vec<(String, String)>,
    /// What was amiss in the file, and what was done about it.
    pub warnings: Vec<String>,
}

impl Replay {
    /// Replays the text of a `.henka` record.
    pub fn of_record(text: &str, library: Arc<dyn Library>) -> Result<Self, String> {
        reading::read(text, library)
    }

    /// Goes back to just after a move and any setup that follows it. Move 0 is the start.
    pub fn rewind_to_move(&mut self, number: u32) -> Result<(), String> {
        let total = self.game.moves();
        if number > total {
            let total = henka_text::counted(total as usize, "move");
            return Err(format!("the game has {total}, so there is no move {number}"));
        }
        if number < total {
            let entries = self.game.journal().to_vec();
            self.game.rewind(0);
            for entry in entries {
                let sets_up = entry.line.starts_with("referee") && !entry.line.contains(" force ");
                if self.game.moves() >= number && !sets_up {
                    break;
                }
                // A refused try is refused again, and told again.
                let _ = self.game.replay(&entry.line, &entry.sources);
            }
        }
        Ok(())
    }

    /// One item of the information.
    pub fn info(&self, key: &str) -> Option<&str> {
        self.information.iter().find(|(known, _)| known == key).map(|(_, text)| text.as_str())
    }
}
