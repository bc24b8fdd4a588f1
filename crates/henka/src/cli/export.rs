//! `henka export`.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Viewer;
use henka_picture::Format;

use super::GameFile;
use super::output::write_file;
use super::printing::write_picture;

/// Writes a game as SGF, as a Henka record, as a text diagram or as a picture
#[derive(Args)]
pub struct Export {
    #[command(flatten)]
    file: GameFile,
    /// The file to write; its ending names the format: .sgf, .henka, .txt (a Sensei's Library
    /// diagram), .svg, .png or .pdf
    #[arg(long, value_name = "OUT")]
    to: PathBuf,
    /// Shows the game as a seat or a spectator knew it
    #[arg(long = "as", value_name = "SEAT", default_value = "referee")]
    viewer: String,
    /// In a picture, puts move numbers on the stones: all, or those from move FROM on
    #[arg(long, value_name = "FROM", num_args = 0..=1, default_missing_value = "1")]
    numbers: Option<usize>,
    /// In a picture, finds the dead stones and shows territory and the count
    #[arg(long)]
    territory: bool,
    /// Overwrites that file if it exists
    #[arg(long)]
    force: bool,
}

impl Export {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let ending = self.to.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_picture = Format::of_file(&self.to).is_ok();
        if !is_picture && !["sgf", "henka", "txt"].contains(&&*ending) {
            bail!(
                "{}: the name must end in .sgf, .henka, .txt, .svg, .png or .pdf",
                self.to.display()
            );
        }
        ensure!(
            is_picture || self.numbers.is_none() && !self.territory,
            "--numbers and --territory are for pictures: .svg, .png or .pdf"
        );
        let replay = self.file.open(catalogue)?;
        let viewer = replay.game.roster().viewer(&self.viewer)?;
        if is_picture {
            let mut view = replay.game.view(viewer);
            if self.territory {
                let is_blind = view.hidden && viewer != Viewer::Referee;
                ensure!(
                    !is_blind,
                    "--territory would show stones that are hidden from that viewer"
                );
                let count = henka_export::count(&replay, &[], catalogue.clone())?;
                (view.boards, view.result) = (count.boards, count.result);
            }
            let picture = henka_export::picture(&replay, &view, self.numbers)?;
            return write_picture(&picture, &self.to, self.force);
        }
        let text = match (&*ending, viewer) {
            ("sgf", _) => henka_export::sgf(&replay, viewer)?,
            ("txt", _) => henka_export::diagram(&replay, viewer)?,
            (_, Viewer::Referee) => henka_record::record_text(&replay.game, &replay.information),
            _ => bail!("a record holds the whole game, so --as is for SGF, diagrams and pictures"),
        };
        write_file(&self.to, text.as_bytes(), self.force)
    }
}
