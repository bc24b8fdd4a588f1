//! How good the end of a game is.

use std::ops::Neg;

use henka_game::Outcome;

/// An outcome as one of two sides sees it. Winning comes before the lead, since a rule may give
/// ties to a side.
#[derive(Debug, Clone, Copy, PartialEq, PartialOrd)]
pub(crate) struct Worth {
    /// 1 for a win, 0 for a draw and -1 for a loss.
    pub result: i8,
    /// Infinite where a game was won without a count.
    pub lead: f64,
}

impl Worth {
    /// Worse than any outcome.
    pub const NOTHING: Self = Self { result: -2, lead: 0.0 };
    /// No outcome is better.
    pub const BEST: Self = Self { result: 1, lead: f64::INFINITY };

    pub fn of(outcome: &Outcome, sides: &[String], side: usize) -> Self {
        let has_won = |side: usize| i8::from(outcome.winners.contains(&sides[side]));
        let result = has_won(side) - has_won(1 - side);
        let lead = match &outcome.scores[..] {
            scores @ [_, _] => scores[side].1 - scores[1 - side].1,
            _ if result == 0 => 0.0,
            _ => f64::from(result) * f64::INFINITY,
        };
        Self { result, lead }
    }

    /// That of a count with this lead.
    pub fn of_lead(lead: f64) -> Self {
        Self { result: i8::from(lead > 0.0) - i8::from(lead < 0.0), lead }
    }

    /// A bar over which this is the least outcome.
    pub fn just_under(self) -> Self {
        match self.lead {
            f64::NEG_INFINITY => Self { result: self.result - 1, lead: f64::INFINITY },
            lead => Self { lead: lead.next_down(), ..self },
        }
    }

    pub fn min(self, other: Self) -> Self {
        if other < self { other } else { self }
    }
}

/// The same outcome as the other side sees it.
impl Neg for Worth {
    type Output = Self;

    fn neg(self) -> Self {
        Self { result: -self.result, lead: 0.0 - self.lead }
    }
}
