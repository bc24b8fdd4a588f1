//! The referee's desk, for a game on real boards: what to say after a try, and taking a slip back.

use henka_game::{EventKind, Game, Viewer};
use henka_room::act_at_random;
use henka_text::first_word;
use serde_json::{Value, json};

use super::Play;
use super::commit::events_after;
use super::frame::indices;
use super::stamp::stale;
use super::words::Names;
use crate::error::{Fault, Result};

/// The core's events for stones that leave the board.
const LOSSES: [EventKind; 2] = [EventKind::Captured, EventKind::Removed];

/// The seats that look at one board. No rule says so, and at first all boards are alike, so a copy
/// of the game is played on to see whose stay alike.
fn shared_boards(game: &Game) -> Vec<Vec<&str>> {
    let (mut later, roster) = (game.clone(), game.roster());
    let seeds = 0..2 * roster.players().count() as u64;
    seeds.take_while(|seed| act_at_random(&mut later, *seed)).for_each(drop);
    let mut boards: Vec<(_, Vec<&str>)> = Vec::new();
    for seat in roster.players() {
        let stones = |game: &Game| {
            game.view_without_events(Viewer::Seat(seat)).boards.into_iter().map(|it| it.stones)
        };
        let known: Vec<_> = stones(game).chain(stones(&later)).collect();
        match boards.iter_mut().find(|(stones, _)| *stones == known) {
            Some((_, seats)) => seats.push(roster.name(seat)),
            None => boards.push((known, vec![roster.name(seat)])),
        }
    }
    boards.into_iter().map(|(_, seats)| seats).collect()
}

impl Play {
    /// The place in the journal of the last try or action that was not an official's.
    fn last_try(&self) -> Option<usize> {
        let roster = self.game().roster();
        let is_official =
            |line| roster.find(first_word(line).0).is_some_and(|it| roster.spec(it).official);
        self.game().journal().iter().rposition(|entry| !is_official(&entry.line))
    }

    /// The try that can be taken back: a seat's, and not one from before the stones were revealed.
    fn slip(&self) -> Option<usize> {
        let is_a_seats = |at: &usize| first_word(&self.game().journal()[*at].line).0 != "referee";
        let last = self.last_try().filter(|_| !self.card.is_ruled());
        last.filter(is_a_seats).filter(|last| *last >= self.card.revealed_at)
    }

    /// What the players were told of the last try. Each thing is put in the words of whoever was
    /// told least, so it is safe to say to all who heard it.
    fn sayings(&self, last: usize) -> Vec<Value> {
        let (game, roster, since) =
            (self.game(), self.game().roster(), events_after(self.game(), last));
        let saying = |place: usize| {
            let told = |seat| game.events_since(Viewer::Seat(seat), place).next();
            let heard = roster.players().filter_map(|seat| Some((seat, told(seat)?)));
            let heard: Vec<_> = heard.filter(|(_, event)| event.place == place).collect();
            let least = heard.iter().map(|(_, event)| *event).min_by_key(|it| it.with_points)?;
            // Whoever tried knows the point of a refused try, and the others must not overhear it.
            let is_refusal = *least.kind() == EventKind::Refused;
            let least = if is_refusal { least.without_points() } else { least };
            let (names, points) = (Names::of(&self.card), least.view().points.unwrap_or_default());
            let text = names.sentence(least);
            let names_point = text != names.sentence(least.without_points());
            let seats: Vec<_> = heard.iter().map(|(seat, _)| roster.name(*seat)).collect();
            let is_private = seats.len() < roster.players().count();
            Some(json!({
                "text": text,
                "only": is_private.then_some(seats),
                "silent": is_private && names_point,
                "taken": indices(points.into_iter().filter(|_| LOSSES.contains(least.kind()))),
            }))
        };
        (since..game.events_logged()).filter_map(saying).collect()
    }

    /// The part of a frame that is the referee's alone.
    pub(super) fn desk_frame(&self, is_hidden: bool) -> Value {
        let (last, journal) = (self.last_try(), self.game().journal());
        let roster = self.game().roster();
        let seat = last.and_then(|last| roster.find(first_word(&journal[last].line).0));
        // What was said of the try before one that is taken back is no news.
        let taken_back = self.card.undone_to.is_some_and(|kept| last < Some(kept));
        json!({
            "entries": journal.len(),
            "board": seat.map_or(0, |seat| roster.spec(seat).board),
            "last": self.slip().map(|slip| {
                let (seat, action) = first_word(&journal[slip].line);
                json!({ "seat": seat, "action": action })
            }),
            "takenBack": taken_back,
            "sayings": last.filter(|_| !taken_back).map(|it| self.sayings(it)).unwrap_or_default(),
            "boards": if is_hidden { shared_boards(self.game()) } else { Vec::new() },
        })
    }

    /// Takes back the last try, even a refused one, which may have shown a stone. `entries` is the
    /// length of the journal as the referee saw it, so that a second tap does nothing.
    pub fn take_back_slip(&mut self, entries: usize) -> Result<()> {
        if entries != self.game().journal().len() {
            return Err(stale());
        }
        let nothing = || Fault::declined("forbidden", "there is nothing to take back");
        self.commit_undo(self.slip().ok_or_else(nothing)?)
    }
}
