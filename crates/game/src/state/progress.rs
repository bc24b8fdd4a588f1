//! How far play has come on one board: the part of the state that every move changes.

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Colour, Colours};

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

    #[inline(always)]
    pub(crate) fn count_move(&mut self, colour: Colour) {
        self.moves += 1;
        self.moves_by[colour] += 1;
    }

    #[inline(always)]
    pub(crate) fn forget_passes(&mut self) {
        (self.passes, self.passed) = (0, Colours::default());
    }

    #[inline(always)]
    pub(crate) fn hand_to(&mut self, next: Colour) {
        if next != self.to_move {
            self.moves_last_turn[self.to_move] = self.moves_this_turn;
            (self.to_move, self.moves_this_turn) = (next, 0);
            self.turns += 1;
        }
    }
}

/// Stones that have been captured, each with its colour.
pub(crate) type Captured = Vec<(Point, Colour)>;

#[inline(always)]
fn copy(from: &Captured, to: &mut Captured) {
    to.clear();
    if !from.is_empty() {
        to.extend_from_slice(from);
    }
}

/// What the move under way, or else the last one, has done.
#[derive(Debug, Clone)]
pub(crate) struct LastMove {
    pub colour: Colour,
    pub passed: bool,
    /// Whether its stones were picked up from the board, and not new.
    pub travelled: bool,
    pub played: PointSet,
    pub captured: Captured,
    /// The colour of the move before it, and what that captured.
    pub earlier: (Colour, Captured),
}

impl LastMove {
    /// Keeps what this move captured, for the hooks of the next.
    #[inline(always)]
    pub fn keep_as_earlier(&mut self) {
        self.earlier.0 = self.colour;
        copy(&self.captured, &mut self.earlier.1);
    }

    #[inline(always)]
    pub fn begin(&mut self, colour: Colour, passed: bool) {
        (self.colour, self.passed, self.travelled) = (colour, passed, false);
        self.played.clear();
        self.captured.clear();
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Progress {
    pub turn: Turn,
    pub last: LastMove,
    pub prisoners: ByColour<u32>,
    /// Whether the rules have yet to hear that the next move is about to be made.
    pub due: bool,
    /// Whether the board may move now, or must wait for another.
    pub ready: bool,
    /// The hash of the position before the last move, for simple ko.
    pub previous: Option<u64>,
    /// Mixed into every hash in the ko history. A new one starts that history afresh.
    pub epoch: u64,
}

impl Progress {
    /// Becomes a copy of another, in the memory that it has.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        let Self { turn, ref last, prisoners, due, ready, previous, epoch } = *other;
        (self.turn, self.prisoners, self.due, self.ready, self.previous, self.epoch) =
            (turn, prisoners, due, ready, previous, epoch);
        let LastMove { colour, passed, travelled, ref played, ref captured, ref earlier } = *last;
        let own = &mut self.last;
        (own.colour, own.passed, own.travelled, own.earlier.0) =
            (colour, passed, travelled, earlier.0);
        own.played.clone_from(played);
        copy(captured, &mut own.captured);
        copy(&earlier.1, &mut own.earlier.1);
    }

    pub fn new(first: Colour) -> Self {
        let last = LastMove {
            colour: first,
            passed: false,
            travelled: false,
            played: PointSet::new(),
            captured: Captured::new(),
            earlier: (first, Captured::new()),
        };
        let (turn, prisoners) = (Turn::new(first), ByColour::default());
        Self { turn, last, prisoners, due: true, ready: true, previous: None, epoch: 0 }
    }
}
