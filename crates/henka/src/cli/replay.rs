//! `henka replay`.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::Catalogue;
use henka_game::Value;
use henka_text::{clipped, counted};
use serde_json::{Map, json};

use super::GameFile;
use super::output::{say, style};

/// Replays a Henka record, or the main line of an SGF file or another program's record
#[derive(Args)]
pub struct Replay {
    #[command(flatten)]
    file: GameFile,
    /// Shows the game as a seat or a spectator knew it
    #[arg(long = "as", value_name = "SEAT", default_value = "referee")]
    viewer: String,
    /// Prints the view as JSON
    #[arg(long)]
    json: bool,
}

impl Replay {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let replay = self.file.open(catalogue)?;
        let view = replay.game.view(replay.game.roster().viewer(&self.viewer)?);
        let players = [("black", "PB"), ("white", "PW")].into_iter();
        let players = players.filter_map(|(colour, key)| Some((colour, replay.info(key)?)));
        if self.json {
            let mut fields = json!(view);
            fields["moves"] = json!(view.moves);
            fields["komi"] = json!(Value::Number(view.boards[0].komi));
            fields["players"] = players
                .map(|(colour, name)| (colour.to_owned(), json!(name)))
                .collect::<Map<_, _>>()
                .into();
            return say(henka_referee::reply(Ok(fields)));
        }
        let mut heading: Vec<_> =
            players.map(|(colour, name)| format!("{} ({colour})", clipped(name))).collect();
        heading.push(counted(view.moves as usize, "move"));
        heading
            .extend(replay.info("RE").map(|result| format!("recorded result {}", clipped(result))));
        say(format!("{}\n\n{}", heading.join(", "), henka_draw::screen(&view, style())))
    }
}
