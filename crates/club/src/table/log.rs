//! A viewer's events in players' words, and which of them a feed has been sent. A move costs the
//! same however many came before it: only new events are looked at, and only those sent are worded.

use henka_game::{EventKind, EventView, Game, LoggedEvent, Viewer};
use serde_json::{Value, json};

use super::frame::indices;
use super::words::Names;

/// The most events in one push. A client that wants earlier ones asks for them.
const EVENTS_PUSHED: usize = 40;

/// An event in the rules' own words.
pub fn event(event: &EventView) -> Value {
    let points = indices(event.points.iter().flatten().copied());
    json!({
        "kind": event.kind, "text": event.text,
        "board": event.board, "seat": event.seat, "points": points,
    })
}

fn in_players_words(logged: LoggedEvent, game: &Game, names: Names) -> Value {
    let mut told = event(&logged.view());
    told["text"] = json!(match (logged.kind(), game.outcome()) {
        (EventKind::Over, Some(outcome)) => names.outcome(outcome),
        _ => names.sentence(logged),
    });
    if logged.kind().changes_rules() {
        told["brief"] = json!(names.brief(logged));
    }
    told
}

/// All that a viewer's view holds.
pub fn whole(game: &Game, viewer: Viewer, names: Names) -> Value {
    let events = game.events_since(viewer, 0).map(|event| in_players_words(event, game, names));
    json!({ "from": 0, "events": events.collect::<Value>() })
}

/// The events that one feed knows of.
#[derive(Default)]
pub struct SentLog {
    /// The place of each in the game's log, and whether it had its points.
    events: Vec<(usize, bool)>,
    /// How long that log was, and whether a rule was hiding anything.
    logged: usize,
    was_hidden: bool,
}

impl SentLog {
    /// Forgets the events from a place in the game's log on, which have been taken back or must be
    /// worded again.
    pub fn forget_since(&mut self, place: usize) {
        self.events.truncate(self.events.partition_point(|event| event.0 < place));
        self.logged = self.logged.min(place);
    }

    pub fn len(&self) -> usize {
        self.events.len()
    }

    /// Catches up with a game, and returns how many of the known events still stand. Where a rule
    /// hides anything, old events may come and go.
    pub fn update(&mut self, game: &Game, viewer: Viewer, is_hidden: bool) -> usize {
        let may_differ = std::mem::replace(&mut self.was_hidden, is_hidden) || is_hidden;
        let (place, known) = if may_differ { (0, 0) } else { (self.logged, self.events.len()) };
        let old = self.events.split_off(known);
        self.events.extend(game.events_since(viewer, place).map(|it| (it.place, it.with_points)));
        self.logged = game.events_logged();
        known + old.iter().zip(&self.events[known..]).take_while(|(old, new)| old == new).count()
    }

    /// The latest events, for a client whose first `kept` still stand.
    pub fn news(&self, game: &Game, viewer: Viewer, names: Names, kept: usize) -> Value {
        let from = kept.max(self.events.len().saturating_sub(EVENTS_PUSHED));
        let place = self.events.get(from).map_or(self.logged, |event| event.0);
        let events = game.events_since(viewer, place).map(|it| in_players_words(it, game, names));
        json!({ "from": from, "events": events.collect::<Value>(), "kept": kept })
    }
}
