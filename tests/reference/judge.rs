//! Whether an action is allowed, and if not, the first reason in the protocol's order.

use super::action::Refusal::{BadInput, Barred, Forbidden, Ko, NotYourTurn, Occupied, Unchanged};
use super::action::{Action, Seat, Verdict, require};
use super::board::Point;
use super::effect::Effect;
use super::game::{Game, Phase};
use super::position::Colour::{self, Black, White};
use super::position::Position;
use super::seats::is_zengo;

impl Game {
    pub fn judge(&self, seat: Seat, action: &Action) -> Verdict {
        let points = self.board.names.len();
        match *action {
            Action::Offer(price) => require(price.unsigned_abs() as usize <= points, BadInput)?,
            Action::Move(_) => require(self.rules.has("checkers"), BadInput)?,
            Action::Bid(komi) => {
                require(komi % 0.5 == 0.0 && (0.0..=points as f64).contains(&komi), BadInput)?;
            }
            _ => {}
        }
        require(self.may_speak(seat, action), NotYourTurn)?;
        require(self.is_on_offer(seat, action), Forbidden)?;

        let table = &self.tables[self.table_of(seat)];
        match *action {
            Action::Play(point) if self.rules.has("simultaneous") => {
                vacant(&table.position, &[point])?;
                self.judge_point(table.to_move, point)
            }
            Action::Play(_) | Action::Dagger(_) | Action::Pink(_) => {
                self.effect(seat, action).map(drop)
            }
            Action::Drop(_) | Action::Move(_) => self.effect(seat, action).map(drop),
            Action::Dead(point) => {
                require(!table.position.is_empty(point), Forbidden)?;
                let chain = table.position.chain(&self.board, point);
                require(!table.pink.is_some_and(|pink| chain.contains(&pink)), Forbidden)
            }
            Action::Place(point) => vacant(&table.position, &[point]),
            Action::Lift(point) => require(table.position.at(point) == Some(Black), Forbidden),
            Action::Done if self.phase == Phase::Layout => {
                let smothered = table.position.smothered(&self.board, self.board.points());
                require(smothered.is_empty(), Forbidden)
            }
            _ => Ok(()),
        }
    }

    fn may_speak(&self, seat: Seat, action: &Action) -> bool {
        match self.phase {
            Phase::Over => false,
            Phase::Marking => self.is_playing(seat),
            _ if self.seats[seat] == "caller" => true,
            _ if *action == Action::Resign && !is_zengo(&self.rules) => self.is_playing(seat),
            _ => self.to_act().contains(&seat),
        }
    }

    fn is_on_offer(&self, seat: Seat, action: &Action) -> bool {
        use Action::*;
        let (rules, table) = (&self.rules, self.table());
        let is_holder = || table.to_move.name() == rules.text("holder");
        let may_stop = self.mid_turn && rules.has("sesquito");
        if self.seats[seat] == "caller" {
            return matches!(action, Decree(_) | Repeal(_));
        }
        match (self.phase, action) {
            (Phase::Marking, Resign) => !is_zengo(rules),
            (_, Resign) => true,
            (Phase::Play, Play(_)) => !rules.has("checkers"),
            (Phase::Play, Move(_)) => rules.has("checkers"),
            (Phase::Play, Pass) => !may_stop && self.may_pass(seat),
            (Phase::Play, Done) => may_stop,
            (Phase::Play, Dagger(_)) => is_holder() && self.daggers_spent < rules.number("daggers"),
            (Phase::Play, Pink(_)) => is_holder() && table.pink.is_none(),
            (Phase::Play, Drop(_)) => !self.bughouse.hands[seat].is_empty(),
            (Phase::Marking, Dead(_) | Agree) => true,
            (Phase::Marking, Resume) => !self.hides_stones(),
            (Phase::Proposal(_) | Phase::Answer(_), Accept | Refuse) => true,
            (Phase::Offer, Offer(_)) | (Phase::Auction, Bid(_)) => true,
            (Phase::Layout, Place(_) | Lift(_) | Done) | (Phase::Choice, Choose(_)) => true,
            _ => false,
        }
    }

