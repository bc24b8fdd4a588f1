//! Exact answers: how many positions and games there are, and who wins with perfect play.
//!
//! Games are explored by making their actions, so a script's rules are the ones that count. This
//! crate knows no variant, and gives no answer that it has not proved.

mod bounds;
mod explorer;
mod forecast;
mod games;
mod ordering;
mod positions;
mod proof;
mod prover;
mod search;
mod solution;
mod symmetry;
mod worth;

pub use games::count_games;
use henka_game::Refusal;
pub use positions::count_positions;
pub use solution::{Solution, solve};

/// Why there is no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The steps that were allowed are spent.
    #[error("no answer within the budget of {budget} steps{known}")]
    OverBudget {
        /// How many were allowed.
        budget: u64,
        /// What was proved by then, as the end of the sentence.
        known: String,
    },
    /// The question has no exact answer in a game of this kind.
    #[error("{0}")]
    Unfit(String),
    /// A rule broke down.
    #[error(transparent)]
    Rule(#[from] Refusal),
}

/// A count of steps, so that a question gets the same answer on every machine.
struct Budget {
    allowed: u64,
    spent: u64,
}

impl Budget {
    fn new(allowed: u64) -> Self {
        Self { allowed, spent: 0 }
    }

    fn spend(&mut self, steps: u64) -> Result<(), Error> {
        self.spent += steps;
        if self.spent > self.allowed {
            return Err(Error::OverBudget { budget: self.allowed, known: String::new() });
        }
        Ok(())
    }
}
