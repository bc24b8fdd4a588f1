//! The room among the club's tables: changing it, waking those that follow it, and how it stands.

use std::net::Ipv4Addr;
use std::sync::Arc;

use henka_catalogue::DECK;
use henka_game::Library;
use henka_room::{Call, Room, Run, Shot, Words, film};
use henka_storage::Millis;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::{Card, event, still};
use crate::threads::locked;
use crate::token::random_seed;

/// What is drawn and rolled at wooden boards until the caller chooses otherwise.
const USUAL_DECK: &str = "club";
const USUAL_DIE: &str = "die";
const NO_CALLER: &str =
    "the game has no seat that may decree; when you make one, add a rule that has a caller";

/// A rule or free text, as the caller asks for it.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Calling {
    /// `RULE [KEY=VALUE …]`.
    rule: Option<String>,
    #[serde(default)]
    text: String,
    minutes: Option<f64>,
    moves: Option<u32>,
    /// The one game that it is for.
    table: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Setting {
    Deck(String),
    Die(String),
    Event(Option<String>),
    Address(Option<Ipv4Addr>),
    Paused(bool),
}

impl Club {
    /// Changes the room, on disk first. It blocks.
    pub fn change_room<T>(&self, change: impl FnOnce(&mut Room, Millis) -> Result<T>) -> Result<T> {
        let (_alone, house) = (locked(&self.calling), &self.house);
        let (mut room, now) = (Room::clone(&house.room()), house.store.uptime.now());
        room.catch_up(now);
        let outcome = change(&mut room, now)?;
        house.store.save_room(serde_json::to_string(&room).map_err(Fault::internal)?)?;
        *locked(&house.room) = Arc::new(room);
        self.wake_followers();
        Ok(outcome)
    }

    pub(super) fn wake_followers(&self) {
        self.tables().iter().filter(|table| table.card().follows_room()).for_each(|it| it.wake());
    }

    pub fn call(&self, calling: Calling) -> Result<u32> {
        let Calling { rule, text, minutes, moves, table } = calling;
        let most = f64::from(limits::TERM);
        if minutes.into_iter().chain(moves.map(f64::from)).any(|it| !(it > 0.0 && it <= most)) {
            return Err(Fault::bad_input(format!(
                "a call lasts over 0 and up to {most} minutes or moves"
            )));
        }
        if let Some(id) = &table
            && !self.table(id)?.card().follows_room()
        {
            return Err(Fault::bad_input("that game is over, or has no seat that may decree"));
        }
        let lasting = moves.map(|moves| format!(" for={moves}")).unwrap_or_default();
        let words = match rule {
            Some(rule) => {
                Words::decree(&self.house.shelf.library(None), &format!("{rule}{lasting}"))?
            }
            None => Words::announcement(&text, moves, false)?,
        };
        let term = minutes.map(|minutes| henka_session::millis(minutes * 60.0));
        self.change_room(|room, now| Ok(room.call(words, table, term, now)?))
    }

    /// Starts a programme. After a rehearsal of it, its lot falls as it did then.
    pub fn start_programme(&self, name: &str, speed: u32) -> Result<()> {
        let room = self.house.room();
        let rehearsed = room.run.as_ref().filter(|run| run.name == name && run.speed != 1);
        let seed = rehearsed.map_or_else(random_seed, |run| Ok(run.seed))?;
        let run = Run::prepare(&self.house.shelf.library(None), name, speed, seed)?;
        self.change_room(|room, now| {
            room.start(run, now);
            Ok(())
        })
    }

    pub fn set(&self, setting: Setting) -> Result<()> {
        self.change_room(|room, _| {
            match setting {
                Setting::Deck(name) => room.deck = Some(self.house.shelf.find(DECK, &name)?.name),
                Setting::Die(name) => room.die = Some(self.house.shelf.find(DECK, &name)?.name),
                Setting::Event(id) => {
                    room.event = id.map(|id| self.event(&id)).transpose()?.map(|it| it.id.clone())
                }
                Setting::Address(Some(address))
                    if self.venue.addresses().iter().all(|it| it.address != address) =>
                {
                    return Err(Fault::bad_input(format!(
                        "the club is not listening on {address}"
                    )));
                }
                Setting::Address(address) => room.address = address,
                Setting::Paused(paused) => room.paused = paused,
            }
            Ok(())
        })?;
        self.look_at_network();
        Ok(())
    }

