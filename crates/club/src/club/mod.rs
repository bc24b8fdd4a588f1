//! All that the server holds: the store, the shelf, the room, the events and the tables.

mod archive;
mod calling;
mod console;
mod events;
mod people;

use std::collections::{HashMap, HashSet};
use std::path::Path;
use std::sync::{Arc, Mutex};

pub use calling::{Calling, Setting};
pub use events::NextRound;
use henka_storage::{HEARTBEAT, Millis};
use henka_text::clipped;
use henka_tournament::Event;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tokio::sync::Semaphore;

use crate::error::{Fault, Result};
use crate::house::House;
use crate::limits::{self, Throttle};
use crate::memo::Memo;
use crate::studio::Studies;
use crate::table::{Card, Heard, Order, Play, Table, Unsaved};
use crate::threads::{locked, spawn_blocking};
use crate::token::random_word;
use crate::venue::Venue;

/// While a clock runs, the club time is saved this often. A crash gives back at most as much.
const SAVE_TIME_EVERY: Millis = 1_000;
/// How often the machine's addresses are looked up.
const LOOK_EVERY: Millis = 5_000;
/// How many finished games the lobby lists.
const FINISHED_LISTED: usize = 100;

pub struct Club {
    pub house: Arc<House>,
    pub venue: Venue,
    /// Each rule's picture, by its name and its script, and each call's film, by its number.
    pub pictures: Memo<String, Arc<str>, String>,
    films: Memo<u32, (), Value>,
    pub studies: Studies,
    pub throttle: Throttle,
    pub connections: Arc<Semaphore>,
    /// Oldest first.
    events: Mutex<Vec<Arc<Event>>>,
    /// Held by whoever is changing the room, an event, or the set of tables.
    calling: Mutex<()>,
    organising: Mutex<()>,
    seating: Mutex<()>,
    tables: Mutex<HashMap<String, Arc<Table>>>,
}

fn parsed<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(Fault::internal)
}

impl Club {
    /// Reads every game's card. A game itself is replayed when it is first needed.
    pub fn open(house: House, venue: Venue) -> Result<Self> {
        let house = Arc::new(house);
        *locked(&house.room) = Arc::new(parsed(&house.store.room()?)?);
        let table = |text: String| {
            let card: Card = parsed(&text)?;
            Ok((card.id.clone(), Table::new(house.clone(), card, None)))
        };
        let tables = house.store.cards()?.into_iter().map(table).collect::<Result<_>>()?;
        let events = house.store.events()?.into_iter().map(|text| parsed(&text).map(Arc::new));
        let club = Self {
            events: Mutex::new(events.collect::<Result<_>>()?),
            house,
            venue,
            pictures: Memo::default(),
            films: Memo::default(),
            studies: Studies::default(),
            throttle: Throttle::default(),
            connections: Arc::new(Semaphore::new(limits::CONNECTIONS)),
            calling: Mutex::default(),
            organising: Mutex::default(),
            seating: Mutex::default(),
            tables: Mutex::new(tables),
        };
        club.look_at_network();
        Ok(club)
    }

    /// Brings the club's address up to date. It blocks.
    pub fn look_at_network(&self) {
        if self.venue.look(self.house.room().address) {
            // With a full disk the club still opens, and only `henka serve link` is behind.
            let _ = self.house.store.save_address(self.venue.url().to_string(), self.venue.port);
        }
    }

    pub fn table(&self, id: &str) -> Result<Arc<Table>> {
        let table = locked(&self.tables).get(id).cloned();
        table.ok_or_else(|| Fault::not_found(format!("there is no game `{}`", clipped(id))))
    }

    fn tables(&self) -> Vec<Arc<Table>> {
        locked(&self.tables).values().cloned().collect()
    }

    fn cards(&self) -> Vec<Arc<Card>> {
        locked(&self.tables).values().map(|table| table.card()).collect()
    }

    /// Makes so many games, and blocks until they are on disk.
    pub fn create(&self, order: &Order, count: usize) -> Result<Vec<Arc<Card>>> {
        if !(1..=limits::TABLES).contains(&count) {
            return Err(Fault::bad_input(format!(
                "1 to {} tables are made at once",
                limits::TABLES
            )));
        }
        let games = (0..count).map(|_| Play::prepare(&self.house, order.clone()));
        self.seat(games.collect::<Result<_>>()?, None)
    }

