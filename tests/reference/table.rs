//! One board in play: its stones, its prisoners and all that has stood on it.

use std::collections::BTreeSet;

use super::board::{Point, Points};
use super::position::{Colour, Position};

#[derive(Clone)]
pub struct Table {
    pub position: Position,
    pub to_move: Colour,
    /// By the colour that has taken them.
    pub prisoners: [usize; 6],
    /// The position and the colour to move: at the start, and after each move.
    pub history: Vec<(Position, Colour)>,
    /// Every move: who made it, and the points of its stones (none for a pass).
    pub moves: Vec<(Colour, Vec<Point>)>,
    /// Who has passed since the last other move.
    pub passes: Vec<Colour>,
    /// The stones that the last move removed.
    pub removed: Vec<(Point, Colour)>,
    pub pink: Option<Point>,
    pub dead: Points,
}

impl Table {
    pub fn new(position: Position, to_move: Colour) -> Self {
        Self {
            history: vec![(position.clone(), to_move)],
            position,
            to_move,
            prisoners: [0; 6],
            moves: vec![],
            passes: vec![],
            removed: vec![],
            pink: None,
            dead: BTreeSet::new(),
        }
    }

    pub fn hand_to(&mut self, colour: Colour) {
        self.to_move = colour;
        self.history.push((self.position.clone(), colour));
    }

    pub fn moves_by(&self, colour: Colour) -> usize {
        self.moves.iter().filter(|(mover, _)| *mover == colour).count()
    }

    /// Whether this ko rule bars a move that leaves `position` with `next` to move.
    pub fn repeats(&self, ko: &str, position: &Position, next: Colour) -> bool {
        let mut earlier = self.history.iter().rev();
        match ko {
            "simple" => earlier.nth(1).is_some_and(|(stood, _)| stood == position),
            "positional" => earlier.any(|(stood, _)| stood == position),
            _ => earlier.any(|(stood, to_move)| stood == position && *to_move == next),
        }
    }
}
