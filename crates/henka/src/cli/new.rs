//! `henka new`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Result};
use clap::Args;
use henka_author::Draft;
use henka_catalogue::Catalogue;
use henka_text::quoted;

use super::output::say;

/// Starts a variant of your own: a working script, with a scenario beside it
#[derive(Args)]
pub struct New {
    /// What to call it; its files go in the current folder unless this names another
    name: PathBuf,
    /// A template (rule, board, deck or programme), or anything in `henka list` to copy
    #[arg(long, value_name = "TEMPLATE|VARIANT", default_value = "rule")]
    from: String,
    /// Puts the files in the folder of the club's own variants, where every command finds them
    #[arg(long)]
    club: bool,
}

impl New {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let folder =
            catalogue.folder().context("there is no home folder; name one with --variants");
        let name = if self.club { folder?.join(self.name) } else { self.name };
        let Draft { file, scenarios } = Draft::write(&name, &self.from, catalogue)?;
        let shown = quoted(&file.to_string_lossy());
        say(format!(
            "Wrote {} and {}. Edit them, and try:\n\n  \
             henka play {shown}\n  henka check {shown}\n  henka test {shown}\n\n\
             `henka manual tutorial` shows the way.",
            file.display(),
            scenarios.display(),
        ))
    }
}
