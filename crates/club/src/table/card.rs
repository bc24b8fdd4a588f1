//! What the club knows of a game besides its record. It is stored as JSON, so a new field needs a
//! default.

use henka_game::Game;
use henka_storage::Millis;
use henka_tournament::{Decision, How};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::calls::Heard;
use super::timing::Situation;
use crate::clock::Clocks;
use crate::token::Token;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Card {
    pub id: String,
    pub title: String,
    /// The table's number in the room.
    pub number: u32,
    /// The event and the round that it is part of, in words.
    pub round: Option<String>,
    /// Milliseconds since 1970.
    pub created: u64,
    /// Whether the lobby shows it to the organiser alone.
    pub unlisted: bool,
    pub referee: Token,
    pub gallery: Option<Token>,
    /// One for each seat, in the roster's order.
    pub chairs: Vec<Chair>,
    pub sides: Vec<String>,
    /// The seat through which it follows the room, and what it has made of the room's calls.
    pub caller: Option<String>,
    pub heard: Vec<Heard>,
    pub clocks: Option<Clocks>,
    /// Since when the organiser has stopped its time.
    pub paused: Option<Millis>,
    /// When, in club time, all the players were there or one of them acted.
    pub began: Option<Millis>,
    /// How often something has been taken back.
    pub undos: u32,
    pub moves: u32,
    pub marking: bool,
    /// The outcome in words, and in figures.
    pub result: Option<String>,
    pub decision: Option<Decision>,
}

/// A seat, and who is in it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Chair {
    pub seat: String,
    pub side: Option<String>,
    /// The colour that it holds now.
    pub colour: Option<String>,
    pub official: bool,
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
        let Self { seat, side, colour, official, name, bot, open, arrived, .. } = self;
        json!({
            "seat": seat, "side": side, "colour": colour, "official": official,
            "name": name, "bot": bot, "open": open, "arrived": arrived,
        })
    }
}

impl Card {
    /// Takes down how the game itself stands.
    pub(super) fn note(&mut self, game: &Game, situation: &Situation) {
        (self.moves, self.marking) = (game.moves(), situation.is_marking);
        for (chair, colour) in self.chairs.iter_mut().zip(&situation.holding) {
            chair.colour = colour.map(|colour| colour.name().to_owned());
        }
        self.result = game.outcome().map(ToString::to_string);
        self.decision = game.outcome().map(|outcome| Decision::of(outcome, How::Played));
    }

    pub(super) fn decide(&mut self, decision: Decision, words: String) {
        (self.decision, self.result) = (Some(decision), Some(words));
    }

    /// Whether its result is the organiser's word.
    pub fn is_ruled(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.how != How::Played)
    }

    pub fn follows_room(&self) -> bool {
        self.caller.is_some() && self.result.is_none()
    }

    /// Whether nobody has come to it on a screen, as when it is played on a wooden board.
    pub fn is_untouched(&self) -> bool {
        self.moves == 0 && self.chairs.iter().all(|chair| chair.official || !chair.arrived)
    }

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
            "moves": moves, "result": result, "seats": seats, "sides": self.sides,
            "number": self.number, "round": self.round, "marking": self.marking,
            "timed": self.clocks.is_some(), "paused": self.paused.is_some(),
            "called": self.caller.is_some(), "ruled": self.is_ruled(),
            "winners": self.decision.as_ref().map(|decision| &decision.winners),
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
        keys["gallery"] = json!(self.gallery.as_ref().map(|token| format!("{page}#{token}")));
        keys
    }
}
