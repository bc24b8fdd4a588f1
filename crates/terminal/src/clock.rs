//! The clock by which a programme plays the caller.

use std::time::Duration;

use henka_game::{Reason, Refusal};
use henka_session::Millis;

use crate::commands::usage;
use crate::terminal::{Obeyed, Terminal};

/// How long the wait for a line may hold up the programme.
const TICK: Duration = Duration::from_millis(250);

/// `MINUTES` or `MINUTES:SECONDS`.
fn parse_time(text: &str) -> Option<Duration> {
    let (minutes, seconds) = text.split_once(':').unwrap_or((text, "0"));
    let (minutes, seconds) = (minutes.parse::<u16>().ok()?, seconds.parse::<u8>().ok()?);
    (seconds < 60).then(|| Duration::from_secs(u64::from(minutes) * 60 + u64::from(seconds)))
}

impl Terminal {
    /// How long to wait for a line before the clock is looked at again, if it need be.
    pub fn patience(&self) -> Option<Duration> {
        self.session.has_timed_programme().then_some(TICK)
    }

    /// Lets the programme do what has fallen due.
    pub fn tick(&mut self) {
        if self.session.advance_to(self.started.elapsed().as_millis() as Millis) {
            self.save();
            self.review();
        }
    }

    pub fn set_clock(&mut self, text: &str) -> Obeyed {
        if !self.session.programme().needs_clock() {
            let message = "this game has no programme that goes by the clock";
            return Err(Refusal::new(Reason::Forbidden, message).into());
        }
        self.tick();
        match text.to_lowercase().as_str() {
            "" => {}
            "pause" => self.session.pause(),
            "run" => self.session.resume(),
            time => {
                self.session.set_programme_time(parse_time(time).ok_or_else(|| usage("clock"))?)
            }
        }
        let seconds = self.session.programme_time().as_secs();
        let state = if self.session.timing().is_paused() { "paused" } else { "running" };
        let (minutes, seconds) = (seconds / 60, seconds % 60);
        Ok(self.console.say(&format!("The clock is {state}, at {minutes}:{seconds:02}."))?)
    }
}
