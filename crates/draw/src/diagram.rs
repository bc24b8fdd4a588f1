//! What a drawing shows.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use henka_stones::Colour;

/// One board as some viewer knows it, with all that is drawn on it.
#[derive(Debug, Clone)]
pub struct Diagram {
    /// The board.
    pub board: Arc<Board>,
    /// The stones.
    pub stones: BTreeMap<Point, Colour>,
    /// The stones of the last move.
    pub last: PointSet,
    /// The stones that are marked as dead.
    pub dead: PointSet,
    /// The name of the mark that a rule has put on a stone or a point. It may be the name of a colour.
    pub marks: BTreeMap<Point, String>,
    /// Whose territory each point is, once the game is being counted.
    pub territory: BTreeMap<Point, Colour>,
    /// The move that placed each stone, where move numbers are wanted.
    pub numbers: BTreeMap<Point, usize>,
}

impl Diagram {
    /// An empty board.
    pub fn new(board: Arc<Board>) -> Self {
        Self {
            board,
            stones: BTreeMap::new(),
            last: PointSet::new(),
            dead: PointSet::new(),
            marks: BTreeMap::new(),
            territory: BTreeMap::new(),
            numbers: BTreeMap::new(),
        }
    }
}
