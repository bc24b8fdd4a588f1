//! `henka train`.

use std::io::{IsTerminal, Write, stderr};
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use henka_bot::{Heading, Judge};
use henka_catalogue::Catalogue;
use henka_text::counted;
use henka_train::Training;
use serde_json::json;

use super::Variant;
use super::output::say;

/// Where progress goes to a log, it gets a line for so many seconds.
const LOG_EVERY: f64 = 30.0;

/// Lets a bot learn a variant by playing itself; it is then named learned:FILE
#[derive(Args)]
pub struct Train {
    #[command(flatten)]
    variant: Variant,
    /// How long to train in all; a file that has had less is trained further
    #[arg(long, value_name = "M", default_value = "10", value_parser = super::minutes)]
    minutes: Duration,
    /// The file, which is saved every few seconds
    #[arg(long, value_name = "FILE")]
    to: PathBuf,
    /// How many games are played at once [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl Train {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let (game, threads) = (&self.variant.start(catalogue)?, super::threads(self.threads));
        let training = Training { game, path: &self.to, time: self.minutes, threads };
        let Heading { games, seconds, judge, trial, .. } = with_progress(&training)?;
        let bot = format!("learned:{}", self.to.display());
        if self.json {
            let trial = json!({ "value": trial[0], "playout": trial[1] });
            return say(json!({
                "bot": bot, "games": games, "seconds": seconds, "judge": judge, "trial": trial,
            }));
        }
        say(format!(
            "It has learned from {} in {:.1} minutes.\nIn a trial its learned value won {:.0} games \
             and playouts {:.0}, so it judges positions by {}.\nName it as the bot `{bot}`.",
            counted(games as usize, "game"),
            seconds / 60.0,
            trial[0],
            trial[1],
            if judge == Judge::Value { "the value" } else { "playouts" }
        ))
    }
}

/// Trains, with a line on standard error that a terminal keeps up to date.
pub fn with_progress(training: &Training) -> Result<Heading> {
    let (is_live, mut logged) = (stderr().is_terminal(), None);
    let all = training.time.as_secs_f64() / 60.0;
    let heading = training.run(&mut |Heading { seconds, games, .. }| {
        let line = format!("{:.1} of {all:.1} minutes, {games} games", seconds / 60.0);
        if is_live {
            let _ = write!(stderr(), "\r{}: {line}", training.path.display());
            logged = Some(*seconds);
        } else if logged.is_none_or(|then| seconds - then >= LOG_EVERY) {
            let _ = writeln!(stderr(), "{}: {line}", training.path.display());
            logged = Some(*seconds);
        }
    });
    if is_live && logged.is_some() {
        let _ = writeln!(stderr());
    }
    Ok(heading?)
}
