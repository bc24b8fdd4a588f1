//! The room among the club's tables: changing it, and waking those that follow it.

use std::net::Ipv4Addr;
use std::sync::Arc;

use henka_catalogue::{DECK, PROGRAMME};
use henka_game::Library;
use henka_room::{Room, Run, Shot, Words, film};
use henka_storage::Millis;
use serde::Deserialize;
use serde_json::{Value, json};

use super::Club;
use crate::error::{Fault, Result};
use crate::limits;
use crate::table::{event, still};
use crate::threads::locked;
use crate::token::random_seed;

/// What is drawn and rolled at wooden boards until the caller chooses otherwise.
const USUAL_DECK: &str = "club";
const USUAL_DIE: &str = "die";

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
        self.house.shelf.admit_all(&[self.house.shelf.find(PROGRAMME, name)?])?;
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
pub(super) fn piles(room: &Room) -> [&str; 2] {
    [room.deck.as_deref().unwrap_or(USUAL_DECK), room.die.as_deref().unwrap_or(USUAL_DIE)]
}