    /// Saves new games, perhaps with an event, and gives each the free table with the lowest number.
    fn seat(
        &self,
        mut games: Vec<Unsaved>,
        event: Option<(String, String)>,
    ) -> Result<Vec<Arc<Card>>> {
        let (_alone, cards) = (locked(&self.seating), self.cards());
        if cards.len() + games.len() > limits::GAMES {
            let message = format!("one data folder holds {} games; start another", limits::GAMES);
            return Err(Fault::too_many(message));
        }
        let playing = cards.iter().filter(|card| card.result.is_none());
        let taken: HashSet<u32> = playing.map(|card| card.number).collect();
        let fresh = games.iter_mut().map(|game| &mut game.play.card);
        let free = (1..).filter(|number| !taken.contains(number));
        fresh.filter(|card| !card.unlisted).zip(free).for_each(|(card, it)| card.number = it);
        let changes = games.iter().map(Unsaved::change).collect::<Result<_>>()?;
        self.house.store.save_all(changes, event)?;
        let lay = |Unsaved { play, .. }| {
            let table = Table::new(self.house.clone(), play.card.clone(), Some(play));
            let card = table.card();
            locked(&self.tables).insert(card.id.clone(), table.clone());
            if card.follows_room() {
                table.wake();
            }
            card
        };
        Ok(games.into_iter().map(lay).collect())
    }

    /// The games under way, by table, and the latest finished ones, newest first.
    pub fn lobby(&self, with_unlisted: bool) -> Value {
        let mut cards = self.cards();
        cards.retain(|card| with_unlisted || !card.unlisted);
        cards.sort_by_key(|card| std::cmp::Reverse(card.created));
        let (mut playing, over): (Vec<_>, Vec<_>) =
            cards.iter().partition(|it| it.result.is_none());
        playing.sort_by_key(|card| card.number);
        let listed = playing.into_iter().chain(over.into_iter().take(FINISHED_LISTED));
        listed.map(|card| card.summary()).collect()
    }

    /// The whole club as one file. It blocks. A backup is wanted most when the club's disk is full,
    /// so the system's temporary folder is tried too.
    pub fn backup(&self) -> Result<Vec<u8>> {
        let (folder, name) = (&self.house.store.folder, format!("backup-{}", random_word(8)?));
        let by_way_of = |scratch: &Path| {
            let file = scratch.join(&name);
            henka_storage::back_up(folder, &file).map_err(Fault::storage)?;
            let bytes = std::fs::read(&file).map_err(Fault::storage);
            let _ = std::fs::remove_file(file);
            bytes
        };
        by_way_of(folder).or_else(|fault| by_way_of(&std::env::temp_dir()).or(Err(fault))).map_err(|why| {
            Fault::storage(format!(
                "no backup was made ({why}). If the disk is full, free some space, or write one to \
                 another disk with `henka serve backup FILE`"
            ))
        })
    }

    /// Keeps club time going, and wakes each table that has something due.
    pub async fn keep_time(self: Arc<Self>) {
        let (mut saved, mut looked) = (0, 0);
        loop {
            tokio::time::sleep(HEARTBEAT).await;
            let (now, tables) = (self.house.store.uptime.now(), self.tables());
            tables.iter().for_each(|table| table.tend(now));
            let is_timed = |table: &Arc<Table>| table.card().deadline().is_some();
            if now >= saved + SAVE_TIME_EVERY
                && (self.house.room().alarm().is_some() || tables.iter().any(is_timed))
            {
                let house = self.house.clone();
                tokio::task::spawn_blocking(move || house.store.save_uptime());
                saved = now;
            }
            if now >= looked + LOOK_EVERY {
                let club = self.clone();
                tokio::task::spawn_blocking(move || club.look_at_network());
                looked = now;
            }
        }
    }

    /// Has the room do what is due. It waits for the disk, which club time must not.
    pub async fn keep_room(self: Arc<Self>) {
        let has_calls = self.house.room().standing().next().is_some();
        for table in self.tables().iter().filter(|table| table.card().follows_room()) {
            if has_calls || table.card().heard.iter().any(Heard::is_open) {
                table.wake();
            }
        }
        loop {
            tokio::time::sleep(HEARTBEAT).await;
            if self.house.room().alarm().is_some_and(|at| at <= self.house.store.uptime.now()) {
                let club = self.clone();
                let _ = spawn_blocking(move || club.change_room(|_, _| Ok(()))).await;
            }
        }
    }
}
