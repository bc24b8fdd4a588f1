//! What one viewer knows.

use serde::{Serialize, Serializer};

/// A game as one viewer knows it. Boards are counted from 0; most variants have one.
///
/// With serde it is the referee protocol's whole view, with prisoners, panels and the rules in force.
///
/// ```
/// let view = henka::Game::new("bughouse")?.view("spectator")?;
/// assert_eq!(view.boards(), 2);
/// assert_eq!(serde_json::json!(view)["boards"][1]["prisoners"]["black"], 0);
/// # Ok::<(), henka::Error>(())
/// ```
#[derive(Debug, Clone)]
pub struct View(pub(super) henka_game::View);

impl View {
    /// `play`, `marking`, `over`, or a variant's own word.
    pub fn phase(&self) -> &str {
        self.0.phase.name()
    }

    /// How many boards there are.
    pub fn boards(&self) -> usize {
        self.0.boards.len()
    }

    /// The points that every board has.
    pub fn points(&self) -> Vec<&str> {
        self.0.board.points().map(|point| self.0.board.name(point)).collect()
    }

    /// The points next to a point, in no promised order.
    ///
    /// ```
    /// let view = henka::Game::new("toroidal size=5")?.view("black")?;
    /// assert_eq!(view.points().len(), 25);
    /// assert!(view.neighbours("A1").contains(&"E1"));
    /// # Ok::<(), henka::Error>(())
    /// ```
    pub fn neighbours(&self, point: &str) -> Vec<&str> {
        let board = &self.0.board;
        let next = board.point(point).into_iter().flat_map(|point| board.neighbours(point));
        next.map(|point| board.name(*point)).collect()
    }

    /// The colour that the viewer sees on a point, which may be `unknown`.
    pub fn stone(&self, board: usize, point: &str) -> Option<&str> {
        Some(self.0.boards.get(board)?.stones.get(&self.0.board.point(point).ok()?)?.name())
    }

    /// Each stone that the viewer sees on a board, as its point and its colour.
    pub fn stones(&self, board: usize) -> Vec<(&str, &str)> {
        let stones = self.0.boards.get(board).into_iter().flat_map(|board| &board.stones);
        stones.map(|(point, colour)| (self.0.board.name(*point), colour.name())).collect()
    }

    /// All that the viewer has been told, as sentences, oldest first.
    pub fn events(&self) -> Vec<&str> {
        self.0.events.iter().map(|event| event.text.as_str()).collect()
    }

    /// How the game ended, once it has.
    pub fn outcome(&self) -> Option<Outcome> {
        self.0.result.as_ref().map(Outcome::of)
    }
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        self.0.serialize(out)
    }
}

/// How a game ended.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Outcome {
    /// The sides that won. A draw between two sides has none.
    pub winners: Vec<String>,
    /// Each side with its score, if the game was counted.
    pub scores: Vec<(String, f64)>,
    /// `score`, `resign`, or a variant's own word.
    pub reason: String,
}

impl Outcome {
    pub(super) fn of(outcome: &henka_game::Outcome) -> Self {
        let henka_game::Outcome { winners, scores, reason, .. } = outcome.clone();
        Self { winners, scores, reason }
    }
}
