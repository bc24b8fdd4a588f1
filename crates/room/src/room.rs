//! The calls that have been made, and when each ends.

use std::net::Ipv4Addr;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, RoomError};
use crate::run::{Countdown, Deed};
use crate::{Millis, Run, Words};

/// How many calls can stand at once.
const MOST_CALLS: usize = 50;
/// Nobody knows when the wooden boards are done with a passing call. It is taken to stand for this
/// long, and for so much longer a move.
const PASSING: Millis = 120_000;
const PASSING_MOVE: Millis = 30_000;
/// How many calls are remembered when they no longer stand.
const PAST_CALLS: usize = 50;

/// All that the tables share. It is stored as JSON, so a new field needs a default.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Room {
    /// Oldest first.
    calls: Vec<Call>,
    last_number: u32,
    /// The programme, if one has been started.
    pub run: Option<Run>,
    /// What is drawn and rolled at wooden boards, if not the built-in ones.
    pub deck: Option<String>,
    /// The same, for the die.
    pub die: Option<String>,
    /// The event that the projector shows.
    pub event: Option<String>,
    /// The address that the organiser has chosen for links.
    pub address: Option<Ipv4Addr>,
    /// Whether all clocks are stopped, so that a new game's begin so too.
    pub paused: bool,
}

/// Something that was said to the room.
#[derive(Clone, Serialize, Deserialize)]
pub struct Call {
    /// No other call has it.
    pub number: u32,
    /// What was said.
    pub words: Words,
    /// The one game that it is for.
    pub table: Option<String>,
    /// Whether it still stands.
    pub state: State,
    voice: Voice,
    /// When it is to be repealed, and when it lapses.
    ends: Option<Millis>,
    lapses: Option<Millis>,
    /// When it was made.
    made: Millis,
}

/// Whether a call stands.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum State {
    /// Every table that it is for plays under it.
    Standing,
    /// No more tables get it, and those that have it play it out.
    Lapsed,
    /// It has been ended at every table.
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

/// What the caller can do to a programme that has started.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Steering {
    /// Stops its clock.
    Pause,
    /// Starts its clock again.
    Resume,
    /// Moves the clock on to this item. It is named, so that a second tap does nothing.
    SkipTo(usize),
    /// Ends it, and all its calls.
    Stop,
}

impl Room {
    /// The calls that stand, oldest first.
    pub fn standing(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.state == State::Standing)
    }

    /// The calls that a table should be playing under.
    pub fn standing_at(&self, table: &str) -> impl Iterator<Item = &Call> {
        let reaches = move |call: &&Call| call.table.as_ref().is_none_or(|only| only == table);
        self.standing().filter(|call| call.voice != Voice::Simulation).filter(reaches)
    }

    /// A call that stands, or lately stood.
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
        if self.standing().count() >= MOST_CALLS {
            return Err(RoomError::TooManyCalls(MOST_CALLS));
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

    /// Ends a call at every table.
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
        self.run_on(now, 0);
    }

    fn countdown(&self, call: &Call) -> Option<Countdown> {
        match (call.voice, call.ends) {
            (Voice::Caller, Some(ends)) => {
                let whole = ends - call.made;
                Some(Countdown { whole, left: whole, since: Some(call.made), speed: 1 })
            }
            (Voice::Caller, None) => None,
            _ => self.run.as_ref()?.countdown_to_repeal(call.words.rule.as_ref()?),
        }
    }

    /// Starts a programme, in place of any other.
    pub fn start(&mut self, mut run: Run, now: Millis) {
        self.stop();
        run.resume(now);
        self.run = Some(run);
        self.run_on(now, 0);
    }

    fn stop(&mut self) {
        self.close(State::Repealed, |call| call.voice != Voice::Caller);
        self.run = None;
    }

    /// Does something to the programme that is running.
    pub fn steer(&mut self, steering: Steering, now: Millis) -> Result<()> {
        let run = self.run.as_mut().ok_or(RoomError::NoProgramme)?;
        match steering {
            Steering::Pause => run.pause(now),
            Steering::Resume => run.resume(now),
            Steering::SkipTo(index) => {
                let target = run.skip_to(index, now)?;
                self.run_on(now, target);
            }
            Steering::Stop => self.stop(),
        }
        Ok(())
    }

    /// Carries out the items that are due. Of those that were skipped, which come before `target`,
    /// only what would still stand is said.
    fn run_on(&mut self, now: Millis, target: Millis) {
        while let Some(run) = &mut self.run
            && let Some((at, deed)) = run.take_due(now)
        {
            let voice = if run.speed == 1 { Voice::Programme } else { Voice::Simulation };
            match deed {
                Deed::Call(words) if !(at < target && words.passing) => {
                    self.enter(words, None, voice, now);
                }
                Deed::Repeal(rule) => self.close(State::Repealed, |call| {
                    call.voice == voice && call.words.rule.as_ref() == Some(&rule)
                }),
                Deed::Call(_) | Deed::Skip(_) => {}
            }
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
