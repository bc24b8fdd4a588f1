//! A game in the terminal: prompts, pass-and-play, bots, and a record that is saved as it goes.
//!
//! It judges nothing and knows no variant. All that it shows comes from a view, and only
//! `secrecy.rs` decides whose.

mod authoring;
mod autosave;
mod bots;
mod clock;
mod commands;
mod completion;
mod console;
mod editor;
mod grammar;
mod help;
mod marking;
mod news;
mod opening;
mod presenting;
mod refereeing;
mod secrecy;
mod terminal;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;

use henka_draw::Style;
use henka_game::{Library, Refusal, Setup};
use henka_record::RecordError;

/// Where a game comes from.
pub enum Start {
    /// A new game.
    New(Setup),
    /// A record or an SGF file.
    File {
        /// The file.
        path: PathBuf,
        /// Which game of an SGF collection, from 1.
        game: usize,
        /// The move to go on from, if not the last.
        until: Option<u32>,
    },
}

/// Where its record goes.
pub enum Saving {
    /// To the record that is being resumed, or else to a fresh file.
    Usual,
    /// To this file, which must not exist.
    To(PathBuf),
    /// To this file, whatever it holds.
    Over(PathBuf),
    /// Nowhere.
    Nowhere,
}

/// How a game is to be played.
pub struct Plan {
    /// Where it comes from.
    pub start: Start,
    /// Where its record goes.
    pub saving: Saving,
    /// The bots, each as `SEAT=BOT`.
    pub bots: Vec<String>,
    /// Whether a referee sits at the terminal, and not the players.
    pub for_referee: bool,
    /// How boards are drawn.
    pub style: Style,
    /// The rules whose names are offered to complete a decree.
    pub rule_names: Vec<String>,
}

/// Why a game could not begin, or did not end well.
#[derive(Debug, thiserror::Error)]
pub enum PlayError {
    /// The variant, an option or a bot was wrong.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The file holds no game.
    #[error(transparent)]
    Record(#[from] RecordError),
    /// The record's file is there already.
    #[error("{0} exists already; `henka play {0}` resumes it, and --force overwrites it")]
    Exists(String),
    /// Another process is saving a game to the record's file.
    #[error("{0} is being played by another process; quit that first, or add --record FILE")]
    InUse(String),
    /// The record's file cannot be written.
    #[error("cannot write {0}: {1}")]
    Unwritable(String, io::Error),
    /// No file could be written by the end of the game.
    #[error("the game could not be saved, so its record is printed above")]
    Unsaved,
    /// The terminal or a pipe failed.
    #[error(transparent)]
    Console(#[from] io::Error),
}

/// Plays a game on standard input and output, until `quit` or the end of the input.
pub fn play(library: Arc<dyn Library>, plan: Plan) -> Result<(), PlayError> {
    let (replay, autosave) = opening::open(&library, &plan.start, &plan.saving)?;
    terminal::Terminal::new(library, replay, autosave, plan)?.run()
}
