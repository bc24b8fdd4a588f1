//! How a game was decided, in the form that standings need.

use henka_game::{Outcome, SeatSpec};
use serde::{Deserialize, Serialize};

/// How a game came out.
#[derive(Clone, Serialize, Deserialize)]
pub struct Decision {
    /// By what it was decided.
    pub how: How,
    /// The sides that won. A draw has none.
    pub winners: Vec<String>,
    /// Each side's score less the best of the others', where that is known.
    pub leads: Vec<(String, f64)>,
}

/// What decided a game.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum How {
    /// By the game itself. The others are the organiser's word, which the game knows nothing of.
    Played,
    /// By a count of the position as it stood.
    Counted,
    /// By naming the winners.
    Awarded,
    /// The game does not count.
    Void,
}

/// The side that a seat wins with, if that is the same all through a game.
pub fn side_of(seat: &SeatSpec) -> Option<String> {
    seat.side.clone().or(seat.colour.map(|colour| colour.name().to_owned()))
}

impl Decision {
    /// A game's outcome, or what a count would make it.
    pub fn of(outcome: &Outcome, how: How) -> Self {
        let lead = |(side, score): &(String, f64)| {
            let others = outcome.scores.iter().filter(|(other, _)| other != side);
            (side.clone(), score - others.map(|(_, score)| *score).reduce(f64::max).unwrap_or(0.0))
        };
        Self {
            how,
            winners: outcome.winners.clone(),
            leads: outcome.scores.iter().map(lead).collect(),
        }
    }

    /// Whether the game does not count.
    pub fn is_void(&self) -> bool {
        self.how == How::Void
    }

    /// A side's part of the win. A game with no winner is half a win for all.
    pub fn share(&self, side: &str) -> f64 {
        match self.winners.len() {
            0 => 0.5,
            count => f64::from(self.winners.iter().any(|it| it == side)) / count as f64,
        }
    }

    /// How well a side did. A win without a count beats any win with one.
    pub fn lead(&self, side: &str) -> f64 {
        match self.leads.iter().find(|(known, _)| known == side) {
            // Adding zero makes the two zeros one.
            Some((_, lead)) => lead + 0.0,
            None if self.winners.is_empty() => 0.0,
            None if self.share(side) > 0.0 => f64::INFINITY,
            None => f64::NEG_INFINITY,
        }
    }
}
