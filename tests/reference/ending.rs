//! How play ends, the marking of dead stones, and who has won.

use std::collections::BTreeMap;

use super::action::{Action, Seat};
use super::count::Score;
use super::game::{Game, Phase};
use super::position::Colour::{self, Black, White};

#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Unknown where they hang on the judgement of a seki.
    pub winners: Option<Vec<&'static str>>,
    /// Empty where nothing was counted.
    pub scores: BTreeMap<&'static str, Score>,
}

impl Game {
    pub fn end_after_move(&mut self, mover: Colour, passed: bool) {
        if self.rules.has("capture") {
            let taken = |colour: &Colour| {
                self.table().prisoners[*colour as usize] - self.earlier_prisoners[*colour as usize]
            };
            let reached = |colour: &Colour| taken(colour) >= self.rules.number("target");
            if let Some(winner) = [mover, mover.other()].into_iter().find(reached) {
                self.notes.push("target reached");
                return self.win(winner);
            }
        }
        if self.rules.has("connecting") {
            let is_lost_reply = passed && self.black_has_connected;
            let connects = !is_lost_reply && self.is_connected(mover);
            self.notes.extend(connects.then_some("connection"));
            if connects && mover == Black && self.rules.is_on("white_reply") {
                self.black_has_connected = true;
            } else if connects || self.black_has_connected {
                return self.win(if connects { mover } else { Black });
            }
        }
        if self.all_have_passed() {
            self.end_play();
        }
    }

    /// Zengo's stop. Where the last stint ends with a pass that ends play, it waits for a `resume`.
    pub fn stop_for_review(&mut self) {
        if self.phase == Phase::Play && self.rules.text("stop") == "everyone-played" {
            let last_stint_ends = self.rules.number::<usize>("stint") * (self.seats.len() - 1);
            if self.table().moves_by(White) == last_stint_ends {
                self.notes.push("stop for review");
                self.finish(vec![]);
            }
        }
    }

    fn all_have_passed(&self) -> bool {
        if self.rules.has("bidding") || self.rules.has("bughouse") {
            self.tables.iter().all(|table| table.passes.len() >= 2)
        } else {
            self.colours_left().iter().all(|colour| self.table().passes.contains(colour))
        }
    }

    fn is_connected(&self, colour: Colour) -> bool {
        let (board, position) = (&self.board, &self.table().position);
        board.regions(|point| position.at(point) == Some(colour)).iter().any(|chain| {
            let [left, right, bottom, top] =
                [0, 1, 2, 3].map(|side| chain.iter().any(|&stone| board.lines(stone)[side] == 1));
            (left && right || bottom && top) && position.liberties(board, chain) >= 2
        })
    }

    /// In capture go, a seat with no legal move loses.
    pub fn end_if_stuck(&mut self) {
        if self.phase == Phase::Play && self.rules.has("capture") {
            let seat = self.to_act()[0];
            let mut moves = self.candidates(seat).into_iter().filter(|to| *to != Action::Resign);
            if !moves.any(|action| self.judge(seat, &action).is_ok()) {
                self.notes.push("no legal move");
                self.win(self.table().to_move.other());
            }
        }
    }

    pub fn end_play(&mut self) {
        if self.rules.text("ending") == "as-is" {
            self.count();
        } else {
            self.phase = Phase::Marking;
        }
    }

    pub fn mark(&mut self, seat: Seat, action: &Action) {
        match *action {
            Action::Dead(point) => {
                let at = self.table_of(seat);
                let table = &mut self.tables[at];
                let chain = table.position.chain(&self.board, point).into_iter().collect();
                table.dead = &table.dead ^ &chain;
                self.agreed.clear();
            }
            Action::Resume => {
                for table in &mut self.tables {
                    table.dead.clear();
                    table.passes.clear();
                }
                self.agreed.clear();

                self.phase = if self.rules.has("bidding") { Phase::Offer } else { Phase::Play };
            }
            _ => {
                self.agreed.insert(seat);
                if self.to_act().is_empty() {
                    self.count();
                }
            }
        }
    }

    pub fn resign(&mut self, seat: Seat) {
        let at = self.table_of(seat);
        let colour = self.colour_of(seat).unwrap_or(self.table().to_move);
        self.resigned.push(colour);
        if let [winner] = self.colours_left()[..] {
            return self.finish(vec![self.side(at, winner)]);
        }
        self.notes.push("play after a resignation");
        if self.table().to_move == colour {
            let next = self.colour_after(colour);
            self.tables[0].to_move = next;
            self.tables[0].history.last_mut().unwrap().1 = next;
        }
        match self.phase {
            Phase::Play if self.all_have_passed() => self.end_play(),
            Phase::Marking if self.to_act().is_empty() => self.count(),
            _ => {}
        }
    }

    pub fn count(&mut self) {
        if self.rules.has("connecting") {
            return self.finish(vec![]);
        }
        if self.rules.has("living") || self.rules.has("tactic") {
            let table = self.table();
            let lives = |(point, colour)| colour == White && !table.dead.contains(&point);
            let white_lives = table.position.stones().any(lives);
            self.notes.push(if white_lives { "white lives" } else { "white dies" });
            return self.win(if white_lives { White } else { Black });
        }
        let first_leg = self.first_leg.take();
        let is_first_leg = self.rules.text("legs") == "2" && first_leg.is_none();
        let mut scores = first_leg.unwrap_or_default().scores;
        for at in 0..self.tables.len() {
            for colour in self.colours_left() {
                let score = self.score(&self.tables[at], colour);
                let total = scores.entry(self.side(at, colour)).or_default();
                total.points += score.points;
                total.in_doubt += score.in_doubt;
            }
        }
        if is_first_leg {
            self.notes.push("second leg");
            self.first_leg = Some(Outcome { winners: None, scores });
            self.tables = vec![self.leg_start.clone()];
            self.a_holds = White;
            self.agreed.clear();
            self.phase = Phase::Play;
            return;
        }
        let best = scores.values().map(|score| score.points).fold(f64::MIN, f64::max);
        let mut winners: Vec<_> =
            scores.keys().copied().filter(|side| scores[side].points == best).collect();
        if self.colours.len() == 2 && winners.len() == 2 {
            self.notes.push("tie");
            winners = if self.rules.has("tibetan") { vec![self.side(0, White)] } else { vec![] };
        }
        let is_exact = scores.values().all(|score| score.in_doubt == 0.0);
        self.notes.push(if is_exact { "exact count" } else { "count with seki in question" });
        self.outcome = Some(Outcome { winners: is_exact.then_some(winners), scores });
        self.phase = Phase::Over;
    }

    fn win(&mut self, colour: Colour) {
        self.finish(vec![self.side(0, colour)]);
    }

    fn finish(&mut self, winners: Vec<&'static str>) {
        self.outcome = Some(Outcome { winners: Some(winners), ..Outcome::default() });
        self.phase = Phase::Over;
    }
}
