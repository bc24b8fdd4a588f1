//! A programme in the room: its timetable, and a clock that the caller can stop and move on.

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;
use std::sync::Arc;

use henka_game::{Library, Viewer};
use henka_programme::{FORMAT, goes_by_the_clock, timetable};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::{Result, bad_input};
use crate::pinned::Pinned;
use crate::trial::proving_ground;
use crate::{Millis, Words};

/// How many times as fast as life a programme can be rehearsed.
const FASTEST: u32 = 600;

/// The time that was `left` of a `whole` at the moment `since`. Without that moment it stands still.
#[derive(Serialize)]
pub(crate) struct Countdown {
    pub whole: Millis,
    pub left: Millis,
    pub since: Option<Millis>,
    pub speed: u32,
}

/// A programme, and how far it has come.
#[derive(Clone, Serialize, Deserialize)]
pub struct Run {
    /// The programme's name.
    pub name: String,
    /// What its lot is drawn from.
    pub seed: u64,
    /// Any speed but 1 makes it a rehearsal.
    pub speed: u32,
    title: String,
    items: Vec<Item>,
    /// What the decrees of each rule read, kept once here and not in every item.
    #[serde(default)]
    sources: BTreeMap<String, Vec<Pinned>>,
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
pub(crate) enum Deed {
    Call(Words),
    Repeal(String),
    /// What cannot be said, and why.
    Skip(String),
}

impl Run {
    /// Works out all that a programme will say, and tries each decree.
    pub fn prepare(library: &Arc<dyn Library>, name: &str, speed: u32, seed: u64) -> Result<Self> {
        if !(1..=FASTEST).contains(&speed) {
            return Err(bad_input(format!("a speed is from 1 to {}", FASTEST)));
        }
        let source = library.find(FORMAT, name)?;
        if !goes_by_the_clock(&source)? {
            return Err(bad_input(format!(
                "`{name}` goes by a game's moves, not by the clock; give it to one game, as its \
                 option `{FORMAT}`"
            )));
        }
        let view = proving_ground(library, None)?.view(Viewer::Spectator);
        let (mut tried, mut sources) = (HashMap::new(), BTreeMap::<_, Vec<_>>::new());
        let mut decree = |text: &str| {
            let mut words = Words::decree(library, text)?;
            let known = sources.entry(words.rule.clone().unwrap_or_default()).or_default();
            words.sources.retain(|source| !known.contains(source));
            known.append(&mut words.sources);
            Ok(words)
        };
        let mut deed = |verb: &str, text: String| {
            let words = match verb {
                "repeal" => return Deed::Repeal(text.to_lowercase()),
                "decree" => tried.entry(text.clone()).or_insert_with(|| decree(&text)).clone(),
                _ => Words::announcement(&text, None, true),
            };
            words.map_or_else(|why| Deed::Skip(format!("`{verb} {text}`: {why}")), Deed::Call)
        };
        let items = timetable(&source, view, seed as i64)?.into_iter();
        let items =
            items.map(|it| Item { at: it.second * 1000, deed: deed(it.verb, it.text) }).collect();
        let (name, title) = (name.to_owned(), henka_script::about(name, &source.text).title);
        Ok(Self { name, seed, speed, title, items, sources, done: 0, clock: 0, since: None })
    }

    fn time(&self, now: Millis) -> Millis {
        self.clock
            + self.since.map_or(0, |since| now.saturating_sub(since) * Millis::from(self.speed))
    }

    pub(crate) fn pause(&mut self, now: Millis) {
        (self.clock, self.since) = (self.time(now), None);
    }

    pub(crate) fn resume(&mut self, now: Millis) {
        (self.clock, self.since) = (self.time(now), Some(now));
    }

    /// Moves the clock on to an item, and returns the time that was skipped.
    pub(crate) fn skip_to(&mut self, index: usize, now: Millis) -> Result<Range<Millis>> {
        let item = self.items.get(index).ok_or(bad_input("the programme has no such item"))?;
        let from = self.time(now);
        (self.clock, self.since) = (from.max(item.at), self.since.and(Some(now)));
        Ok(from..self.clock)
    }

    /// Takes the next item, if its time has come, and says when that was.
    pub(crate) fn take_due(&mut self, now: Millis) -> Option<(Millis, Deed)> {
        let Item { at, mut deed } =
            self.items.get(self.done).filter(|item| item.at <= self.time(now))?.clone();
        self.done += 1;
        if let Deed::Call(Words { rule: Some(rule), sources, .. }) = &mut deed {
            *sources = self.sources.get(rule).cloned().unwrap_or_default();
        }
        Some((at, deed))
    }

    pub(crate) fn alarm(&self) -> Option<Millis> {
        let wait = self.items.get(self.done)?.at.saturating_sub(self.clock);
        Some(self.since? + wait.div_ceil(self.speed.into()))
    }

    fn countdown(&self, from: Millis, to: Millis) -> Countdown {
        let (whole, left) = (to - from, to.saturating_sub(self.clock));
        Countdown { whole, left, since: self.since, speed: self.speed }
    }

    pub(crate) fn countdown_to_repeal(&self, rule: &str) -> Option<Countdown> {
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
