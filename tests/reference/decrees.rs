//! Rules that come and go in the middle of a game.

use super::game::{Game, Phase};
use super::rules::Decree;

impl Game {
    pub fn decree(&mut self, decree: &Decree) {
        let stack = self.rules.names.iter().chain(self.rules.decrees.iter().map(|old| &old.name));
        let in_force: Vec<String> = stack.filter(|name| self.rules.has(name)).cloned().collect();
        self.rules.decree(decree);
        if !in_force.iter().all(|name| self.rules.has(name)) {
            self.notes.push("suspension");
        }
        let table = &mut self.tables[0];
        match decree.name.as_str() {
            "capture" => self.earlier_prisoners = table.prisoners,
            "twin-move" => (self.turns_since, self.mid_turn) = (table.moves.len(), false),
            "clear-lines" => {
                let line = self.rules.number("line");
                let on_line = |point: &usize| self.board.lines(*point).contains(&line);
                self.board.points().filter(on_line).for_each(|point| table.position.clear(point));
                self.rules.repeal("clear-lines");
            }
            _ => {}
        }
        self.start_afresh();
    }

    pub fn repeal(&mut self, rule: &str) {
        self.rules.repeal(rule);

        self.start_afresh();
    }

    /// Counts a move against each decree, and ends those that have run their course.
    pub fn run_down_decrees(&mut self, was_wrong_colour: bool) {
        let mut expired = vec![];
        for decree in &mut self.rules.decrees {
            decree.moves_left = decree.moves_left.map(|moves| moves - 1);
            if decree.moves_left == Some(0) || decree.name == "wrong-colour" && was_wrong_colour {
                expired.push(decree.name.clone());
            }
        }
        if self.phase != Phase::Over && !expired.is_empty() {
            self.notes.push("expiry");
            expired.iter().for_each(|rule| self.rules.repeal(rule));

            self.start_afresh();
        }
    }

    fn start_afresh(&mut self) {
        self.mid_turn &= self.rules.has("twin-move") || self.rules.has("sesquito");
        self.board.wrap(self.rules.has("toroidal"));
        let table = &mut self.tables[0];
        for stone in table.position.smothered(&self.board, self.board.points()).concat() {
            self.notes.push("smothered by a decree");
            table.position.clear(stone);
        }
        table.history = vec![(table.position.clone(), table.to_move)];
        table.passes.clear();
    }
}
