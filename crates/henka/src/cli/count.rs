//! `henka count`.

use std::sync::Arc;

use anyhow::Result;
use clap::{Args, ValueEnum};
use henka_catalogue::Catalogue;

use super::Variant;
use super::output::say;
use super::solve::Budget;

/// Counts a small board's legal positions, or a variant's games, exactly
#[derive(Args)]
pub struct Count {
    /// What to count
    what: Counted,
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    budget: Budget,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Counted {
    /// The ways to put stones on the board so that every chain has a liberty
    Positions,
    /// The sequences of actions that take a game to its end, without resigning
    Games,
}

impl Count {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let game = self.variant.start(catalogue)?;
        let colours = game.roster().colours().iter().count() as u8;
        let count = self.budget.spend(|steps| match self.what {
            Counted::Positions => henka_solve::count_positions(game.board(), colours, steps),
            Counted::Games => henka_solve::count_games(&game, steps),
        })?;
        // A count may be too large for any number that a JSON library holds.
        say(if self.json { format!("{{\"count\":{count}}}") } else { count.to_string() })
    }
}
