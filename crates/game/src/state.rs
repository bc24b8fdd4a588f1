//! All of a game that a refusal must restore, apart from the stones and the ko history.

use std::sync::Arc;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Colours};
use smallvec::SmallVec;

use crate::belief::Beliefs;
use crate::lot::Lot;
use crate::stack::RuleId;
use crate::verb::VerbId;
use crate::{Action, Audience, Domain, Memory, Party, Seat};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Phase {
    Play,
    Marking,
    Over,
}

/// How play is about to end.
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

/// Where one board stands in the order of turns.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Turn {
    /// The colour to move.
    pub to_move: Colour,
    /// The moves made, passes included.
    pub moves: u32,
    /// The moves made by each colour.
    pub moves_by: ByColour<u32>,
    /// How often the turn has gone to another colour.
    pub turns: u32,
    /// The moves made since it last did, not counting extra ones.
    pub moves_this_turn: u32,
    /// How many moves each colour's previous turn had.
    pub moves_last_turn: ByColour<u32>,
    /// How many passes in a row the latest moves were.
    pub passes: u32,
    /// The colours that made them.
    pub(crate) passed: Colours,
}

impl Turn {
    pub(crate) fn new(to_move: Colour) -> Self {
        Self {
            to_move,
            moves: 0,
            moves_by: ByColour::default(),
            turns: 0,
            moves_this_turn: 0,
            moves_last_turn: ByColour::default(),
            passes: 0,
            passed: Colours::default(),
        }
    }

    #[inline]
    pub(crate) fn count_move(&mut self, colour: Colour) {
        self.moves += 1;
        self.moves_by[colour] += 1;
    }

    #[inline]
    pub(crate) fn forget_passes(&mut self) {
        (self.passes, self.passed) = (0, Colours::default());
    }

    #[inline]
    pub(crate) fn hand_to(&mut self, next: Colour) {
        if next != self.to_move {
            self.moves_last_turn[self.to_move] = self.moves_this_turn;
            (self.to_move, self.moves_this_turn) = (next, 0);
            self.turns += 1;
        }
    }
}

/// A label that travels with a stone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    /// What it is called.
    pub name: Arc<str>,
    /// Whether the stone has two eyes of its own, so that its chain cannot die.
    pub immortal: bool,
    /// The rule that made it, and with which it goes.
    pub(crate) rule: RuleId,
}

/// What the move under way, or else the last one, has done.
#[derive(Debug, Clone)]
pub(crate) struct LastMove {
    pub colour: Colour,
    pub passed: bool,
    /// Whether its stones were picked up from the board, and not new.
    pub travelled: bool,
    pub played: PointSet,
    pub captured: SmallVec<[(Point, Colour); 8]>,
}

impl LastMove {
    #[inline]
    pub fn begin(&mut self, colour: Colour, passed: bool) {
        (self.colour, self.passed, self.travelled) = (colour, passed, false);
        self.played.clear();
        self.captured.clear();
    }
}

/// A rule's question, which comes before the next move on its board.
#[derive(Debug, Clone)]
pub(crate) struct Ask {
    pub rule: RuleId,
    pub whom: Party,
    pub phase: Arc<str>,
    /// The answers so far, if they are kept secret until all are in.
    pub sealed: Option<Vec<(Seat, Action)>>,
}

impl Ask {
    /// Whether the answer is an ordinary move, with all that the rules offer for one.
    pub fn wants_move(&self) -> bool {
        &*self.phase == "play"
    }
}

/// The play on one board.
#[derive(Debug, Clone)]
pub(crate) struct Lane {
    pub turn: Turn,
    /// Whether the rules have yet to hear that the next move is about to be made.
    pub due: bool,
    pub ready: bool,
    pub last: LastMove,
    /// The hash of the position before the last move, for simple ko.
    pub previous: Option<u64>,
    /// Mixed into every hash in the ko history. A new one starts that history afresh.
    pub epoch: u64,
    pub prisoners: ByColour<u32>,
    pub pass_stones: ByColour<u32>,
    pub awards: ByColour<f64>,
    pub komi: f64,
    pub marks: Vec<(Point, Mark)>,
    pub dead: PointSet,
    pub asks: SmallVec<[Ask; 1]>,
    /// Each rule's memory, in the order of the stack.
    pub memories: SmallVec<[Option<Box<dyn Memory>>; 4]>,
}

impl Lane {
    pub fn new(first: Colour, komi: f64, epoch: u64, rules: usize) -> Self {
        Self {
            turn: Turn::new(first),
            due: true,
            ready: true,
            last: LastMove {
                colour: first,
                passed: false,
                travelled: false,
                played: PointSet::new(),
                captured: SmallVec::new(),
            },
            previous: None,
            epoch,
            prisoners: ByColour::default(),
            pass_stones: ByColour::default(),
            awards: ByColour::default(),
            komi,
            marks: Vec::new(),
            dead: PointSet::new(),
            asks: SmallVec::new(),
            memories: SmallVec::from_elem(None, rules),
        }
    }

    pub fn mark_at(&self, point: Point) -> Option<&Mark> {
        self.marks.iter().find(|(at, _)| *at == point).map(|(_, mark)| mark)
    }

    pub fn take_mark(&mut self, point: Point) -> Option<Mark> {
        let index = self.marks.iter().position(|(at, _)| *at == point)?;
        Some(self.marks.remove(index).1)
    }
}

#[derive(Debug, Clone)]
pub(crate) struct State {
    pub lanes: SmallVec<[Lane; 1]>,
    pub phase: Phase,
    pub ending: Option<Ending>,
    pub outcome: Option<Arc<Outcome>>,
    /// The colour that each seat holds now.
    pub holding: SmallVec<[Option<Colour>; 16]>,
    /// The colours that have not left the game.
    pub playing: Colours,
    pub agreed: Audience,
    /// Each side's score from earlier legs.
    pub carried: Arc<[f64]>,
    /// Which leg this is, from 1.
    pub leg: u32,
    /// The moves made on all boards in all legs, by which decrees expire.
    pub moves: u32,
    /// How many ko histories have begun.
    pub epochs: u64,
    pub lot: Lot,
    /// The numbers that a verb can take at all, where its rule has said.
    pub ranges: Option<Arc<Vec<(VerbId, Domain)>>>,
    /// What each viewer believes, while a rule hides anything.
    pub beliefs: Option<Arc<Beliefs>>,
}
