//! `henka play`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use clap::Args;
use henka_catalogue::Catalogue;
use henka_check::Gate;
use henka_game::Source;
use henka_terminal::{Plan, PlayError, Saving, Start};

use super::output::style;

/// Plays a game in the terminal, or resumes one from its record
#[derive(Args)]
pub struct Play {
    /// A catalogue name, a path ending in .rhai, or several joined by +; or a record or SGF file
    #[arg(value_name = "VARIANT|FILE", default_value = "go")]
    source: String,
    /// Sets an option; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Seats a bot: random, mcts:N or gtp:COMMAND; repeatable
    #[arg(long = "seat", value_name = "SEAT=BOT")]
    bots: Vec<String>,
    /// For a table with real boards: shows everything, and what to read out to whom
    #[arg(long)]
    referee: bool,
    /// Saves the game in this file, and not in a fresh one in the current folder
    #[arg(long, value_name = "FILE")]
    record: Option<PathBuf>,
    /// Overwrites that file if it exists
    #[arg(long, requires = "record")]
    force: bool,
    /// Saves nothing
    #[arg(long, conflicts_with = "record")]
    no_record: bool,
    /// Goes on from this move of the file, in a new record
    #[arg(long = "move", value_name = "N")]
    until: Option<u32>,
    /// Which game of an SGF collection
    #[arg(long, value_name = "N")]
    game: Option<usize>,
}

impl Play {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let plan = Plan {
            start: self.start(catalogue)?,
            saving: match self.record {
                Some(path) if self.force => Saving::Over(path),
                Some(path) => Saving::To(path),
                None if self.no_record => Saving::Nowhere,
                None => Saving::Usual,
            },
            bots: self.bots,
            for_referee: self.referee,
            style: style(),
            rule_names: catalogue.list().into_iter().map(|listing| listing.about.name).collect(),
        };
        match henka_terminal::play(Gate::default().before(catalogue.clone()), plan) {
            Err(PlayError::Console(error)) => Err(error.into()),
            played => Ok(played?),
        }
    }

    fn start(&self, catalogue: &Catalogue) -> Result<Start> {
        let (path, ending) = (Path::new(&self.source), self.source.to_lowercase());
        let is_file = [".henka", ".sgf"].iter().any(|it| ending.ends_with(it))
            || path.is_file()
                && !Source::is_path(&self.source)
                && catalogue.find_any(&self.source).is_err();
        if is_file {
            ensure!(self.settings.is_empty(), "--set cannot change a game that has begun");
            let game = self.game.unwrap_or(1);
            return Ok(Start::File { path: path.into(), game, until: self.until });
        }
        ensure!(self.until.is_none() && self.game.is_none(), "--move and --game need a file");
        Ok(Start::New(henka_check::setup_for(&self.source, &self.settings, catalogue)?))
    }
}
