//! The room: what the caller has said to all tables or to one. It needs no game. Tables are not
//! sent anything; each compares itself with the room whenever it is woken, so one that starts late,
//! takes a move back or was cut off by a restart comes right in the same way.

mod film;
mod run;
mod trial;

use std::net::Ipv4Addr;

pub use film::film;
pub use run::{Run, Steering};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
pub use trial::{Words, act_at_random, misfits};

use crate::error::{Fault, Result};
use crate::limits;
use crate::uptime::Millis;

/// Nobody knows when the wooden boards are done with a passing call. It is taken to stand for this
/// long, and for so much longer a move.
const PASSING: Millis = 120_000;
const PASSING_MOVE: Millis = 30_000;
/// How many calls are remembered when they no longer stand.
const PAST_CALLS: usize = 50;

/// It is stored as JSON, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    /// Oldest first.
    calls: Vec<Call>,
    last_number: u32,
    pub run: Option<Run>,
    /// What is drawn and rolled at wooden boards, if not the built-in ones.
    pub deck: Option<String>,
    pub die: Option<String>,
    /// The event that the projector shows.
    pub event: Option<String>,
    /// The address that the organiser has chosen for links.
    pub address: Option<Ipv4Addr>,
    /// Whether all clocks are stopped, so that a new game's begin so too.
    pub paused: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    pub number: u32,
    pub words: Words,
    /// The one game that it is for.
    pub table: Option<String>,
    pub state: State,
    voice: Voice,
    /// When it is to be repealed, and when it lapses.
    ends: Option<Millis>,
    lapses: Option<Millis>,
    /// When it was made.
    made: Millis,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    Standing,
    /// No more tables get it, and those that have it play it out.
    Lapsed,
    Repealed,
}

/// Who made a call.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Voice {
    Caller,
    Programme,
    /// It shows on the projector, and reaches no table.
    Simulation,
}

/// The time that was `left` of a `whole` at the moment `since`. Without that moment it stands still.
#[derive(Serialize)]
pub struct Countdown {
    whole: Millis,
    left: Millis,
    since: Option<Millis>,
    speed: u32,
}

impl Room {
    pub fn standing(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.state == State::Standing)
    }

    /// The calls that a table should be playing under.
    pub fn standing_at(&self, table: &str) -> impl Iterator<Item = &Call> {
        let reaches = move |call: &&Call| call.table.as_ref().is_none_or(|only| only == table);
        self.standing().filter(|call| call.voice != Voice::Simulation).filter(reaches)
    }

    pub fn find(&self, number: u32) -> Option<&Call> {
        self.calls.iter().find(|call| call.number == number)
    }

    /// Says something, perhaps for so long.
    pub fn call(
        &mut self,
        words: Words,
        table: Option<String>,
        term: Option<Millis>,
        now: Millis,
    ) -> Result<u32> {
        if self.standing().count() >= limits::CALLS {
            return Err(Fault::too_many(format!("{} calls stand; end some first", limits::CALLS)));
        }
        let call = self.enter(words, table, Voice::Caller, now);
        call.ends = term.map(|term| now + term);
        call.lapses = call.lapses.filter(|_| term.is_none());
        Ok(call.number)
    }

    /// The same thing said again to the same tables takes the place of the earlier call.
    fn enter(
        &mut self,
        words: Words,
        table: Option<String>,
        voice: Voice,
        now: Millis,
    ) -> &mut Call {
        let gist = |words: &Words| (words.title.clone(), words.settings.clone());
        let is_real = |voice| voice != Voice::Simulation;
        self.close(State::Lapsed, |old| {
            gist(&old.words) == gist(&words)
                && old.table == table
                && is_real(old.voice) == is_real(voice)
        });
        let stay = PASSING + PASSING_MOVE * Millis::from(words.moves.unwrap_or(0));
        let speed = self.run.as_ref().filter(|_| !is_real(voice)).map_or(1, |run| run.speed);
        let lapses = words.passing.then_some(now + stay / Millis::from(speed));
        self.last_number += 1;
        let (number, state, index) = (self.last_number, State::Standing, self.calls.len());
        self.calls.push(Call { number, words, table, state, voice, ends: None, lapses, made: now });
        &mut self.calls[index]
    }

    fn close(&mut self, state: State, is_meant: impl Fn(&Call) -> bool) {
        let standing = self.calls.iter_mut().filter(|call| call.state == State::Standing);
        standing.filter(|call| is_meant(call)).for_each(|call| call.state = state);
        let mut spare = (self.calls.len() - self.standing().count()).saturating_sub(PAST_CALLS);
        self.calls.retain(|call| {
            let goes = spare > 0 && call.state != State::Standing;
            spare -= usize::from(goes);
            !goes
        });
    }

    pub fn repeal(&mut self, number: u32) {
        self.close(State::Repealed, |call| call.number == number);
    }

    /// When the room next changes by itself.
    pub fn alarm(&self) -> Option<Millis> {
        let calls = self.standing().flat_map(|call| [call.ends, call.lapses]);
        calls.chain([self.run.as_ref().and_then(Run::alarm)]).flatten().min()
    }

    /// Does all that time has made due.
    pub fn catch_up(&mut self, now: Millis) {
        self.close(State::Repealed, |call| call.ends.is_some_and(|at| at <= now));
        self.close(State::Lapsed, |call| call.lapses.is_some_and(|at| at <= now));
        self.run_on(now);
    }

    pub fn countdown(&self, call: &Call) -> Option<Countdown> {
        match (call.voice, call.ends) {
            (Voice::Caller, Some(ends)) => {
                let whole = ends - call.made;
                Some(Countdown { whole, left: whole, since: Some(call.made), speed: 1 })
            }
            (Voice::Caller, None) => None,
            _ => self.run.as_ref()?.countdown_to_repeal(call.words.rule.as_ref()?),
        }
    }

    /// What everybody may know of a call.
    pub fn describe(&self, call: &Call) -> Value {
        let Words { rule, title, summary, settings, moves, passing, .. } = &call.words;
        json!({
            "number": call.number, "rule": rule, "title": title, "summary": summary,
            "settings": settings, "moves": moves, "passing": passing, "table": call.table,
            "rehearsal": call.voice == Voice::Simulation, "countdown": self.countdown(call),
        })
    }
}