    fn may_pass(&self, seat: Seat) -> bool {
        let can_play = |point| self.judge(seat, &Action::Play(point)).is_ok();
        let must_play = self.plays_wrong_colour() && self.board.points().any(can_play);
        !must_play && (!self.rules.has("capture") || self.rules.is_on("passing"))
    }

    pub fn plays_wrong_colour(&self) -> bool {
        self.rules.has("wrong-colour") && self.rules.text("who") == self.table().to_move.name()
    }

    /// What a move of stones would do, if it is legal.
    pub fn effect(&self, seat: Seat, action: &Action) -> Verdict<Effect> {
        let table = &self.tables[self.table_of(seat)];
        let (colour, points) = (table.to_move, action.points());
        let effect = if let Action::Move(path) = action {
            self.travel(&table.position, colour, path)?
        } else {
            vacant(&table.position, points)?;
            self.judge_point(colour, points[0])?;
            if let Action::Drop(_) = action {
                self.piece_for(seat, points).ok_or(Barred("wrong shape"))?;
            }
            let pink = if let Action::Pink(point) = action { Some(*point) } else { table.pink };
            let colour = if self.plays_wrong_colour() { colour.other() } else { colour };
            self.place(Effect::new(&table.position, colour, points), pink)?
        };
        require(effect.position != table.position, Unchanged)?;
        let next = if self.moves_again() { colour } else { self.colour_after(colour) };
        if table.repeats(self.rules.text("ko"), &effect.position, next) {
            let is_simple = table.repeats("simple", &effect.position, next);
            return Err(Ko(if is_simple { "simple ko" } else { "superko" }));
        }
        self.judge_cross_ko(seat, &effect)?;
        Ok(effect)
    }

    /// Whether the mover's turn goes on after one more stone.
    pub fn moves_again(&self) -> bool {
        let table = self.table();
        let twin = self.rules.has("twin-move") && table.moves.len() > self.turns_since;
        let sesquito = self.rules.has("sesquito") && !self.had_two.contains(&table.to_move);
        !self.mid_turn && (twin || sesquito)
    }

    fn judge_point(&self, colour: Colour, point: Point) -> Verdict {
        let (rules, table) = (&self.rules, self.table());
        if rules.has("connecting") && colour == Black && table.moves_by(Black) == 0 {
            require(self.board.centre() != Some(point), Barred("centre"))?;
        }
        if rules.has("tibetan") {
            require(!table.removed.contains(&(point, colour)), Barred("just removed"))?;
            require(self.is_in_reach(colour, point), Barred("out of reach"))?;
        }
        if colour == White && rules.text("layout") == "corner" {
            require(self.is_quadrant_open(point), Barred("closed quadrant"))?;
        }
        require(!self.off_limits.contains(&point), Barred("off limits"))
    }

    fn is_in_reach(&self, colour: Colour, point: Point) -> bool {
        let (board, table, reach) = (&self.board, self.table(), self.rules.text("reach"));
        let is_first_stone = table.moves.iter().all(|(_, stones)| stones.is_empty());
        let is_three_three = |at| board.lines(at).iter().filter(|&&line| line == 3).count() == 2;
        let offsets = (-2..=2).flat_map(|right| (-2..=2).map(move |up| (right, up)));
        let offsets = offsets.filter(|&(right, up): &(i32, i32)| right.abs() + up.abs() < 4);
        let mut anchors = offsets.filter_map(|offset| board.step(point, offset));
        reach == "off"
            || anchors.any(|anchor| {
                let counts = |stone| reach == "any" || stone == colour;
                table.position.at(anchor).is_some_and(counts)
                    && (!is_first_stone || is_three_three(anchor))
            })
    }

    fn is_quadrant_open(&self, point: Point) -> bool {
        let quadrant = |point| {
            let [left, right, bottom, top] = self.board.lines(point);
            (left != right && bottom != top).then_some((left < right, bottom < top))
        };
        let opens = |(mover, stones): &(Colour, Vec<Point>)| {
            *mover == Black && stones.iter().all(|&stone| quadrant(stone) == quadrant(point))
        };
        quadrant(point).is_none() || self.table().moves.iter().any(opens)
    }
}

fn vacant(position: &Position, points: &[Point]) -> Verdict {
    points.iter().find_map(|&point| position.at(point)).map_or(Ok(()), |stone| Err(Occupied(stone)))
}
