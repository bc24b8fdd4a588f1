//! `henka score`.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::{BoardView, parse_settings};
use henka_text::clipped;
use serde_json::json;

use super::GameFile;
use super::output::{say, style};

/// Finds the dead stones of a finished game and counts it
#[derive(Args)]
pub struct Score {
    #[command(flatten)]
    file: GameFile,
    /// Counts with another option than the file's, such as rules=japanese or komi=0.5; repeatable
    #[arg(long = "set", value_name = "KEY=VALUE")]
    settings: Vec<String>,
    /// Prints the dead stones and the scores as JSON
    #[arg(long)]
    json: bool,
}

impl Score {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let replay = self.file.open(catalogue)?;
        let view =
            henka_export::count(&replay, &parse_settings(&self.settings)?, catalogue.clone())?;
        let dead = |board: &BoardView| -> Vec<&str> {
            board.dead.iter().map(|stone| view.board.name(stone)).collect()
        };
        if self.json {
            let all = json!(view);
            let (result, scores) = (&all["result"], all["result"].get("scores"));
            return say(json!({
                "dead": dead(&view.boards[0]),
                "scores": scores.unwrap_or(&json!({})),
                "winners": result["winners"],
                "boards": all["boards"],
            }));
        }
        say(henka_draw::screen(&view, style()))?;
        for (board, number) in view.boards.iter().zip(1..) {
            let place =
                if view.boards.len() > 1 { format!(" on board {number}") } else { "".into() };
            let stones = if board.dead.is_empty() { "none".into() } else { dead(board).join(" ") };
            say(format!("Dead stones{place}: {stones}."))?;
        }
        let recorded = replay.info("RE").map(clipped);
        let recorded = recorded.or_else(|| replay.game.outcome().map(ToString::to_string));
        recorded.map_or(Ok(()), |result| say(format!("Recorded result: {result}.")))
    }
}
