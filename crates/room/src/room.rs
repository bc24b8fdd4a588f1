//! The calls that have been made, and when each ends.

use std::net::Ipv4Addr;
use std::ops::Range;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::call::Voice;
use crate::error::{Result, RoomError};
use crate::run::{Countdown, Deed};
use crate::{Call, Millis, Run, State, Words};

/// How many calls can stand at once.
const MOST_CALLS: usize = 50;
/// Nobody knows when the wooden boards are done with a passing call. It is taken to stand for this
/// long, and for so much longer a move.
const PASSING: Millis = 120_000;
const PASSING_MOVE: Millis = 30_000;
/// How many lapsed calls are remembered. To a table, one that is forgotten is repealed.
const LAPSED_KEPT: usize = 200;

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

    /// The calls that stand or have lapsed, oldest first.
    pub fn unrepealed(&self) -> impl Iterator<Item = &Call> {
        self.calls.iter().filter(|call| call.state != State::Repealed)
    }

    /// A call, unless it has been repealed.
    pub fn find(&self, number: u32) -> Option<&Call> {
        self.unrepealed().find(|call| call.number == number)
    }

    /// Says something, perhaps for so long.
    pub fn call(
        &mut self,
        words: Words,
        table: Option<String>,
        term: Option<Millis>,
        now: Millis,
    ) -> Result<u32> {
        let others =
            self.standing().filter(|old| !(old.words.repeats(&words) && old.table == table));
        if others.count() >= MOST_CALLS {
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
        let is_real = |voice| voice != Voice::Rehearsal;
        self.repeal_each(|old| {
            old.words.repeats(&words) && old.table == table && is_real(old.voice) == is_real(voice)
        });
        let stay = PASSING + PASSING_MOVE * Millis::from(words.moves.unwrap_or(0));
        let speed = self.run.as_ref().filter(|_| !is_real(voice)).map_or(1, |run| run.speed);
        let lapses = words.passing.then_some(now + stay / Millis::from(speed));
        self.last_number += 1;
        let (number, state, index) = (self.last_number, State::Standing, self.calls.len());
        self.calls.push(Call { number, words, table, state, voice, ends: None, lapses, made: now });
        &mut self.calls[index]
    }

    fn repeal_each(&mut self, is_meant: impl Fn(&Call) -> bool) {
        self.calls.retain(|call| call.state != State::Repealed && !is_meant(call));
    }

    fn lapse(&mut self, now: Millis) {
        for call in &mut self.calls {
            if call.state == State::Standing && call.lapses.is_some_and(|at| at <= now) {
                (call.state, call.words.sources) = (State::Lapsed, Vec::new());
            }
        }
        let spare = (self.calls.len() - self.standing().count()).saturating_sub(LAPSED_KEPT);
        self.calls.extract_if(.., |call| call.state != State::Standing).take(spare).for_each(drop);
    }

    /// Ends a call at every table.
    pub fn repeal(&mut self, number: u32) {
        self.repeal_each(|call| call.number == number);
    }

    /// When the room next changes by itself.
    pub fn alarm(&self) -> Option<Millis> {
        let calls = self.standing().flat_map(|call| [call.ends, call.lapses]);
        calls.chain([self.run.as_ref().and_then(Run::alarm)]).flatten().min()
    }

    /// Does all that time has made due.
    pub fn catch_up(&mut self, now: Millis) {
        self.repeal_each(|call| call.ends.is_some_and(|at| at <= now));
        self.lapse(now);
        self.run_on(now);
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
        self.run_on(now);
    }

    fn stop(&mut self) {
        self.repeal_each(|call| call.voice != Voice::Caller);
        self.run = None;
    }

    /// Does something to the programme that is running.
    pub fn steer(&mut self, steering: Steering, now: Millis) -> Result<()> {
        let run = self.run.as_mut().ok_or(RoomError::NoProgramme)?;
        match steering {
            Steering::Pause => run.pause(now),
            Steering::Resume => run.resume(now),
            Steering::SkipTo(index) => {
                let skipped = run.skip_to(index, now)?;
                // A second tap finds the clock there already.
                if !skipped.is_empty() {
                    self.skip(skipped, now);
                }
            }
            Steering::Stop => self.stop(),
        }
        Ok(())
    }

    /// Leaves the room as it would be if a stretch of the programme's time had passed. What would
    /// be over by then is ended at the tables too, though they have not made its moves.
    fn skip(&mut self, skipped: Range<Millis>, now: Millis) {
        let speed = Millis::from(self.run.as_ref().map_or(1, |run| run.speed));
        let age = |call: &mut Call, since: Millis| {
            call.lapses = call.lapses.map(|at| at.saturating_sub((skipped.end - since) / speed));
        };
        let scheduled = self.calls.iter_mut().filter(|call| call.voice != Voice::Caller);
        scheduled.for_each(|call| age(call, skipped.start));
        while let Some((at, deed)) = self.run.as_mut().and_then(|run| run.take_due(now)) {
            match self.carry_out(deed, now) {
                Some(call) if at < skipped.end && call.words.acts_once() => call.lapses = Some(now),
                Some(call) => age(call, at),
                None => {}
            }
        }
        self.repeal_each(|call| {
            call.voice != Voice::Caller && call.lapses.is_some_and(|at| at <= now)
        });
    }

    /// Carries out the items that are due.
    fn run_on(&mut self, now: Millis) {
        while let Some((_, deed)) = self.run.as_mut().and_then(|run| run.take_due(now)) {
            self.carry_out(deed, now);
        }
    }

    fn carry_out(&mut self, deed: Deed, now: Millis) -> Option<&mut Call> {
        let voice = if self.run.as_ref()?.speed == 1 { Voice::Programme } else { Voice::Rehearsal };
        match deed {
            Deed::Call(words) => return Some(self.enter(words, None, voice, now)),
            Deed::Repeal(name) => self
                .repeal_each(|call| call.voice == voice && call.words.rule.as_ref() == Some(&name)),
            Deed::Skip(_) => {}
        }
        None
    }

    /// What everybody may know of a call.
    pub fn describe(&self, call: &Call) -> Value {
        let Words { rule, title, summary, settings, moves, .. } = &call.words;
        json!({
            "number": call.number, "rule": rule, "title": title, "summary": summary,
            "settings": settings, "moves": moves, "once": rule.is_some() && call.words.acts_once(),
            "tag": call.tag(), "lapsed": call.state == State::Lapsed, "table": call.table,
            "rehearsal": call.voice == Voice::Rehearsal, "countdown": self.countdown(call),
        })
    }
}
