//! What the club knows of a game besides its record. It is stored as JSON, so a new field needs a
//! default.

use henka_game::{Game, Phase, Viewer};
use henka_session::{Session, Timing, millis};
use henka_storage::Millis;
use henka_tournament::{Decision, How};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Heard;
use super::words::{self, Names};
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
    /// In club time. The game begins when all the players are there, or one of them acts.
    #[serde(flatten)]
    pub timing: Timing,
    /// How often something has been taken back.
    pub undos: u32,
    /// How many entries of the journal the last undo left.
    pub undone_to: Option<usize>,
    /// Whether stones are hidden, and the length of the journal when they were last revealed.
    pub hidden: bool,
    pub revealed_at: usize,
    pub moves: u32,
    pub marking: bool,
    /// The outcome in words, and in figures.
    pub result: Option<String>,
    pub decision: Option<Decision>,
    /// The stones on each board that the organiser's count took for dead.
    pub dead: Vec<Vec<String>>,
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
    /// A second token, which the device that took the seat made up before it asked.
    pub claim: Option<Token>,
    pub name: String,
    pub rank: Option<String>,
    pub bot: Option<String>,
    /// Whether anybody may take it.
    pub open: bool,
    /// Whether its link has been opened.
    pub arrived: bool,
}

impl Chair {
    pub fn is_opened_by(&self, token: &str) -> bool {
        [&self.token].into_iter().chain(&self.claim).any(|known| known.is(token))
    }

    /// What everybody may know of it.
    pub fn summary(&self) -> Value {
        let Self { seat, side, colour, official, name, bot, open, arrived, .. } = self;
        json!({
            "seat": seat, "side": side, "colour": colour, "official": official,
            "name": name, "bot": bot, "open": open, "arrived": arrived,
            "botTitle": bot.as_deref().map(words::bot_title),
            "seconds": bot.as_deref().and_then(words::thinking_seconds),
        })
    }
}

impl Card {
    /// Tells a session what the card says of it, and takes down how its game stands.
    pub(super) fn reconcile(&mut self, session: &mut Session) {
        session.set_closed(self.is_ruled());
        if self.chairs.iter().all(|chair| chair.official || chair.arrived) {
            session.begin();
        }
        self.timing = session.timing().clone();
        let (game, view) = (session.game(), session.game().view_without_events(Viewer::Spectator));
        (self.moves, self.marking) = (game.moves(), view.phase == Phase::Marking);
        for (chair, colour) in self.chairs.iter_mut().zip(&view.holding) {
            chair.colour = colour.map(|colour| colour.name().to_owned());
        }
        if std::mem::replace(&mut self.hidden, view.hidden) && !view.hidden {
            self.revealed_at = game.journal().len();
        }
        if !self.is_ruled() {
            self.result = game.outcome().map(|outcome| Names::of(self).outcome(outcome));
            self.decision = game.outcome().map(|outcome| Decision::of(outcome, How::Played));
        }
    }

    /// Fills in what release 0.1 did not store. Its scripts could not ask the clocks to wait, so
    /// one that wanted that had an option `study`.
    pub(super) fn upgrade(&mut self, game: &Game) {
        self.hidden = game.view_without_events(Viewer::Spectator).hidden;
        let study = || millis(game.option("study").parse().unwrap_or(0.0));
        self.timing.clocks.iter_mut().for_each(|it| it.delay = it.delay.or_else(|| Some(study())));
    }

    pub(super) fn decide(&mut self, decision: Decision, words: String) {
        (self.decision, self.result) = (Some(decision), Some(words));
    }

    /// Whether its result is the organiser's word.
    pub fn is_ruled(&self) -> bool {
        self.decision.as_ref().is_some_and(|decision| decision.how != How::Played)
    }

    /// By how many points a lone winner has won, if that is known.
    fn margin(&self) -> Option<f64> {
        let decision = self.decision.as_ref().filter(|decision| decision.winners.len() == 1)?;
        Some(decision.lead(&decision.winners[0])).filter(|lead| lead.is_finite() && *lead > 0.0)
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
        self.timing.deadline()
    }

    /// What everybody may know of it.
    pub fn summary(&self) -> Value {
        let Self { id, title, created, unlisted, moves, result, .. } = self;
        let seats: Value = self.chairs.iter().map(Chair::summary).collect();
        json!({
            "id": id, "title": title, "created": created, "unlisted": unlisted,
            "moves": moves, "result": result, "seats": seats, "sides": self.sides,
            "number": self.number, "round": self.round, "marking": self.marking,
            "timed": self.timing.clocks.is_some(), "paused": self.timing.is_paused(),
            "called": self.caller.is_some(), "ruled": self.is_ruled(),
            "void": self.decision.as_ref().is_some_and(Decision::is_void),
            "margin": self.margin(),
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_card_of_the_first_release_keeps_its_time_of_study_and_its_pause() {
        let stored = json!({
            "clocks": {
                "control": { "system": "byo-yomi", "main": 60.0, "period": 30.0, "periods": 3 },
                "start": null,
                "accounts": {},
            },
            "paused": 500,
            "began": null,
        });
        let setup = henka_record::parse_setup("yose study=90").unwrap();
        let game = Game::new(henka_catalogue::Catalogue::new(), setup).unwrap();
        let mut card: Card = serde_json::from_value(stored).unwrap();
        card.upgrade(&game);
        let mut session = Session::with_timing(game, card.timing, 1_000).unwrap();
        session.begin();
        assert_eq!(session.timing().deadline(), None);
        session.resume();
        assert_eq!(session.timing().deadline(), Some(1_000 + (90 + 60 + 3 * 30) * 1000));
    }
}
