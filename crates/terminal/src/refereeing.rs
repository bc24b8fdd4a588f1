//! The screen of a referee who runs a game on real boards.

use std::io;

use henka_game::{EventView, View, Viewer};
use henka_text::listed;

use crate::secrecy::look_alike;
use crate::terminal::Terminal;

/// Puts a seat with those that have the same, or else in a group of its own.
fn group<T>(groups: &mut Vec<(Vec<String>, T)>, name: &str, item: T, same: fn(&T, &T) -> bool) {
    match groups.iter_mut().find(|(_, known)| same(known, &item)) {
        Some((names, _)) => names.push(name.to_owned()),
        None => groups.push((vec![name.to_owned()], item)),
    }
}

impl Terminal {
    /// What should be on each seat's real board.
    pub fn draw_seats_boards(&self) -> io::Result<()> {
        let (roster, mut groups) = (self.game().roster(), Vec::new());
        for seat in roster.players() {
            group(&mut groups, roster.name(seat), self.game().view(Viewer::Seat(seat)), look_alike);
        }
        let block = |(names, view): &(Vec<String>, View)| {
            let heading = henka_draw::printable(&listed(names, "and"));
            format!("Seen by {heading}\n{}", henka_draw::boards(view, self.console.style))
        };
        let blocks: Vec<String> = groups.iter().map(block).collect();
        self.console.draw(&henka_draw::flowed(&blocks, self.console.width()))?;
        self.console.say("")
    }

    /// Says what to read out to the room, and what to tell only some of the seats.
    pub fn prompt_the_referee(&mut self) -> io::Result<()> {
        let (public, mut groups) = (self.news.take(&self.public), Vec::new());
        let roster = self.session.game().roster();
        for seat in roster.players() {
            let mut events = self.news.take(&self.session.game().view(Viewer::Seat(seat)));
            events.retain(|event| public.iter().all(|known| known.text != event.text));
            group::<Vec<EventView>>(&mut groups, roster.name(seat), events, PartialEq::eq);
        }
        for (names, events) in &groups {
            self.announce(&format!("Tell only {}: ", listed(names, "and")), events)?;
        }
        self.announce("Read out: ", &public)
    }
}
