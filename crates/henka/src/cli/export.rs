//! `henka export`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use henka_catalogue::Catalogue;

use super::GameFile;
use super::output::write_file;

/// Writes a game in another format
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    file: GameFile,
    /// The file to write; its ending names the format: .henka
    #[arg(long, value_name = "OUT")]
    to: PathBuf,
    /// Overwrites that file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        if !self.to.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("henka")) {
            bail!("{}: the name must end in .henka", self.to.display());
        }
        let replay = self.file.open(catalogue)?;
        let text = henka_record::record_text(&replay.game, &replay.information);
        write_file(&self.to, text.as_bytes(), self.force)
    }
}
