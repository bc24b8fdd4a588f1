//! All that the server holds: the store, the shelf and the tables.

use std::collections::{BTreeMap, HashMap};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use henka_bot::Bot;
use henka_text::{clipped, unknown};
use serde_json::Value;
use tokio::sync::Semaphore;

use crate::catalogue::Gallery;
use crate::error::{Fault, Result};
use crate::limits::{self, Throttle};
use crate::shelf::Shelf;
use crate::store::Store;
use crate::table::{Card, Order, Play, Table};
use crate::uptime::{HEARTBEAT, Millis};

/// While a clock runs, the club time is saved this often. A crash gives back at most as much.
const SAVE_TIME_EVERY: Millis = 1_000;
/// How many finished games the lobby lists.
const FINISHED_LISTED: usize = 100;

/// No lock here guards anything that a panic could leave half-changed.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs what may be slow on a thread of its own, where it holds up no other request.
pub async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let outcome = tokio::task::spawn_blocking(work).await;
    outcome.unwrap_or_else(|_| Err(Fault::internal("the server failed to carry that out")))
}

/// What every table uses.
pub struct House {
    pub store: Store,
    pub shelf: Shelf,
    /// The outside engines that the command line named.
    pub engines: BTreeMap<String, Bot>,
}

impl House {
    /// The bot that a request names. It can never name a command.
    pub fn bot(&self, name: &str) -> Result<Bot> {
        let simulations = name.strip_prefix("mcts:").map(str::parse::<u32>);
        match (self.engines.get(name), simulations) {
            (Some(engine), _) => Ok(engine.clone()),
            (_, Some(Ok(1..=limits::SIMULATIONS))) => Ok(name.parse()?),
            (_, Some(_)) => Err(Fault::bad_input(format!(
                "a club's bot runs 1 to {} simulations, so not `{}`",
                limits::SIMULATIONS,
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

pub struct Club {
    pub house: Arc<House>,
    /// What links and QR codes begin with.
    pub url: String,
    pub gallery: Gallery,
    pub throttle: Throttle,
    pub connections: Arc<Semaphore>,
    tables: Mutex<HashMap<String, Arc<Table>>>,
}

impl Club {
    /// Reads every game's card. A game itself is replayed when it is first needed.
    pub fn open(house: House, url: String) -> Result<Self> {
        let house = Arc::new(house);
        let table = |text: String| {
            let card: Card = serde_json::from_str(&text).map_err(Fault::internal)?;
            Ok((card.id.clone(), Table::new(house.clone(), card, None)))
        };
        let tables = house.store.cards()?.into_iter().map(table).collect::<Result<_>>()?;
        Ok(Self {
            house,
            url,
            gallery: Gallery::default(),
            throttle: Throttle::default(),
            connections: Arc::new(Semaphore::new(limits::CONNECTIONS)),
            tables: Mutex::new(tables),
        })
    }

    pub fn table(&self, id: &str) -> Result<Arc<Table>> {
        let table = locked(&self.tables).get(id).cloned();
        table.ok_or_else(|| Fault::not_found(format!("there is no game `{}`", clipped(id))))
    }

    fn tables(&self) -> Vec<Arc<Table>> {
        locked(&self.tables).values().cloned().collect()
    }

    /// Makes a game, and blocks until it is on disk.
    pub fn create(&self, order: Order) -> Result<Arc<Card>> {
        if locked(&self.tables).len() >= limits::GAMES {
            let message = format!("one data folder holds {} games; start another", limits::GAMES);
            return Err(Fault::too_many(message));
        }
        let play = Play::create(self.house.clone(), order)?;
        let table = Table::new(self.house.clone(), play.card.clone(), Some(play));
        let card = table.card();
        locked(&self.tables).insert(card.id.clone(), table);
        Ok(card)
    }

    /// The games under way and the latest finished ones, newest first.
    pub fn lobby(&self, with_unlisted: bool) -> Value {
        let mut cards: Vec<_> = self.tables().iter().map(|table| table.card()).collect();
        cards.retain(|card| with_unlisted || !card.unlisted);
        cards.sort_by_key(|card| std::cmp::Reverse(card.created));
        let (playing, over): (Vec<_>, Vec<_>) = cards.iter().partition(|it| it.result.is_none());
        let listed = playing.into_iter().chain(over.into_iter().take(FINISHED_LISTED));
        listed.map(|card| card.summary()).collect()
    }

    /// Keeps club time going, and wakes each table that has something due.
    pub async fn keep_time(self: Arc<Self>) {
        let mut saved = 0;
        loop {
            tokio::time::sleep(HEARTBEAT).await;
            let (now, tables) = (self.house.store.uptime.now(), self.tables());
            tables.iter().for_each(|table| table.tend(now));
            let is_timed = |table: &Arc<Table>| table.card().deadline().is_some();
            if now >= saved + SAVE_TIME_EVERY && tables.iter().any(is_timed) {
                let house = self.house.clone();
                tokio::task::spawn_blocking(move || house.store.save_uptime());
                saved = now;
            }
        }
    }
}
