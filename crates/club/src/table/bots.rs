//! Bots at the table. A bot plays its turn on a copy of the session, away from the table, and what
//! it did there is then done here. If its seat's position changes meanwhile, it starts again.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use henka_bot::Bot;
use henka_game::{Entry, Seat};
use henka_session::{BotFailure, Interruptible, Session};
use henka_storage::Millis;
use henka_text::first_word;

use super::words::thinking_time;
use super::{Play, Role, Table};
use crate::error::Result;
use crate::token::random_seed;

/// A bot waits this long first, so that people can follow it.
const PAUSE: Duration = Duration::from_millis(250);
/// A bot that has failed tries again after this long, or when the game or its seat changes.
const RETRY: Millis = 10_000;
/// A move takes at most the time on the clock divided by this.
const MOVES_AHEAD: Millis = 20;

/// How a seat's bot is getting on.
#[derive(Default)]
pub struct BotState {
    search: Option<Search>,
    failure: Option<Failure>,
}

/// A search under way. Dropping this stops it.
struct Search {
    /// The stamp of the position that it is for.
    stamp: String,
    is_cancelled: Arc<AtomicBool>,
}

impl Drop for Search {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Relaxed);
    }
}

struct Failure {
    why: String,
    /// Whether the reason may tell of the seat's secrets.
    is_secret: bool,
    retry_at: Millis,
}

impl BotState {
    pub fn is_thinking(&self) -> bool {
        self.search.is_some()
    }

    pub fn retry_at(&self) -> Option<Millis> {
        self.failure.as_ref().filter(|_| !self.is_thinking()).map(|failure| failure.retry_at)
    }

    /// Why it has not moved, as far as a viewer may know.
    pub fn failure(&self, role: Role) -> Option<&str> {
        let Failure { why, is_secret, .. } = self.failure.as_ref()?;
        Some(if *is_secret && role != Role::Referee { "its action is refused" } else { why })
    }
}

/// A turn that a bot has to play.
pub struct BotJob {
    bot: Result<Bot>,
    session: Session,
    seat: Seat,
    time: Duration,
    is_cancelled: Arc<AtomicBool>,
}

/// The entries that a bot has made on its copy.
type Turn = Result<Vec<Entry>, BotFailure>;

impl Play {
    /// Stops the searches that the game has overtaken, and lets bots that have failed try again.
    pub(super) fn review_bots(&mut self) {
        for seat in self.game().roster().clone().seats() {
            let search = self.bots[seat.index()].search.take();
            let search = search.filter(|search| search.stamp == self.stamp_for(seat));
            self.bots[seat.index()] = BotState { search, failure: None };
        }
    }

    /// A job for each bot that is to act and not yet thinking.
    pub(super) fn bot_jobs(&mut self) -> Vec<BotJob> {
        if self.card.result.is_some() || self.card.chairs.iter().all(|chair| chair.bot.is_none()) {
            self.bots.fill_with(BotState::default);
            return Vec::new();
        }
        self.game().to_act().seats().filter_map(|seat| self.bot_job(seat)).collect()
    }

    fn bot_job(&mut self, seat: Seat) -> Option<BotJob> {
        let (name, state) = (self.chair(seat).bot.as_deref()?, &self.bots[seat.index()]);
        if state.is_thinking() || state.retry_at().is_some_and(|at| at > self.now()) {
            return None;
        }
        let bot = self.house.bot(name);
        let stated = bot.as_ref().ok().and_then(Bot::effort).map(thinking_time).unwrap_or_default();
        let left = self.card.deadline().map_or(Millis::MAX, |at| at.saturating_sub(self.now()));
        let job = BotJob {
            bot,
            session: self.session.clone(),
            seat,
            time: stated.min(Duration::from_millis(left / MOVES_AHEAD)),
            is_cancelled: Arc::default(),
        };
        let search = Search { stamp: self.stamp_for(seat), is_cancelled: job.is_cancelled.clone() };
        self.bots[seat.index()].search = Some(search);
        Some(job)
    }

    fn finish_bot_turn(&mut self, seat: Seat, turn: Result<Turn>) {
        self.bots[seat.index()].search = None;
        let (why, is_secret) = match turn {
            Ok(Ok(entries)) => match self.repeat(&entries) {
                Ok(()) => return,
                Err(fault) => (fault.message, false),
            },
            Ok(Err(failure)) => (failure.to_string(), failure.action.is_some() && self.card.hidden),
            Err(fault) => (fault.message, false),
        };
        let failure = Failure { why, is_secret, retry_at: self.now() + RETRY };
        (self.bots[seat.index()].failure, self.changed) = (Some(failure), true);
    }

    /// Makes a bot's entries here, for as long as they go as they did on its copy.
    fn repeat(&mut self, entries: &[Entry]) -> Result<()> {
        let commit = self.start_commit();
        for entry in entries {
            if self.session.enter(&entry.line).is_ok() != entry.accepted {
                break;
            }
        }
        if self.has_new_entries(&commit) { self.commit(commit) } else { Ok(()) }
    }
}

impl BotJob {
    pub fn start(self, table: Arc<Table>) {
        let Self { bot, mut session, seat, time, is_cancelled } = self;
        let is_unwanted = is_cancelled.clone();
        let think = move |bot: &Bot, time: Duration| {
            let (start, known) = (Instant::now(), session.game().journal().len());
            if is_unwanted.load(Relaxed) {
                return Ok(Ok(Vec::new()));
            }
            let must_stop = &|| is_unwanted.load(Relaxed) || start.elapsed() >= time;
            let made =
                session.let_take_turn(&Interruptible { bot, must_stop }, seat, random_seed()?);
            let (journal, name) = (session.game().journal(), session.game().roster().name(seat));
            let own = journal[known..].iter().filter(|entry| first_word(&entry.line).0 == name);
            Ok(made.map(|()| own.cloned().collect()))
        };
        tokio::spawn(async move {
            tokio::time::sleep(PAUSE).await;
            let turn = async { table.house.bot_pool.run(bot?, time, think).await }.await;
            let finish = move |play: &mut Play| {
                if !is_cancelled.load(Relaxed) {
                    play.finish_bot_turn(seat, turn);
                }
                Ok(())
            };
            table.with(finish).await
        });
    }
}
