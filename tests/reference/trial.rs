//! Seeded random games, and the shortest part of one that shows a disagreement.

use std::collections::BTreeMap;

use super::action::{Action, Refusal, Seat};
use super::compare::{Agreement, Pair};
use super::dice::Dice;
use super::game::Game;
use super::player::choose;
use super::rules::Decree;
use super::setup::{Setup, by_lot};
use crate::harness::{Folder, Referee};

/// A kind of game to play at random.
pub struct Trial {
    /// The words after `new`, as a template for [`by_lot`].
    line: String,
    games: u64,
    /// After about this many actions the players look for an end.
    length: usize,
    /// The most that the starting board is filled with random stones, in percent.
    crowding: usize,
    /// What a caller may decree, written like `line`.
    decrees: Vec<&'static str>,
}

pub fn trial(line: &str) -> Trial {
    let line = line.to_owned();
    Trial { line, games: 12, length: 30, crowding: 90, decrees: vec![] }
}

type Step = (Seat, Action);

impl Trial {
    pub fn games(self, games: u64) -> Self {
        Self { games, ..self }
    }

    pub fn length(self, length: usize) -> Self {
        Self { length, ..self }
    }

    pub fn crowding(self, crowding: usize) -> Self {
        Self { crowding, ..self }
    }

    pub fn decrees(self, decrees: &[&'static str]) -> Self {
        Self { decrees: decrees.to_vec(), ..self }
    }

    /// Plays the games, which must agree, and in which each of these things must happen.
    /// A thing is one of the game's notes, an accepted verb, a verb and the reason for which it
    /// was refused, or the rule behind such a refusal.
    pub fn must_see(self, things: &[&str]) {
        let rounds = std::env::var("HENKA_REFERENCE_ROUNDS").map_or(1, |n| n.parse().unwrap());
        let folder = Folder::new();
        let mut henka = folder.referee();
        let mut seen = BTreeMap::new();
        for number in 0..self.games * rounds {
            let mut dice = Dice::new(&self.line, number);
            let setup = Setup::new(&self.line, self.crowding, &folder, &mut dice);
            let mut steps = vec![];
            match self.play(&mut henka, &setup, &mut dice, &mut steps) {
                Ok(notes) => notes.into_iter().for_each(|note| *seen.entry(note).or_insert(0) += 1),
                Err(fault) => panic!("{}", report(&mut henka, &setup, steps, fault)),
            }
        }
        println!("{}: {seen:?}", self.line);
        let missing: Vec<_> = things.iter().filter(|thing| !seen.contains_key(**thing)).collect();
        assert!(missing.is_empty(), "never saw {missing:?} in {}", self.line);
    }

    /// Plays one game, adding to `steps` as it goes, and returns the things that happened.
    fn play(
        &self,
        henka: &mut Referee,
        setup: &Setup,
        dice: &mut Dice,
        steps: &mut Vec<Step>,
    ) -> Result<Vec<String>, String> {
        let mut pair = Pair::start(henka, setup)?;
        let mut things = vec![];
        let length = self.length / 2 + dice.below(self.length);
        for _ in 0..length + 30 {
            let (to_act, seats) = (pair.game.to_act(), pair.game.seats.len());
            let is_over = to_act.is_empty();
            let seat =
                if is_over || dice.percent(8) { dice.below(seats) } else { *dice.pick(&to_act) };
            let judged = pair.compare_actions(seat)?;
            let is_late = steps.len() >= length;
            let (seat, action) = if !self.decrees.is_empty() && !is_late && dice.percent(15) {
                (seats - 1, self.call(&pair.game, dice))
            } else {
                (seat, choose(&pair.game, seat, &judged, is_late, dice))
            };
            let verdict = pair.game.judge(seat, &action);
            if let Err(Refusal::Ko(rule) | Refusal::Barred(rule)) = verdict {
                things.push(rule.to_owned());
            }
            things.push(match verdict {
                Ok(()) => action.verb().to_owned(),
                Err(refusal) => format!("{} {}", action.verb(), refusal.name()),
            });
            steps.push((seat, action.clone()));
            pair.act(seat, &action)?;
            if is_over {
                break;
            }
        }
        things.extend(pair.game.notes.iter().map(|note| note.to_string()));
        Ok(things)
    }

    /// A decree by lot, or its repeal if that rule has been decreed already.
    fn call(&self, game: &Game, dice: &mut Dice) -> Action {
        let rule = *dice.pick(&self.decrees);
        let decree = Decree::new(&by_lot(rule, dice));
        if game.rules.decrees.iter().any(|earlier| earlier.name == decree.name) {
            return Action::Repeal(decree.name);
        }
        Action::Decree(decree)
    }
}

fn replay(henka: &mut Referee, setup: &Setup, steps: &[Step]) -> Agreement {
    let mut pair = Pair::start(henka, setup)?;
    steps.iter().try_for_each(|(seat, action)| pair.act(*seat, action))?;
    (0..setup.game.seats.len()).try_for_each(|seat| pair.compare_actions(seat).map(drop))
}

/// Leaves out all the steps that a disagreement does not need, and writes it for `henka referee`.
fn report(henka: &mut Referee, setup: &Setup, mut steps: Vec<Step>, mut fault: String) -> String {
    let Setup { line, game } = setup;
    let subject = |fault: &str| fault.get(..9).map(str::to_owned);
    for run in [8, 1, 4, 2, 1] {
        for from in (0..steps.len()).rev() {
            let Some(rest) = steps.get(from + run..) else { continue };
            let shorter = [&steps[..from], rest].concat();
            if let Err(found) = replay(henka, setup, &shorter)
                && subject(&found) == subject(&fault)
            {
                (steps, fault) = (shorter, found);
            }
        }
    }
    let text =
        |(seat, action): &Step| format!("{} {}\n", game.seats[*seat], action.text(&game.board));
    format!("new {line}\n{}# {fault}", steps.iter().map(text).collect::<String>())
}
