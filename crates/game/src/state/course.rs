//! What is true of the game as a whole, and of no one board.

use std::fmt;
use std::sync::Arc;

use henka_stones::{ByColour, Colours};

use super::RuleId;
use crate::lot::Lot;
use crate::{Audience, Domain, Roster, VerbId};

/// What the seats are doing.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub enum Phase {
    /// They make moves.
    Play,
    /// They mark the dead stones.
    Marking,
    /// The game is over.
    Over,
    /// They answer a question, which its rule calls by this word.
    Asked(Arc<str>),
}

impl Phase {
    /// The word for it.
    pub fn name(&self) -> &str {
        match self {
            Self::Play => "play",
            Self::Marking => "marking",
            Self::Over => "over",
            Self::Asked(word) => word,
        }
    }
}

impl fmt::Display for Phase {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A [`Phase`], with a rule's questions counted as play.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    Play,
    Marking,
    Over,
}

/// How play ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Ending {
    /// Dead stones are marked, and then the board is counted.
    Agree,
    /// The board is counted with every stone alive.
    AsIs,
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The sides that won. A draw between two sides has none.
    pub winners: Vec<String>,
    /// Each side with its score, if the game was counted.
    pub scores: Vec<(String, f64)>,
    /// `score`, `resign`, or a rule's own word.
    pub reason: String,
}

/// The counters and seats of a game, which change often.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Course {
    pub stage: Stage,
    /// How play is about to end, once a rule has said that it does.
    pub ending: Option<Ending>,
    /// The colours that have not left the game.
    pub playing: Colours,
    /// The seats that hold each colour now.
    pub holders: ByColour<Audience>,
    pub agreed: Audience,
    /// Which leg this is, from 1.
    pub leg: u32,
    /// The moves made on all boards in all legs, by which decrees expire.
    pub moves: u32,
    /// The earliest move at which one does.
    pub next_expiry: u32,
    /// How many ko histories have begun.
    pub epochs: u64,
    pub lot: Lot,
}

impl Course {
    pub fn new(roster: &Roster, seed: u64) -> Self {
        let holding =
            |colour| roster.seats().filter(|it| roster.spec(*it).colour == Some(colour)).collect();
        Self {
            stage: Stage::Play,
            ending: None,
            playing: roster.colours(),
            holders: ByColour(henka_stones::Colour::ALL.map(holding)),
            agreed: Audience::NOBODY,
            leg: 0,
            moves: 0,
            next_expiry: u32::MAX,
            epochs: 0,
            lot: Lot::new(seed),
        }
    }
}

/// One board's counts at the moment of a decree, from which the decreed rule counts.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Since {
    pub moves: u32,
    pub turns: u32,
    pub prisoners: ByColour<u32>,
}

/// When a decreed rule came into force, and until when it lasts.
#[derive(Debug, Clone)]
pub(crate) struct Term {
    pub rule: RuleId,
    /// The word by which the caller knows this decree from others of the same rule.
    pub call: Option<String>,
    pub since: Vec<Since>,
    pub expires: Option<u32>,
}

/// What changes a few times in a game at most.
#[derive(Debug, Clone)]
pub(crate) struct Proceedings {
    pub outcome: Option<Arc<Outcome>>,
    /// Each side's score from earlier legs.
    pub carried: Vec<f64>,
    /// The numbers that a verb can take at all, where its rule has said.
    pub ranges: Vec<(VerbId, Domain)>,
    pub terms: Vec<Term>,
}

impl Proceedings {
    pub fn new(roster: &Roster) -> Self {
        let carried = vec![0.0; roster.sides().len()];
        Self { outcome: None, carried, ranges: Vec::new(), terms: Vec::new() }
    }

    pub fn term(&self, rule: RuleId) -> Option<&Term> {
        self.terms.iter().find(|term| term.rule == rule)
    }

    pub fn range(&self, verb: VerbId) -> Option<&Domain> {
        self.ranges.iter().find(|(known, _)| *known == verb).map(|(_, range)| range)
    }
}
