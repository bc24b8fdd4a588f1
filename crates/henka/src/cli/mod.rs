//! The subcommands, a file each, and the arguments that several share.

pub mod bench;
pub mod board;
pub mod check;
pub mod count;
pub mod examples;
pub mod export;
pub mod folder;
pub mod gtp;
pub mod lab;
pub mod list;
pub mod load;
pub mod manual;
pub mod new;
pub mod pack;
pub mod play;
pub mod referee;
pub mod replay;
pub mod score;
pub mod serve;
pub mod shell;
pub mod show;
pub mod solve;
pub mod test;
pub mod train;

mod output;
mod printing;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Game;
use henka_record::Replay;

const MAX_THREADS: usize = 1024;
/// A year.
const MAX_MINUTES: f64 = 525_600.0;

/// The threads that were asked for, or else one for each core.
fn threads(asked: Option<NonZeroUsize>) -> usize {
    let threads = asked.or_else(|| std::thread::available_parallelism().ok());
    threads.map_or(1, |threads| threads.get().min(MAX_THREADS))
}

/// Reads a number of minutes.
fn minutes(text: &str) -> Result<Duration, String> {
    let minutes = text.trim().parse().ok().filter(|it| *it > 0.0 && *it <= MAX_MINUTES);
    let time = minutes.map(|minutes: f64| Duration::from_secs_f64(minutes * 60.0));
    time.ok_or_else(|| {
        format!("minutes are a number over 0 and up to {MAX_MINUTES}, like 10 or 0.5")
    })
}

/// A variant with its options.
#[derive(Args)]
pub struct Variant {
    /// A catalogue name, a path ending in .rhai, or several joined by +
    variant: String,
    /// Sets an option; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
}

impl Variant {
    fn start(&self, catalogue: &Arc<Catalogue>) -> Result<Game> {
        let setup = henka_check::setup_for(&self.variant, &self.settings, catalogue)?;
        Ok(Game::new(catalogue.clone(), setup)?)
    }
}

/// A moment in a game's file.
#[derive(Args)]
pub struct GameFile {
    /// A .henka record, an SGF, GIB, NGF or UGF file, or a Sensei's Library diagram
    file: PathBuf,
    /// Stops after this move, and not at the end
    #[arg(long = "move", value_name = "N")]
    until: Option<u32>,
    /// Which game of an SGF collection
    #[arg(long, value_name = "N", default_value_t = 1)]
    game: usize,
    /// Replays another program's file by these rules, such as `toroidal` or `"holed hole=3"`
    #[arg(long, value_name = "VARIANT")]
    variant: Option<String>,
}

impl GameFile {
    fn open(&self, catalogue: &Arc<Catalogue>) -> Result<Replay> {
        let path = self.file.display();
        let mut replay = henka_record::open_as(
            &self.file,
            self.game,
            self.variant.as_deref(),
            catalogue.clone(),
        )?;
        for warning in &replay.warnings {
            output::warn(&format!("{path}: {warning}"));
        }
        if let Some(number) = self.until {
            replay.rewind_to_move(number).map_err(|why| anyhow!("{path}: {why}"))?;
        }
        Ok(replay)
    }
}
