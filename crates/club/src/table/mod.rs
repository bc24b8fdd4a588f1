//! A table: one game with its people, its clocks and those who watch it.
//!
//! A table does one thing at a time, on a thread of its own, so a slow script holds up no other.

mod acting;
mod bots;
mod calls;
mod card;
mod commit;
mod desk;
mod feed;
mod figures;
mod frame;
mod geometry;
mod heard;
mod information;
mod landing;
mod log;
mod marking;
mod offers;
mod play;
mod review;
mod role;
mod rulings;
mod seating;
mod stamp;
mod undo;
mod words;

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

pub use acting::Attempt;
pub use card::Card;
pub use feed::Subscription;
pub use figures::preview;
pub use frame::still;
pub use geometry::seam_name;
pub use heard::{Effect, Heard};
use henka_storage::Millis;
pub use landing::landing;
pub use log::event;
pub use offers::{next, offers};
pub use play::{Order, Play, Unsaved};
pub use role::Role;
pub use rulings::{CountRequest, Ruling, Seen};
pub use seating::Occupant;
use tokio::sync::Semaphore;
pub use undo::Answer;

use crate::error::{Fault, Result};
use crate::house::House;
use crate::limits;
use crate::threads::{locked, spawn_blocking};

/// A game that nobody watches or asks about leaves memory after this long.
const IDLE: Millis = 300_000;
/// How long a table waits before it tries again what it could not save.
const RETRY: Millis = 1_000;
const NEVER: Millis = Millis::MAX;

pub struct Table {
    house: Arc<House>,
    /// The card as it is on disk, for those who cannot wait for the game.
    card: Mutex<Arc<Card>>,
    play: Arc<tokio::sync::Mutex<Option<Play>>>,
    queue: Semaphore,
    /// When the table must be woken though nobody asks, and when it was last asked.
    alarm: AtomicU64,
    used: AtomicU64,
}

impl Table {
    pub fn new(house: Arc<House>, card: Card, play: Option<Play>) -> Arc<Self> {
        let has_bots = card.result.is_none() && card.chairs.iter().any(|it| it.bot.is_some());
        Arc::new(Self {
            alarm: AtomicU64::new(if has_bots { 0 } else { card.deadline().unwrap_or(NEVER) }),
            used: AtomicU64::new(house.store.uptime.now()),
            house,
            card: Mutex::new(Arc::new(card)),
            play: Arc::new(play.into()),
            queue: Semaphore::new(limits::QUEUE),
        })
    }

    pub fn card(&self) -> Arc<Card> {
        locked(&self.card).clone()
    }

    /// Does something with the game, in its turn. Once begun it is finished, even if whoever asked
    /// has gone.
    pub async fn with<T: Send + 'static>(
        self: &Arc<Self>,
        work: impl FnOnce(&mut Play) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let busy = |_| Fault::too_many("too many requests are waiting for this table");
        let _place = self.queue.try_acquire().map_err(busy)?;
        let (table, mut slot) = (self.clone(), self.play.clone().lock_owned().await);
        spawn_blocking(move || {
            // The slot stays empty meanwhile, so after a panic the game is read from disk again.
            let mut play = match slot.take() {
                Some(play) => play,
                None => Play::load(table.house.clone(), Card::clone(&table.card()))?,
            };
            // What cannot be saved now is tried again, and need not keep anybody from looking.
            let _ = play.catch_up();
            let outcome = work(&mut play);
            let _ = play.follow_room();
            table.settle(&mut play);
            *slot = Some(play);
            outcome
        })
        .await
    }

    fn settle(self: &Arc<Self>, play: &mut Play) {
        let now = self.house.store.uptime.now();
        *locked(&self.card) = Arc::new(play.card.clone());
        play.publish();
        play.bot_jobs().into_iter().for_each(|job| job.start(self.clone()));
        let alarm = play.alarm().map(|at| if at <= now { now + RETRY } else { at });
        self.alarm.store(alarm.unwrap_or(NEVER), Relaxed);
        self.used.store(now, Relaxed);
    }

    /// Has the table do whatever is due, though nobody asks.
    pub fn wake(self: &Arc<Self>) {
        let table = self.clone();
        tokio::spawn(async move { table.with(|_| Ok(())).await });
    }

    /// Wakes the table if its alarm is due, and puts its game away if it is idle.
    pub fn tend(self: &Arc<Self>, now: Millis) {
        if self.alarm.fetch_update(Relaxed, Relaxed, |at| (at <= now).then_some(NEVER)).is_ok() {
            self.wake();
        } else if now > self.used.load(Relaxed) + IDLE
            && let Ok(mut slot) = self.play.try_lock()
        {
            slot.take_if(|play| play.is_idle());
        }
    }
}
