//! `henka solve`.

use std::sync::Arc;

use anyhow::{Result, anyhow};
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Value;
use henka_solve::{Error, Solution};
use henka_text::side_title;
use serde_json::json;

use super::Variant;
use super::output::say;

/// Proves who wins a small game with perfect play, and by how much
#[derive(Args)]
pub struct Solve {
    #[command(flatten)]
    variant: Variant,
    #[command(flatten)]
    budget: Budget,
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

/// When an exact answer is given up.
#[derive(Args)]
pub struct Budget {
    /// Gives up after so many steps; one takes a few microseconds
    #[arg(long = "budget", value_name = "STEPS", default_value_t = 50_000_000)]
    steps: u64,
}

impl Budget {
    pub fn spend<T>(&self, work: impl FnOnce(u64) -> Result<T, Error>) -> Result<T> {
        work(self.steps).map_err(|error| match error {
            Error::OverBudget { .. } => anyhow!("{error}. Take a smaller board, or raise --budget"),
            other => other.into(),
        })
    }
}

impl Solve {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let game = self.variant.start(catalogue)?;
        let Solution { winner, margin, best, steps, .. } =
            self.budget.spend(|steps| henka_solve::solve(&game, steps))?;
        if self.json {
            return say(
                json!({ "winner": winner, "margin": margin, "best": best, "steps": steps }),
            );
        }
        let by = margin.map(|it| format!(" by {}", Value::Number(it.abs()))).unwrap_or_default();
        say(match winner {
            Some(side) => format!("With perfect play, {} wins{by}.", side_title(&side)),
            None => "With perfect play, the game is a draw.".to_owned(),
        })?;
        best.map_or(Ok(()), |line| say(format!("One such game begins: {line}")))
    }
}
