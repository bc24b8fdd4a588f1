//! Which events each viewer has yet to hear.
//!
//! Events have no numbers, since those would leak, and a view may lose old ones or regain them.
//! So a sentence is news when a view holds it more often than it did before.

use std::collections::HashMap;

use henka_game::{EventKind, EventView, Game, View, Viewer};

/// How many events are told again when a game is resumed.
const RECAP: usize = 3;

type Tally = HashMap<String, usize>;

#[derive(Default)]
pub struct News {
    heard: Vec<(Viewer, Tally)>,
}

/// Whether an event changes the rules, or is a word to the whole room.
pub fn must_not_be_missed(event: &EventView) -> bool {
    let kind = &event.kind;
    kind.changes_rules() || *kind == EventKind::DecreeSkipped || kind.name() == "announced"
}

/// A viewer's events. Others may be watching when a seat is told what it has just sealed.
pub fn events(view: &View) -> Vec<EventView> {
    let mut events = view.events.clone();
    for event in events.iter_mut().filter(|event| event.kind == EventKind::Sealed) {
        if let Some(seat) = event.seat.as_ref().filter(|_| view.viewer != Viewer::Referee) {
            event.text = format!("{} has sealed a choice", henka_text::capitalised(seat));
        }
    }
    events
}

fn tally(events: &[EventView]) -> Tally {
    let mut tally = Tally::new();
    events.iter().for_each(|event| *tally.entry(event.text.clone()).or_default() += 1);
    tally
}

impl News {
    /// For a game as it is opened: all is news at its start, and later only the latest events.
    pub fn of(game: &Game) -> Self {
        let viewers = game.roster().seats().map(Viewer::Seat);
        let heard = viewers.chain([Viewer::Spectator, Viewer::Referee]).map(|viewer| {
            let events =
                if game.journal().is_empty() { vec![] } else { events(&game.view(viewer)) };
            (viewer, tally(&events[..events.len().saturating_sub(RECAP)]))
        });
        Self { heard: heard.collect() }
    }

    pub fn unheard(&self, view: &View) -> Vec<EventView> {
        let heard = self.heard.iter().find(|(viewer, _)| *viewer == view.viewer);
        let mut heard = heard.map(|(_, tally)| tally.clone()).unwrap_or_default();
        let mut events = events(view);
        events.retain(|event| match heard.get_mut(&event.text) {
            Some(count @ 1..) => {
                *count -= 1;
                false
            }
            _ => true,
        });
        events
    }

    /// The events that a viewer has not heard, and now has.
    pub fn take(&mut self, view: &View) -> Vec<EventView> {
        let unheard = self.unheard(view);
        for (_, heard) in self.heard.iter_mut().filter(|(viewer, _)| *viewer == view.viewer) {
            *heard = tally(&events(view));
        }
        unheard
    }

    /// Forgets the events that an undo took back, so that they are news if they happen again.
    pub fn rewind(&mut self, game: &Game) {
        for (viewer, heard) in &mut self.heard {
            let left = tally(&events(&game.view(*viewer)));
            for (text, count) in heard {
                *count = left.get(text).map_or(0, |left| *left.min(count));
            }
        }
    }
}
