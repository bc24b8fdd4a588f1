//! What all the tables share.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex};

use henka_bot::{Bot, Effort};
use henka_room::Room;
use henka_storage::Store;
use henka_text::{clipped, unknown};

use crate::bot_pool::BotPool;
use crate::error::{Fault, Result};
use crate::limits;
use crate::shelf::Shelf;
use crate::threads::locked;
use crate::token::Token;

pub struct House {
    pub store: Store,
    pub organiser: Token,
    pub shelf: Shelf,
    /// The engines and other bots that the command line named.
    pub engines: BTreeMap<String, Bot>,
    pub bot_pool: BotPool,
    /// The room as it is on disk.
    pub room: Mutex<Arc<Room>>,
}

impl House {
    pub fn room(&self) -> Arc<Room> {
        locked(&self.room).clone()
    }

    /// The bot that a request names. It can never name a command or a file.
    pub fn bot(&self, name: &str) -> Result<Bot> {
        let is_allowed = |effort: &Effort| match effort {
            Effort::Simulations(count) => *count <= limits::SIMULATIONS,
            Effort::Time(time) => time.as_secs_f64() <= limits::THINKING_SECONDS.into(),
        };
        let effort = name.strip_prefix("mcts:").map(|it| it.parse().ok().filter(is_allowed));
        match (self.engines.get(name), effort) {
            (Some(engine), _) => Ok(engine.sharing_programs()),
            (_, Some(Some(effort))) => Ok(Bot::Mcts(effort)),
            (_, Some(None)) => Err(Fault::bad_input(format!(
                "a club's bot runs 1 to {} simulations or thinks for up to {}s, so not `{}`",
                limits::SIMULATIONS,
                limits::THINKING_SECONDS,
                clipped(name)
            ))),
            _ if name == "random" => Ok(Bot::Random),
            _ => {
                let known = self.engines.keys().map(String::as_str).chain(["random", "mcts:N"]);
                Err(Fault::bad_input(unknown("bot", name, known)))
            }
        }
    }
}
