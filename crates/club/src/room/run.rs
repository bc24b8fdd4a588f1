//! A programme in the room: its timetable, and a clock that the caller can stop and move on.

use henka_game::{Library, Viewer};
use henka_programme::{FORMAT, goes_by_the_clock, timetable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::trial::proving_ground;
use super::{Countdown, Room, State, Voice, Words};
use crate::error::{Fault, Result};
use crate::limits;
use crate::shelf::Shelf;
use crate::uptime::Millis;

#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    pub name: String,
    pub seed: u64,
    /// Any speed but 1 makes it a rehearsal.
    pub speed: u32,
    title: String,
    items: Vec<Item>,
    /// How many of the items have had their turn.
    done: usize,
    /// The time on its clock, which was true at the moment `since`, unless it is paused.
    clock: Millis,
    since: Option<Millis>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Item {
    at: Millis,
    deed: Deed,
}

#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Deed {
    Call(Words),
    Repeal(String),
    /// What cannot be said, and why.
    Skip(String),
}

/// What the caller can do to a programme that has started.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Steering {
    Pause,
    Resume,
    /// Moves the clock on to this item. It is named, so that a second tap does nothing.
    SkipTo(usize),
    Stop,
}

impl Run {
    /// Works out all that a programme will say, and tries each decree.
    pub fn prepare(shelf: &Shelf, name: &str, speed: u32, seed: u64) -> Result<Self> {
        if !(1..=limits::SPEED).contains(&speed) {
            return Err(Fault::bad_input(format!("a speed is from 1 to {}", limits::SPEED)));
        }
        let source = shelf.find(FORMAT, name)?;
        if !goes_by_the_clock(&source)? {
            return Err(Fault::bad_input(format!(
                "`{name}` goes by a game's moves, not by the clock; give it to one game, as its \
                 option `{FORMAT}`"
            )));
        }
        let view = proving_ground(shelf, None)?.view(Viewer::Spectator);
        let mut tried = std::collections::HashMap::new();
        let mut deed = |verb: &str, text: String| {
            let words = match verb {
                "repeal" => return Deed::Repeal(text.to_lowercase()),
                "decree" => {
                    tried.entry(text.clone()).or_insert_with(|| Words::decree(shelf, &text)).clone()
                }
                _ => Words::announcement(&text, None, true),
            };
            words.map_or_else(|why| Deed::Skip(format!("`{verb} {text}`: {why}")), Deed::Call)
        };
        let items = timetable(&source, view, seed as i64)?.into_iter();
        let items = items.map(|it| Item { at: it.second * 1000, deed: deed(it.verb, it.text) });
        let (name, title) = (name.to_owned(), henka_script::about(name, &source.text).title);
        Ok(Self {
            name,
            seed,
            speed,
            title,
            items: items.collect(),
            done: 0,
            clock: 0,
            since: None,
        })
    }

    fn time(&self, now: Millis) -> Millis {
        self.clock
            + self.since.map_or(0, |since| now.saturating_sub(since) * Millis::from(self.speed))
    }

    pub(super) fn alarm(&self) -> Option<Millis> {
        let wait = self.items.get(self.done)?.at.saturating_sub(self.clock);
        Some(self.since? + wait.div_ceil(self.speed.into()))
    }

    fn countdown(&self, from: Millis, to: Millis) -> Countdown {
        let (whole, left) = (to - from, to.saturating_sub(self.clock));
        Countdown { whole, left, since: self.since, speed: self.speed }
    }

    pub(super) fn countdown_to_repeal(&self, rule: &str) -> Option<Countdown> {
        let (past, coming) = self.items.split_at(self.done);
        let decrees = |it: &&Item| matches!(&it.deed, Deed::Call(words) if words.rule.as_deref() == Some(rule));
        let repeals = |it: &&Item| matches!(&it.deed, Deed::Repeal(name) if name == rule);
        Some(self.countdown(past.iter().rfind(decrees)?.at, coming.iter().find(repeals)?.at))
    }

    /// How it stands. What is still to come is the caller's secret.
    pub fn describe(&self, with_items: bool) -> Value {
        let title_of = |rule: &str| {
            self.items.iter().find_map(|item| match &item.deed {
                Deed::Call(words) if words.rule.as_deref() == Some(rule) => {
                    Some(words.title.clone())
                }
                _ => None,
            })
        };
        let item = |Item { at, deed }: &Item| match deed {
            Deed::Call(Words { title, settings, moves, .. }) => {
                json!({ "at": at, "kind": "call", "text": title, "settings": settings, "moves": moves })
            }
            Deed::Repeal(rule) => {
                json!({ "at": at, "kind": "repeal", "text": title_of(rule).unwrap_or(rule.clone()) })
            }
            Deed::Skip(why) => json!({ "at": at, "kind": "skip", "text": why }),
        };
        let last = self.items[..self.done].last().map_or(0, |item| item.at);
        let next = self.items.get(self.done).map(|next| self.countdown(last, next.at));
        json!({
            "name": self.name, "title": self.title, "speed": self.speed, "done": self.done,
            "clock": self.clock, "since": self.since, "next": next,
            "items": with_items.then(|| self.items.iter().map(item).collect::<Value>()),
        })
    }
}

impl Room {
    /// Starts a programme, in place of any other.
    pub fn start(&mut self, run: Run, now: Millis) {
        self.stop();
        self.run = Some(Run { since: Some(now), ..run });
        self.run_on(now);
    }

    fn stop(&mut self) {
        self.close(State::Repealed, |call| call.voice != Voice::Caller);
        self.run = None;
    }

    pub fn steer(&mut self, steering: Steering, now: Millis) -> Result<()> {
        let run = self.run.as_mut().ok_or(Fault::declined("stale", "no programme is running"))?;
        (run.clock, run.since) = (run.time(now), run.since.and(Some(now)));
        match steering {
            Steering::Pause => run.since = None,
            Steering::Resume => run.since = Some(now),
            Steering::SkipTo(index) => {
                let missing = Fault::bad_input("the programme has no such item");
                run.clock = run.clock.max(run.items.get(index).ok_or(missing)?.at);
                let target = run.clock;
                self.carry_out(now, |item| item.at < target, true);
                self.run_on(now);
            }
            Steering::Stop => self.stop(),
        }
        Ok(())
    }

    pub(super) fn run_on(&mut self, now: Millis) {
        let time = self.run.as_ref().map_or(0, |run| run.time(now));
        self.carry_out(now, |item| item.at <= time, false);
    }

    /// Carries out the next items. Of those that are skipped, only what would still stand is said.
    fn carry_out(&mut self, now: Millis, is_due: impl Fn(&Item) -> bool, is_skipped: bool) {
        while let Some(run) = &mut self.run
            && let Some(item) = run.items.get(run.done).filter(|item| is_due(item)).cloned()
        {
            run.done += 1;
            let voice = if run.speed == 1 { Voice::Programme } else { Voice::Simulation };
            match item.deed {
                Deed::Call(words) if !(is_skipped && words.passing) => {
                    self.enter(words, None, voice, now);
                }
                Deed::Repeal(rule) => self.close(State::Repealed, |call| {
                    call.voice == voice && call.words.rule.as_ref() == Some(&rule)
                }),
                Deed::Call(_) | Deed::Skip(_) => {}
            }
        }
    }
}
