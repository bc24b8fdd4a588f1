//! The cores that all the club's bots share. However many bots are to move, only a few think at
//! once, so the tables always find a core.

use std::num::NonZero;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use henka_bot::Bot;
use tokio::sync::Semaphore;

use crate::error::{Fault, Result};
use crate::limits;
use crate::threads::spawn_blocking;

pub struct BotPool {
    cores: u32,
    searches: Semaphore,
    /// How many searches run or wait.
    demand: AtomicU32,
    /// An outside engine may never answer, so engines do not take the searches' places.
    engines: Semaphore,
}

impl Default for BotPool {
    fn default() -> Self {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get).max(2);
        Self {
            cores: cores as u32,
            searches: Semaphore::new(cores),
            demand: AtomicU32::new(0),
            engines: Semaphore::new(limits::ENGINES),
        }
    }
}

impl BotPool {
    /// Has a bot think when its turn comes. It is given as much of the time that it wants as lets
    /// those behind it move in about that time too.
    pub async fn run<T: Send + 'static>(
        &self,
        bot: Bot,
        wanted: Duration,
        think: impl FnOnce(&Bot, Duration) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let is_search = !bot.is_outside();
        let places = if is_search { &self.searches } else { &self.engines };
        self.demand.fetch_add(is_search.into(), Relaxed);
        let _place = places.acquire().await.map_err(Fault::internal)?;
        let share = wanted * self.cores / self.demand.load(Relaxed).max(self.cores);
        let thought = spawn_blocking(move || think(&bot, share)).await;
        self.demand.fetch_sub(is_search.into(), Relaxed);
        thought
    }
}
