//! Pushes. Each viewer has a feed of its own, which sends the fields of that viewer's frame that
//! have changed. What changes nothing for a viewer sends nothing, so nobody can count another
//! seat's refused tries.

use axum::extract::ws::Utf8Bytes;
use henka_game::{Game, Seat, View};
use serde_json::{Value, json};
use tokio::sync::broadcast;

use super::frame::Frame;
use super::geometry::Geometry;
use super::log::SentLog;
use super::words::Names;
use super::{Play, Role};

/// A connection that falls so many pushes behind is dropped, and starts afresh.
const BACKLOG: usize = 64;

pub struct Feed {
    role: Role,
    pushes: broadcast::Sender<Utf8Bytes>,
    /// What the connections have been sent.
    frame: Frame,
    geometry: Geometry,
    log: SentLog,
    /// How many events they hold, some of which the log may have forgotten since.
    events_held: usize,
}

/// A whole frame, and the changes to it from then on.
pub struct Subscription {
    pub role: Role,
    pub first: Utf8Bytes,
    pub pushes: broadcast::Receiver<Utf8Bytes>,
}

impl Feed {
    fn update(&mut self, game: &Game, names: Names, view: &View, frame: Frame, now: u64) {
        let changed = frame.iter().filter(|(key, value)| self.frame.get(*key) != Some(value));
        let mut push: Frame = changed.map(|(key, value)| (key.clone(), value.clone())).collect();
        let geometry = Geometry::of(view);
        if geometry != self.geometry {
            push.insert("geometry".to_owned(), geometry.to_json());
        }
        let kept = self.log.update(game, view.viewer, view.hidden);
        if kept < self.events_held.max(self.log.len()) {
            push.insert("log".to_owned(), self.log.news(game, view.viewer, names, kept));
        }
        (self.frame, self.geometry, self.events_held) = (frame, geometry, self.log.len());
        if !push.is_empty() {
            push.insert("now".to_owned(), json!(now));
            let _ = self.pushes.send(Value::Object(push).to_string().into());
        }
    }
}

impl Play {
    pub fn subscribe(&mut self, role: Role) -> Subscription {
        self.publish();
        let view = self.view(role);
        let index = self.feeds.iter().position(|feed| feed.role == role).unwrap_or_else(|| {
            let (pushes, geometry) = (broadcast::channel(BACKLOG).0, Geometry::of(&view));
            let mut log = SentLog::default();
            log.update(self.session.game(), view.viewer, view.hidden);
            self.feeds.push(Feed {
                role,
                pushes,
                frame: Frame::new(),
                geometry,
                events_held: log.len(),
                log,
            });
            self.feeds.len() - 1
        });
        let pushes = self.feeds[index].pushes.subscribe();
        if self.feeds[index].frame.is_empty() {
            self.changed = matches!(role, Role::Seat(_));
            self.feeds[index].frame = self.frame(role, &view);
        }
        let mut first = Value::Object(self.feeds[index].frame.clone());
        first["geometry"] = self.feeds[index].geometry.to_json();
        first["log"] =
            self.feeds[index].log.news(self.game(), view.viewer, Names::of(&self.card), 0);
        first["now"] = json!(self.now());
        Subscription { role, first: first.to_string().into(), pushes }
    }

    /// Brings every feed up to date, and drops those that nobody reads.
    pub(super) fn publish(&mut self) {
        let feeds = self.feeds.len();
        self.feeds.retain(|feed| feed.pushes.receiver_count() > 0);
        if !std::mem::take(&mut self.changed) && self.feeds.len() == feeds {
            return;
        }
        for index in 0..self.feeds.len() {
            let (role, now) = (self.feeds[index].role, self.now());
            let view = self.view(role);
            let frame = self.frame(role, &view);
            self.feeds[index].update(self.session.game(), Names::of(&self.card), &view, frame, now);
        }
    }

    /// Has every feed send the events from a place in the game's log on again.
    pub(super) fn resend_events_since(&mut self, place: usize) {
        self.feeds.iter_mut().for_each(|feed| feed.log.forget_since(place));
    }

    /// A seat's stamp as it was last pushed, if that is still true. It saves making a view.
    pub(super) fn pushed_stamp(&self, seat: Seat) -> Option<&str> {
        let feed = self.feeds.iter().find(|feed| feed.role == Role::Seat(seat) && !self.changed)?;
        feed.frame.get("stamp")?.as_str()
    }

    pub(super) fn is_watching(&self, seat: Seat) -> bool {
        self.feeds.iter().any(|feed| feed.role == Role::Seat(seat))
    }

    pub(super) fn close_feed(&mut self, role: Role) {
        self.feeds.retain(|feed| feed.role != role);
    }
}
