//! Carrying out an action.

use super::action::{Action, Seat, Verdict};
use super::effect::Effect;
use super::game::{Game, Phase};
use super::position::Colour::{self, Black, White};
use super::table::Table;

impl Game {
    pub fn act(&mut self, seat: Seat, action: &Action) -> Verdict {
        if let Err(refusal) = self.judge(seat, action) {
            self.tell_refusal(seat, action, refusal);
            return Err(refusal);
        }
        match (self.phase, action) {
            (_, Action::Resign) => self.resign(seat),
            (_, Action::Decree(decree)) => self.decree(decree),
            (_, Action::Repeal(rule)) => self.repeal(rule),
            (Phase::Marking, _) => self.mark(seat, action),
            (Phase::Layout | Phase::Choice, _) => self.lay_out(action),
            (Phase::Offer, &Action::Offer(price)) => self.phase = Phase::Answer(price),
            (Phase::Answer(price), _) => self.answer(price, *action == Action::Accept),
            (Phase::Auction, _) => self.seal(seat, action),
            (Phase::Play, _) if self.rules.has("simultaneous") => self.seal(seat, action),
            (Phase::Play, &Action::Play(point))
                if self.rules.has("no-go") && self.off_limits.is_empty() =>
            {
                self.phase = Phase::Proposal(point);
            }
            (Phase::Proposal(point), _) => {
                self.phase = Phase::Play;
                if *action == Action::Accept {
                    self.make_move(self.to_act()[0], &Action::Play(point));
                } else {
                    self.off_limits.insert(point);
                }
            }
            (_, Action::Done) => {
                let table = &mut self.tables[0];
                self.mid_turn = false;
                table.hand_to(table.to_move.other());
            }
            _ => self.make_move(seat, action),
        }
        self.end_if_stuck();
        self.stop_for_review();
        Ok(())
    }

    fn make_move(&mut self, seat: Seat, action: &Action) {
        let at = self.table_of(seat);
        let colour = self.tables[at].to_move;
        let effect = (*action != Action::Pass).then(|| self.effect(seat, action).unwrap());
        let again = effect.is_some() && self.moves_again();
        let was_wrong_colour = matches!(action, Action::Play(_)) && self.plays_wrong_colour();

        self.tell_move(seat, colour, effect.as_ref());
        self.pass_pieces(seat, action, effect.as_ref());
        self.tables[at].moves.push((colour, action.points().to_vec()));
        self.tables[at].removed.clear();
        match effect {
            Some(effect) => self.change_stones(at, effect),
            None => self.tables[at].passes.push(colour),
        }

        let next = if again { colour } else { self.colour_after(colour) };
        self.tables[at].hand_to(next);
        match *action {
            Action::Pink(point) => self.tables[at].pink = Some(point),
            Action::Dagger(_) => {
                self.daggers_spent += 1;
                self.tables[at].hand_to(colour);
            }
            _ => {}
        }
        if self.mid_turn {
            self.had_two.insert(colour);
        } else {
            self.had_two.remove(&colour);
        }
        self.mid_turn = again;
        self.off_limits.clear();
        self.remember_both_boards();
        if self.rules.has("bidding") {
            self.phase = Phase::Offer;
        }
        self.end_after_move(colour, *action == Action::Pass);
        self.run_down_decrees(was_wrong_colour);
    }

    pub fn change_stones(&mut self, at: usize, effect: Effect) {
        for &(_, stone) in &effect.removed {
            let is_own = stone == effect.colour;
            let taker = if is_own { self.colour_after(stone) } else { effect.colour };
            self.tables[at].prisoners[taker as usize] += 1;
            self.notes.push(if is_own { "own stone lost" } else { "capture" });
        }
        let table = &mut self.tables[at];
        table.position = effect.position;
        table.removed = effect.removed;
        table.passes.clear();
    }

    fn answer(&mut self, price: i32, accepts: bool) {
        let mover = if accepts { self.offerer } else { self.offerer.other() };
        self.tallies[mover.other() as usize] += price;
        self.tables[0].to_move = mover;
        self.offerer = self.offerer.other();
        self.phase = Phase::Play;
        if self.tallies[0].abs_diff(self.tallies[1]) as usize > self.board.names.len() {
            self.notes.push("end by lead");
            self.count();
        }
    }

    fn lay_out(&mut self, action: &Action) {
        let table = &mut self.tables[0];
        match *action {
            Action::Place(point) => table.position.put(point, Black),
            Action::Lift(point) => table.position.clear(point),
            Action::Choose(colour) => {
                *table = Table::new(table.position.clone(), table.to_move);
                self.a_holds = colour.other();
                self.phase = Phase::Play;
            }
            _ => self.phase = Phase::Choice,
        }
    }

    fn seal(&mut self, seat: Seat, action: &Action) {
        self.tell_sealed(seat, action);
        self.sealed.insert(seat, action.clone());
        if self.sealed.len() < 2 {
            return;
        }
        let sealed = std::mem::take(&mut self.sealed);
        match (&sealed[&0], &sealed[&1]) {
            (&Action::Bid(a), &Action::Bid(b)) => {
                self.notes.extend((a == b).then_some("equal bids"));
                self.a_holds = if a > b { Black } else { White };
                self.komi = a.max(b);
                self.phase = Phase::Play;
            }
            (&Action::Play(black), &Action::Play(white)) if black == white => {
                self.notes.push("collision");
                self.tell_collision(black);
                self.off_limits.insert(black);
                let is_empty = |point: &usize| self.table().position.is_empty(*point);
                if self.board.points().filter(is_empty).eq(self.off_limits.iter().copied()) {
                    self.notes.push("no point left");
                    self.end_play();
                }
            }
            (black, white) => self.play_together([(Black, black), (White, white)]),
        }
    }

    fn play_together(&mut self, round: [(Colour, &Action); 2]) {
        let mut effect = Effect::new(&self.table().position, Black, &[]);
        for (colour, action) in round {
            action.points().iter().for_each(|&point| effect.position.put(point, colour));
        }
        effect.remove(&effect.position.smothered(&self.board, self.board.points()).concat());
        self.tell_round(round, &effect);
        self.change_stones(0, effect);
        if round.iter().all(|(_, action)| **action == Action::Pass) {
            self.end_play();
        } else {
            self.off_limits.clear();
        }
    }
}
