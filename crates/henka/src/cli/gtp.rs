//! `henka gtp`.

use std::io;
use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Library;
use henka_gtp::Engine;

/// Plays as a GTP 2 engine, for programs such as Sabaki and GoGui
#[derive(Args)]
pub struct Gtp {
    /// A catalogue name, a path ending in .rhai, or several joined by +; plain go if left out
    variant: Option<String>,
    /// Sets an option; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Who chooses the moves: random, mcts:N, learned:FILE, gtp:COMMAND or agent:COMMAND
    #[arg(long, default_value = "mcts:1000")]
    bot: String,
}

impl Gtp {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let variant = self.variant.as_deref().unwrap_or(catalogue.base());
        let setup = henka_record::setup(variant, &self.settings)?;
        let mut engine = Engine::new(catalogue.clone(), setup, self.bot.parse()?)?;
        Ok(engine.serve(io::stdin().lock(), io::stdout())?)
    }
}
