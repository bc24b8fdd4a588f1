//! `henka check`.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_check::{Effort, Watched};
use henka_game::{Library, Setup};
use henka_text::counted;

use super::Variant;
use super::output::say;

/// How often `--watch` looks at the files.
const GLANCE: Duration = Duration::from_millis(200);

/// Looks for faults in a variant, a deck or a programme, by reading it and by playing random games
#[derive(Args)]
pub struct Check {
    #[command(flatten)]
    variant: Variant,
    /// How many games to play with the options as they are set
    #[arg(long, value_name = "N", default_value_t = 20, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// Checks again whenever a script or an input file is saved, until Ctrl-C
    #[arg(long)]
    watch: bool,
}

impl Check {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let settings = [&["seed=1".to_owned()], &self.variant.settings[..]].concat();
        let setup = henka_check::setup_for(&self.variant.variant, &settings, catalogue)?;
        loop {
            let watched = Watched::new(catalogue.clone());
            let verdict = self.verdict(watched.clone(), &setup);
            if !self.watch {
                return say(verdict?);
            }
            say(verdict.unwrap_or_else(|fault| format!("error: {fault}")))?;
            say("\nWatching for changes; Ctrl-C stops.")?;
            while !watched.has_changed() {
                std::thread::sleep(GLANCE);
            }
            // An editor may write a file in several steps.
            std::thread::sleep(GLANCE);
            say("")?;
        }
    }

    fn verdict(&self, library: Arc<dyn Library>, setup: &Setup) -> Result<String> {
        let report = henka_check::check(&library, setup, Effort::THOROUGH.with_games(self.games))?;
        let secrets = match report.secrets {
            0 => String::new(),
            count => format!(", and {} of games that differ in a secret", counted(count, "pair")),
        };
        let fallbacks = henka_check::fallbacks(&henka_check::start(&library, setup)?);
        let notes: String = fallbacks.iter().map(|note| format!("\nnote: {note}")).collect();
        Ok(format!(
            "No fault found in {}: {} under {} of the options{secrets}.{notes}",
            self.variant.variant,
            counted(report.games as usize, "game"),
            counted(report.settings, "setting"),
        ))
    }
}
