//! `henka train`: self-play on many threads, kept in a file as it goes.
//!
//! This crate knows no variant. Its bots choose from their seats' views, as any bot does.

mod games;

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{fs, io, thread};

use games::Bout;
use henka_bot::{Heading, Judge, Learned, Subject};
use henka_game::{Dice, Game, Refusal, STACK_BYTES};

/// Between these parts of the time, the two judges play each other. Until then the value judges,
/// and afterwards the winner.
const TRIAL: std::ops::Range<f64> = 0.6..0.75;
/// The most training that an interruption can lose.
const SAVE_EVERY: Duration = Duration::from_secs(2);
const TICK: Duration = Duration::from_millis(20);

/// Why training cannot go on.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The file that is there cannot be trained further for this game.
    #[error("{0}; name another file")]
    Unfit(String),
    /// The file cannot be written.
    #[error("cannot write {0}: {1}")]
    Write(String, io::Error),
    /// A rule broke down.
    #[error(transparent)]
    Rule(#[from] Refusal),
}

/// What is to be learned, and with what.
pub struct Training<'a> {
    /// A game of the variant, at its start.
    pub game: &'a Game,
    /// The file. If it is there, training goes on from it.
    pub path: &'a Path,
    /// The time in all, with that which the file has had.
    pub time: Duration,
    /// How many games are played at once.
    pub threads: usize,
}

impl Training<'_> {
    /// Trains until the time is up, and reports each time that the file is saved.
    pub fn run(&self, on_progress: &mut dyn FnMut(&Heading)) -> Result<Heading, Error> {
        let learned = self.open()?;
        self.save(&learned)?;
        let run = Run {
            training: self,
            earlier: learned.heading.seconds,
            learned: Mutex::new(learned),
            began: Instant::now(),
            is_stopped: AtomicBool::new(false),
        };
        thread::scope(|scope| {
            let start = |number: usize| {
                let (run, thread) = (&run, thread::Builder::new().stack_size(STACK_BYTES));
                thread.spawn_scoped(scope, move || run.work(number as u64))
            };
            let workers: Vec<_> = (0..self.threads.max(1)).map_while(|it| start(it).ok()).collect();
            let saved = run.supervise(|| workers.iter().all(|it| !it.is_finished()), on_progress);
            run.is_stopped.store(true, Relaxed);
            for worker in workers {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
            }
            saved
        })?;
        run.checkpoint()
    }

    fn open(&self) -> Result<Learned, Error> {
        let seat = self.game.roster().seats().next().map(|it| self.game.information_state(it));
        let seat = seat.ok_or_else(|| Refusal::bad_input("the game has no seats"))?;
        if !self.path.exists() {
            return Ok(Learned::untrained(self.path, Subject::of(seat)));
        }
        let learned = Learned::open(self.path).map_err(Error::Unfit)?;
        learned.check(seat).map_err(|refusal| Error::Unfit(refusal.message))?;
        Ok(learned)
    }

    /// The old file stays until the new one is whole.
    fn save(&self, learned: &Learned) -> Result<(), Error> {
        let draft = self.path.with_extension(format!("{}.part", std::process::id()));
        let saved =
            fs::write(&draft, learned.to_bytes()).and_then(|()| fs::rename(&draft, self.path));
        saved.map_err(|cause| {
            let _ = fs::remove_file(&draft);
            Error::Write(self.path.display().to_string(), cause)
        })
    }
}

/// Training that is under way.
struct Run<'a> {
    training: &'a Training<'a>,
    learned: Mutex<Learned>,
    /// The seconds of earlier runs.
    earlier: f64,
    began: Instant,
    is_stopped: AtomicBool,
}

impl Run<'_> {
    fn learned(&self) -> MutexGuard<'_, Learned> {
        self.learned.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn seconds(&self) -> f64 {
        let all = self.training.time.as_secs_f64();
        (self.earlier + self.began.elapsed().as_secs_f64()).min(all.max(self.earlier))
    }

    /// The part of the time that has gone.
    fn progress(&self) -> f64 {
        self.seconds() / self.training.time.as_secs_f64()
    }

    fn checkpoint(&self) -> Result<Heading, Error> {
        let mut learned = self.learned().clone();
        learned.heading.seconds = self.seconds();
        self.training.save(&learned).map(|()| learned.heading)
    }

    fn supervise(
        &self,
        is_sound: impl Fn() -> bool,
        on_progress: &mut dyn FnMut(&Heading),
    ) -> Result<(), Error> {
        let mut saved = Instant::now();
        while self.progress() < 1.0 && is_sound() {
            thread::sleep(TICK);
            if saved.elapsed() >= SAVE_EVERY {
                on_progress(&self.checkpoint()?);
                saved = Instant::now();
            }
        }
        Ok(())
    }

    fn work(&self, number: u64) -> Result<(), Refusal> {
        let (game, games) = (self.training.game, self.learned().heading.games);
        let mut dice = Dice::new(Dice::new(game.setup().seed as u64 ^ games).roll() ^ number);
        let mut trials = number as usize;
        while !self.is_stopped.load(Relaxed) {
            let (learned, progress) = (self.learned().clone(), self.progress());
            let bout = Bout::new(game, &mut dice, &self.is_stopped)?;
            if TRIAL.contains(&progress) {
                trials += 1;
                let shares = bout.try_judges(&learned, trials)?;
                let Heading { trial, judge, .. } = &mut self.learned().heading;
                *trial = [trial[0] + shares[0], trial[1] + shares[1]];
                *judge = if trial[0] > trial[1] { Judge::Value } else { Judge::Playout };
            } else {
                let judge =
                    if progress < TRIAL.start { Judge::Value } else { learned.heading.judge };
                let has_learned = bout.practise(&learned.model, judge)?;
                self.learned().heading.games += u64::from(has_learned);
            }
        }
        Ok(())
    }
}
