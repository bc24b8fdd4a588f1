//! `henka check`.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_check::{Account, Effort, Watched};
use henka_game::{Library, Setup};
use henka_text::counted;

use super::Variant;
use super::output::{mention, say};

/// How often `--watch` looks at the files.
const GLANCE: Duration = Duration::from_millis(200);
/// How often a long check says how far it has got.
const SIGN_OF_LIFE: Duration = Duration::from_secs(3);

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
            let verdict = with_progress(|games| self.verdict(watched.clone(), &setup, games));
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

    fn verdict(
        &self,
        library: Arc<dyn Library>,
        setup: &Setup,
        games: &AtomicU64,
    ) -> Result<String> {
        let effort = Effort::THOROUGH.with_games(self.games);
        let report = henka_check::check_while(&library, setup, effort, &|report| {
            games.store(report.games, Relaxed);
            true
        })?;
        let Account { checked, secrets, unchecked, warnings, fallbacks, .. } =
            Account::new(&library, setup, &report)?;
        let but = match warnings.len() {
            0 => String::new(),
            count => format!(", but {}", counted(count, "warning")),
        };
        let mut text = format!("No fault found in {}{but}.\n", self.variant.variant);
        text.extend(warnings.iter().map(|warning| format!("warning: {warning}\n")));
        for (heading, items) in
            [("Checked", checked), ("Secrets", secrets), ("Not checked", unchecked)]
        {
            text.extend(items.first().map(|_| format!("{heading}:\n")));
            text.extend(items.iter().map(|item| format!("  - {item}\n")));
        }
        text.extend(fallbacks.iter().map(|note| format!("note: {note}\n")));
        Ok(text)
    }
}

/// Does work that counts its games, and tells the count every so often.
fn with_progress<T>(work: impl FnOnce(&AtomicU64) -> T) -> T {
    let (games, (working, done)) = (&AtomicU64::new(0), mpsc::channel::<()>());
    std::thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(SIGN_OF_LIFE) == Err(RecvTimeoutError::Timeout) {
                let games = counted(games.load(Relaxed) as usize, "game");
                mention(&format!("Still checking: {games} so far; --games sets how many."));
            }
        });
        let _working = working;
        work(games)
    })
}
