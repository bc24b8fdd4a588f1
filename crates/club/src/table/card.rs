//! What the club knows of a game besides its record. It is stored as JSON, so a new field needs a
//! default.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::clock::Clocks;
use crate::token::Token;
use crate::uptime::Millis;

#[derive(Clone, Serialize, Deserialize)]
pub struct Card {
    pub id: String,
    pub title: String,
    /// Milliseconds since 1970.
    pub created: u64,
    /// Whether the lobby shows it to the organiser alone.
    pub unlisted: bool,
    pub referee: Token,
    /// One for each seat, in the roster's order.
    pub chairs: Vec<Chair>,
    pub clocks: Option<Clocks>,
    /// When, in club time, all the players were there or one of them acted.
    pub began: Option<Millis>,
    /// How often something has been taken back.
    pub undos: u32,
    pub moves: u32,
    /// The outcome in words.
    pub result: Option<String>,
}

/// A seat, and who is in it.
#[derive(Clone, Serialize, Deserialize)]
pub struct Chair {
    pub seat: String,
    pub token: Token,
    pub name: String,
    pub bot: Option<String>,
    /// Whether anybody may take it.
    pub open: bool,
    /// Whether its link has been opened.
    pub arrived: bool,
}

impl Chair {
    /// What everybody may know of it.
    pub fn summary(&self) -> Value {
        let Self { seat, name, bot, open, arrived, .. } = self;
        json!({ "seat": seat, "name": name, "bot": bot, "open": open, "arrived": arrived })
    }
}

impl Card {
    /// When the first clock runs out, if one runs.
    pub fn deadline(&self) -> Option<Millis> {
        Some(self.clocks.as_ref()?.first_to_fall()?.0)
    }

    /// What everybody may know of it.
    pub fn summary(&self) -> Value {
        let Self { id, title, created, unlisted, moves, result, .. } = self;
        let seats: Value = self.chairs.iter().map(Chair::summary).collect();
        json!({
            "id": id, "title": title, "created": created, "unlisted": unlisted,
            "moves": moves, "result": result, "seats": seats,
        })
    }

    /// The summary, with every token and link. It is for the organiser.
    pub fn keys(&self, url: &str) -> Value {
        let (mut keys, page) = (self.summary(), format!("{url}/games/{}", self.id));
        let seats = self.chairs.iter().map(|chair| (chair.seat.as_str(), &chair.token));
        for (who, token) in seats.chain([("referee", &self.referee)]) {
            keys["tokens"][who] = json!(token);
            // A browser never sends what follows the `#`, so no log or referrer holds the token.
            keys["links"][who] = json!(format!("{page}#{token}"));
        }
        keys["links"]["spectator"] = json!(page);
        keys
    }
}