    /// Every card of the deck and every face of the die, for those who play on wood.
    pub fn jokers(&self) -> Result {
        let (shelf, room) = (&self.house.shelf, self.house.room());
        let [deck, die] = piles(&room).map(|name| shelf.parse(&shelf.find(DECK, name)?));
        Ok(json!({ "deck": deck?, "die": die? }))
    }

    pub async fn film(&self, number: u32) -> Result {
        let room = self.house.room();
        let call = room.find(number).filter(|call| call.words.rule.is_some());
        let words = call.ok_or_else(|| Fault::not_found("there is no such decree"))?.words.clone();
        self.films.retain(|number| room.find(*number).is_some());
        let library = self.house.shelf.library(None);
        self.films
            .get(number, (), move |()| Ok(film(&library, &words)?.iter().map(scene).collect()))
            .await
    }

    /// The calls that stand and the programme. The organiser also learns what is to come, and what
    /// each table has made of each call.
    pub fn room_report(&self, is_organiser: bool, with_tables: bool) -> Value {
        let (room, mut cards) = (self.house.room(), self.cards());
        cards.retain(|card| card.result.is_none() && !card.unlisted);
        cards.sort_by_key(|card| (card.number, card.created));
        let call = |call: &Call| {
            let mut described = room.describe(call);
            let only = cards.iter().find(|card| call.table.as_ref() == Some(&card.id));
            described["tableNumber"] = json!(only.map(|card| card.number));
            if is_organiser {
                described["answers"] = answers(&room, call, &cards);
            }
            described
        };
        let has_table =
            |call: &&Call| call.table.as_ref().is_none_or(|id| cards.iter().any(|it| it.id == *id));
        let event = room.event.as_ref().and_then(|id| self.event(id).ok()).filter(|_| with_tables);
        json!({
            "now": self.house.store.uptime.now(),
            "url": *self.venue.url(),
            "calls": room.standing().filter(has_table).map(call).collect::<Value>(),
            "programme": room.run.as_ref().map(|run| run.describe(is_organiser)),
            "piles": piles(&room),
            "paused": room.paused,
            "tables": cards.iter().filter(|_| with_tables).map(|it| it.summary()).collect::<Value>(),
            "event": event.map(|event| self.event_report(&event)),
        })
    }
}

/// A picture of a film, as a scene whose log is its caption.
fn scene(shot: &Shot) -> Value {
    let mut scene = still(&shot.game, shot.viewer);
    scene["log"] =
        json!({ "from": 0, "events": shot.caption.iter().map(event).collect::<Value>() });
    scene["barred"] = shot.barred.iter().map(|point| point.index()).collect();
    scene
}

/// The names of the deck and the die.
fn piles(room: &Room) -> [&str; 2] {
    [room.deck.as_deref().unwrap_or(USUAL_DECK), room.die.as_deref().unwrap_or(USUAL_DIE)]
}

fn answers(room: &Room, call: &Call, cards: &[Arc<Card>]) -> Value {
    let is_meant =
        |card: &&Arc<Card>| room.standing_at(&card.id).any(|it| it.number == call.number);
    let answer = |card: &Arc<Card>| {
        let (answer, why) = match card.heard.iter().find(|heard| heard.number == call.number) {
            Some(heard) => heard.refusal.as_deref().map_or(("taken", ""), |why| ("refused", why)),
            None if card.caller.is_none() => ("refused", NO_CALLER),
            None if card.is_untouched() => ("absent", "nobody plays there on a screen"),
            None if card.marking => ("waiting", "dead stones are being marked"),
            None => ("waiting", "no move could be made under it yet"),
        };
        json!({ "table": card.number, "answer": answer, "why": why })
    };
    cards.iter().filter(is_meant).map(answer).collect()
}
