//! `henka board`.

use std::sync::Arc;

use anyhow::{Result, bail};
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Viewer;
use serde_json::json;

use super::Variant;
use super::output::{say, style};
use super::printing::{Printing, write_picture};

/// Draws a variant's starting board, or prints it empty at the size of real stones
#[derive(Args)]
pub struct Board {
    #[command(flatten)]
    variant: Variant,
    /// Prints its points and edges as JSON
    #[arg(long, conflicts_with = "to")]
    json: bool,
    #[command(flatten)]
    printing: Printing,
}

impl Board {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let game = self.variant.start(catalogue)?;
        if let Some(fault) = game.view(Viewer::Referee).fault() {
            bail!("{fault}");
        }
        if let Printing { to: Some(path), paper, force } = self.printing {
            return write_picture(&henka_export::empty_board(&game, paper)?, &path, force);
        }
        if !self.json {
            return say(henka_draw::boards(&game.view(Viewer::Referee), style()));
        }
        let board = game.board();
        let points: Vec<_> = board.points().map(|point| board.name(point)).collect();
        let edges: Vec<_> = board.edges().map(|(a, b)| [board.name(a), board.name(b)]).collect();
        say(json!({ "points": points, "edges": edges }))
    }
}
