//! What each viewer sees and hears.

use super::action::{Action, Refusal, Seat};
use super::board::{Point, Points};
use super::effect::Effect;
use super::game::{Game, Phase};
use super::position::{Colour, Position};

#[derive(Clone)]
pub struct Viewer {
    pub name: String,
    /// The stones on this viewer's own board, in the phantom games.
    pub known: Position,
    pub events: Vec<Event>,
    /// The points that the viewer knows to have been refused since the last move.
    pub tried: Points,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Event {
    pub kind: String,
    /// The colour that moved or passed, why a try was refused, or how many stones were captured.
    pub detail: String,
    pub points: Points,
}

impl Game {
    /// Whether the rules say who hears of this kind of event. Henka has other kinds too.
    pub fn tells_of(&self, kind: &str) -> bool {
        ["moved", "passed", "captured", "atari", "self-atari", "sealed", "collided"].contains(&kind)
            || kind == "refused" && self.is_phantom()
    }

    pub fn events_shown(&self, viewer: usize) -> &[Event] {
        let events = &self.viewers[viewer].events;
        let only_the_latest = self.rules.has("one-colour") && !self.sees_the_truth(viewer);
        let latest = events.iter().rposition(|event| ["moved", "passed"].contains(&&*event.kind));
        &events[latest.filter(|_| only_the_latest).unwrap_or(0)..]
    }

    pub fn is_phantom(&self) -> bool {
        self.rules.has("phantom") || self.rules.has("phantom-rengo")
    }

    pub fn hides_stones(&self) -> bool {
        self.is_phantom() || self.rules.has("one-colour")
    }

    pub fn hides_anything(&self) -> bool {
        self.hides_stones() || self.rules.has("simultaneous") || self.rules.has("bidding-komi")
    }

    pub fn referee(&self) -> usize {
        self.seats.len() + 1
    }

    pub fn sees_the_truth(&self, viewer: usize) -> bool {
        let play_has_ended = matches!(self.phase, Phase::Marking | Phase::Over);
        viewer == self.referee() || play_has_ended || !self.hides_stones()
    }

    pub fn seat_viewers(&mut self) {
        let names = self.seats.iter().map(String::as_str).chain(["spectator", "referee"]);
        for (viewer, name) in names.enumerate() {
            let mut known = Position::empty(&self.board);
            for (point, colour) in self.table().position.stones() {
                let is_shown = || self.colour_of(viewer) == Some(colour);
                if viewer < self.seats.len() && (self.rules.has("phantom-rengo") || is_shown()) {
                    known.put(point, colour);
                }
            }
            let name = name.to_owned();
            self.viewers.push(Viewer { name, known, events: vec![], tried: Points::new() });
        }
    }

    /// The viewers who see where a seat puts its stones.
    fn onlookers(&self, seat: Seat) -> Vec<usize> {
        let shares_board = |other: &Seat| {
            if self.rules.has("phantom-rengo") {
                self.seats[*other][5..] == self.seats[seat][5..]
            } else {
                self.colour_of(*other) == self.colour_of(seat)
            }
        };
        if !self.is_phantom() {
            return self.everyone();
        }
        (0..self.seats.len()).filter(shares_board).chain([self.referee()]).collect()
    }

    fn everyone(&self) -> Vec<usize> {
        (0..self.viewers.len()).collect()
    }

    /// Tells everyone of an event, and the `witnesses` of its points.
    fn announce(&mut self, kind: &str, detail: &str, points: &[Point], witnesses: &[usize]) {
        for viewer in self.everyone() {
            self.tell(viewer, kind, detail, if witnesses.contains(&viewer) { points } else { &[] });
        }
    }

    fn tell(&mut self, viewer: usize, kind: &str, detail: &str, points: &[Point]) {
        let points = points.iter().copied().collect();
        self.viewers[viewer].events.push(Event {
            kind: kind.into(),
            detail: detail.into(),
            points,
        });
    }

    /// The reason that a seat is given.
    pub fn reason_told(&self, refusal: Refusal) -> String {
        match refusal {
            _ if !self.is_phantom() || !is_about_stones(refusal) => refusal.name().to_owned(),
            _ if !self.rules.is_on("tell_reason") => "illegal".to_owned(),
            Refusal::Occupied(colour) => format!("occupied-{}", colour.name()),
            _ => refusal.name().to_owned(),
        }
    }

