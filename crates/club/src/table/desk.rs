//! The referee's desk, for a game on real boards: what to say after a try, and taking a slip back.

use henka_board::Board;
use henka_game::{EventKind, EventView, Game, Seat, Viewer};
use henka_room::act_at_random;
use henka_text::first_word;
use serde_json::{Value, json};

use super::Play;
use super::acting::stale;
use crate::error::{Fault, Result};

/// The core's events for stones that leave the board.
const LOSSES: [EventKind; 2] = [EventKind::Captured, EventKind::Removed];

fn is_same(a: &EventView, b: &EventView) -> bool {
    (&a.kind, &a.seat, a.colour, a.board) == (&b.kind, &b.seat, b.colour, b.board)
}

/// An event's sentence, and whether it names a point. That of a refused try is left out, since
/// whoever tried knows it and the others must not overhear it.
fn aloud(event: &EventView, board: &Board) -> (String, bool) {
    let names: Vec<_> = event.points.iter().flatten().map(|point| board.name(*point)).collect();
    let text = match &event.kind {
        EventKind::Refused if !names.is_empty() => {
            event.text.replacen(&format!(" at {}", names.join(" ")), "", 1)
        }
        _ => event.text.clone(),
    };
    let names_point = names.iter().any(|name| text.contains(name));
    (text, names_point)
}

/// The seats that look at one board. No rule says so, and at first all boards are alike, so a copy
/// of the game is played on to see whose stay alike.
fn shared_boards(game: &Game) -> Vec<Vec<&str>> {
    let (mut later, roster) = (game.clone(), game.roster());
    let seeds = 0..2 * roster.players().count() as u64;
    seeds.take_while(|seed| act_at_random(&mut later, *seed)).for_each(drop);
    let mut boards: Vec<(_, Vec<&str>)> = Vec::new();
    for seat in roster.players() {
        let stones =
            |game: &Game| game.view(Viewer::Seat(seat)).boards.into_iter().map(|it| it.stones);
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
        let (mut before, roster) = (self.game().clone(), self.game().roster());
        before.rewind(last);
        let news = |viewer| self.game().heard(viewer).split_off(before.heard(viewer).len());
        let mut ears: Vec<_> = roster.players().map(|it| (it, news(Viewer::Seat(it)))).collect();
        let everybody = ears.len();
        let saying = |event: EventView| {
            let hear = |(seat, news): &mut (Seat, Vec<EventView>)| {
                Some((*seat, news.remove(news.iter().position(|it| is_same(it, &event))?)))
            };
            let heard: Vec<_> = ears.iter_mut().filter_map(hear).collect();
            let (_, least) = heard.iter().min_by_key(|(_, told)| told.points.is_some())?;
            let seats: Vec<_> = heard.iter().map(|(seat, _)| roster.name(*seat)).collect();
            let taken = least.points.iter().flatten().filter(|_| LOSSES.contains(&least.kind));
            let (text, names_point) = aloud(least, self.game().board());
            let is_private = seats.len() < everybody;
            Some(json!({
                "text": text,
                "only": is_private.then_some(seats),
                "silent": is_private && names_point,
                "taken": taken.map(|point| point.index()).collect::<Value>(),
            }))
        };
        news(Viewer::Referee).into_iter().filter_map(saying).collect()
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
