//! The clock by which a programme plays the caller.

use std::time::{Duration, Instant};

use henka_game::{Reason, Refusal};

use crate::commands::usage;
use crate::session::{Obeyed, Session};

/// How long the wait for a line may hold up the programme.
const TICK: Duration = Duration::from_millis(250);

pub struct Clock {
    /// The time when it was last set, and when that was, if it is running.
    set_to: Duration,
    since: Option<Instant>,
}

impl Clock {
    pub fn running_from(time: Duration) -> Self {
        Self { set_to: time, since: Some(Instant::now()) }
    }

    pub fn time(&self) -> Duration {
        self.set_to + self.since.map_or(Duration::ZERO, |since| since.elapsed())
    }
}

/// `MINUTES` or `MINUTES:SECONDS`.
fn parse_time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
    let (minutes, seconds) = (minutes.parse::<u16>().ok()?, seconds.parse::<u8>().ok()?);
    (seconds < 60).then(|| Duration::from_secs(u64::from(minutes) * 60 + u64::from(seconds)))
}

impl Session {
    /// How long to wait for a line before the clock is looked at again, if it need be.
    pub fn patience(&self) -> Option<Duration> {
        (self.programme.needs_clock() && self.game.outcome().is_none()).then_some(TICK)
    }

    /// Lets the programme do what has fallen due.
    pub fn tick(&mut self) {
        if self.patience().is_some() && self.programme.tick(&mut self.game, self.clock.time()) {
            self.save();
            self.review();
        }
    }

    pub fn set_clock(&mut self, text: &str) -> Obeyed {
        if !self.programme.needs_clock() {
            let message = "this game has no programme that goes by the clock";
            return Err(Refusal::new(Reason::Forbidden, message).into());
        }
        let now = self.clock.time();
        match text.to_lowercase().as_str() {
            "" => {}
            "pause" => self.clock = Clock { set_to: now, since: None },
            "run" => self.clock = Clock::running_from(now),
            time => {
                let time = parse_time(time).ok_or_else(|| usage("clock"))?;
                // What is due in that very second is still to be said.
                self.programme.set_clock(time.saturating_sub(Duration::from_secs(1)));
                self.clock =
                    Clock { set_to: time, since: self.clock.since.map(|_| Instant::now()) };
            }
        }
        let seconds = self.clock.time().as_secs();
        let state = if self.clock.since.is_some() { "running" } else { "paused" };
        let (minutes, seconds) = (seconds / 60, seconds % 60);
        Ok(self.console.say(&format!("The clock is {state}, at {minutes}:{seconds:02}."))?)
    }
}