    pub fn tell_refusal(&mut self, seat: Seat, action: &Action, refusal: Refusal) {
        if !self.is_phantom() || !is_about_stones(refusal) {
            return;
        }
        let (reason, point) = (self.reason_told(refusal), action.points()[0]);
        let mut witnesses = vec![seat, self.referee()];
        if self.rules.has("phantom-rengo") {
            witnesses = self.onlookers(seat);
            self.announce("refused", &reason, &[point], &witnesses);
        } else {
            witnesses.iter().for_each(|&viewer| self.tell(viewer, "refused", &reason, &[point]));
        }
        for viewer in witnesses {
            self.viewers[viewer].tried.insert(point);
            if let (Refusal::Occupied(colour), true) = (refusal, self.rules.is_on("tell_reason")) {
                self.viewers[viewer].known.put(point, colour);
            }
        }
    }

    /// Tells of a move, or without an `effect` of a pass, before the board is changed.
    pub fn tell_move(&mut self, seat: Seat, colour: Colour, effect: Option<&Effect>) {
        self.viewers.iter_mut().for_each(|viewer| viewer.tried.clear());
        let Some(effect) = effect else { return self.announce("passed", colour.name(), &[], &[]) };
        let onlookers = self.onlookers(seat);
        self.announce("moved", colour.name(), &effect.placed, &onlookers);
        for viewer in onlookers {
            self.viewers[viewer].known.put(effect.placed[0], colour);
        }
        for &(from, to, colour) in &effect.slid {
            for seat in 0..self.seats.len() {
                if self.colour_of(seat) == Some(colour) {
                    self.viewers[seat].known.clear(from);
                    self.viewers[seat].known.put(to, colour);
                }
            }
        }
        self.tell_captures(effect);
        if self.rules.is_on("tell_atari") {
            self.tell_ataris(effect);
        }
    }

    fn tell_captures(&mut self, effect: &Effect) {
        let points: Vec<Point> = effect.removed.iter().map(|&(point, _)| point).collect();
        if points.is_empty() {
            return;
        }
        let count = points.len().to_string();
        if self.rules.text("tell_captures") == "false" {
            return self.tell(self.referee(), "captured", &count, &points);
        }
        let mut witnesses = self.everyone();
        if self.rules.has("phantom") {
            witnesses.retain(|&viewer| self.viewers[viewer].name != "spectator");
        }
        self.announce("captured", &count, &points, &witnesses);
        for viewer in &mut self.viewers {
            points.iter().for_each(|&point| viewer.known.clear(point));
        }
    }

    fn tell_ataris(&mut self, effect: &Effect) {
        let (board, stone) = (&self.board, effect.placed[0]);
        let (before, after) = (&self.table().position, &effect.position);
        let gives_atari = after.stones().any(|(point, colour)| {
            colour != effect.colour
                && after.in_atari(board, point)
                && !before.in_atari(board, point)
        });
        let friends = board.neighbours[stone].iter().copied();
        let joined: Vec<_> = friends.filter(|&at| before.at(at) == Some(effect.colour)).collect();
        let goes_unsaid = if joined.is_empty() {
            gives_atari
        } else {
            effect.captured.is_empty() && joined.iter().all(|&at| before.in_atari(board, at))
        };
        let is_self_atari = after.in_atari(board, stone) && !goes_unsaid;
        for (kind, is_said) in [("atari", gives_atari), ("self-atari", is_self_atari)] {
            if is_said {
                self.notes.push(kind);
                self.announce(kind, "", &[], &[]);
            }
        }
    }

    pub fn tell_sealed(&mut self, seat: Seat, action: &Action) {
        self.announce("sealed", "", action.points(), &[seat, self.referee()]);
    }

    pub fn tell_collision(&mut self, point: Point) {
        self.announce("collided", "", &[point], &self.everyone());
    }

    pub fn tell_round(&mut self, mut round: [(Colour, &Action); 2], effect: &Effect) {
        round.sort_by_key(|(_, action)| **action == Action::Pass);
        for (colour, action) in round {
            let kind = if *action == Action::Pass { "passed" } else { "moved" };
            self.announce(kind, colour.name(), action.points(), &self.everyone());
        }
        self.tell_captures(effect);
    }
}

fn is_about_stones(refusal: Refusal) -> bool {
    matches!(refusal, Refusal::Occupied(_) | Refusal::Suicide | Refusal::Ko(_) | Refusal::Unchanged)
}
