//! Adding games up, in memory that does not grow with their number.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::played::{End, Played};
use crate::setting::Setting;
use crate::stats::{Histogram, Mean, Rate};

/// How many failed games have their message and record kept.
pub const FAILURES_KEPT: usize = 5;
/// How many of a setting's first games are compared, to see whether they differ.
const GAMES_COMPARED: u64 = 1000;

/// The games of one setting. Results count finished games, and uses all that did not fail.
pub struct Tally {
    pub setting: Setting,
    pub counts: Counts,
}

#[derive(Default)]
pub struct Counts {
    pub finished: u64,
    pub unfinished: u64,
    pub failed: u64,
    /// The finished games with no winner, and those with several.
    pub draws: u64,
    pub shared: u64,
    pub endings: BTreeMap<String, u64>,
    pub sides: Vec<SideCounts>,
    /// The wins of each seat, unless it has changed sides in some game.
    pub seats: Vec<Option<u64>>,
    /// The share of a ladder's challenger.
    pub challenger: Rate,
    /// How far the best score is ahead of the next.
    pub margin: Mean,
    pub moves: Mean,
    pub branching: Mean,
    pub captures: Mean,
    pub lengths: Histogram,
    /// The first side's leads, rounded down.
    pub leads: Histogram,
    pub first_moves: BTreeMap<String, u64>,
    pub verbs: BTreeMap<String, Uses>,
    pub rules: BTreeMap<String, Uses>,
    /// How many games have been compared, and a hash of each that is unlike those before it.
    pub compared: u64,
    pub distinct: BTreeSet<u64>,
}

#[derive(Clone, Default)]
pub struct SideCounts {
    pub wins: u64,
    /// Its wins, with its part of each draw and shared win.
    pub share: Rate,
    /// Its score less the best of the others.
    pub lead: Mean,
}

/// How often a verb was said, or a rule came into play.
#[derive(Default)]
pub struct Uses {
    pub games: u64,
    pub times: u64,
    /// For a special verb, the moves at which it was said.
    pub moves: Histogram,
    /// How many of those were among the first two moves, or in the first tenth of the game.
    pub early: u64,
    /// Whether it was ever on offer in place of `play`.
    pub is_optional: bool,
}

impl Tally {
    pub fn new(setting: Setting) -> Self {
        let game = &setting.sample;
        let verbs = setting.special_verbs();
        let unused = |name| (name, Uses::default());
        let counts = Counts {
            sides: vec![SideCounts::default(); setting.sides().len()],
            seats: game.roster().seats().map(|_| Some(0)).collect(),
            verbs: verbs.map(unused).collect(),
            rules: game.coverable_rules().into_iter().map(unused).collect(),
            ..Counts::default()
        };
        Self { setting, counts }
    }
}

impl Counts {
    pub fn games(&self) -> u64 {
        self.sound() + self.failed
    }

    /// The games in which nothing failed.
    pub fn sound(&self) -> u64 {
        self.finished + self.unfinished
    }

    pub fn add(&mut self, played: &Played) {
        match &played.end {
            End::Failed(_) => return self.failed += 1,
            End::Unfinished => self.unfinished += 1,
            End::Finished { winners, scores, reason } => {
                self.finished += 1;
                *self.endings.entry(reason.clone()).or_default() += 1;
                self.add_result(played, winners);
                self.add_scores(scores);
                self.moves.add(played.moves.into());
                self.lengths.add(played.moves.into());
                self.branching.add(played.branching);
                self.captures.add(played.captures as f64);
            }
        }
        self.add_uses(played);
        if self.compared < GAMES_COMPARED && !played.lines.is_empty() {
            let mut hasher = DefaultHasher::new();
            played.lines.hash(&mut hasher);
            self.distinct.insert(hasher.finish());
            self.compared += 1;
        }
    }

    fn add_result(&mut self, played: &Played, winners: &[usize]) {
        self.draws += u64::from(winners.is_empty());
        self.shared += u64::from(winners.len() > 1);
        let sides = self.sides.len();
        let share = |side| played.end.share(side, sides).unwrap_or_default();
        for (index, side) in self.sides.iter_mut().enumerate() {
            side.wins += u64::from(winners.contains(&index));
            side.share.add(share(index));
        }
        for (wins, side) in self.seats.iter_mut().zip(&played.sides) {
            *wins = wins.zip(*side).map(|(wins, side)| wins + u64::from(winners.contains(&side)));
        }
        played.challenger.into_iter().for_each(|side| self.challenger.add(share(side)));
    }

    fn add_scores(&mut self, scores: &[f64]) {
        if scores.len() < 2 || scores.len() != self.sides.len() {
            return;
        }
        let lead = |side: usize| {
            let others = scores.iter().enumerate().filter(|it| it.0 != side);
            scores[side] - others.map(|it| *it.1).fold(f64::MIN, f64::max)
        };
        self.sides.iter_mut().enumerate().for_each(|(index, side)| side.lead.add(lead(index)));
        self.margin.add((0..scores.len()).map(lead).fold(0.0, f64::max));
        self.leads.add(lead(0).floor() as i64);
    }

    fn add_uses(&mut self, played: &Played) {
        for point in &played.first_move {
            *self.first_moves.entry(point.clone()).or_default() += 1;
        }
        for (all, used) in [(&mut self.verbs, &played.verbs), (&mut self.rules, &played.rules)] {
            for (name, times) in used {
                let uses = all.entry(name.clone()).or_default();
                (uses.games, uses.times) = (uses.games + 1, uses.times + times);
            }
        }
        for (verb, moves) in &played.timing {
            let uses = self.verbs.entry(verb.clone()).or_default();
            for &number in moves {
                uses.moves.add(number.into());
                uses.early += u64::from(number <= (played.moves / 10).max(2));
            }
        }
        for verb in &played.optional {
            self.verbs.entry(verb.clone()).or_default().is_optional = true;
        }
    }
}
