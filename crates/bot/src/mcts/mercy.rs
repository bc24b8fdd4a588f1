//! Giving a playout up once it is a rout, where that has been seen to make no difference.
//!
//! No rule is taken on trust, plain go's no more than another. A search plays its first routs to
//! the end, and now and then a later one, and compares the winner with that of a count at the rout.

use henka_game::{Outcome, Simulation};
use henka_stones::Colour;

/// A rout is a lead of this many stones for 100 points.
const ROUT: usize = 25;
/// So many routs must have ended as they stood, and so many more for each that has not.
const PROOFS: u32 = 12;
const PROOFS_FOR_AN_UPSET: u32 = 40;
/// After that, one rout in so many is still played out.
const AUDIT_EVERY: u32 = 16;

#[derive(Default)]
pub(super) struct Mercy {
    routs: u32,
    confirmed: u32,
    upsets: u32,
    /// Who would have won the playout under way, had it been counted at its rout.
    foretold: Option<Vec<String>>,
}

impl Mercy {
    /// Whether a playout should be counted as it stands.
    #[inline]
    pub fn ends(&mut self, world: &Simulation) -> bool {
        let stones = |colour| world.position(0).stones_of(colour).len();
        let lead = stones(Colour::Black).abs_diff(stones(Colour::White));
        lead * 100 > ROUT * world.board().len() && self.foretold.is_none() && self.trusts(world)
    }

    #[cold]
    fn trusts(&mut self, world: &Simulation) -> bool {
        self.routs += 1;
        let is_proved = self.confirmed >= PROOFS + PROOFS_FOR_AN_UPSET * self.upsets;
        if is_proved && !self.routs.is_multiple_of(AUDIT_EVERY) {
            return true;
        }
        let mut counted = world.clone();
        let outcome = counted.count_leg(&[]).ok().and(counted.outcome());
        self.foretold = Some(outcome.map(|it| it.winners.clone()).unwrap_or_default());
        false
    }

    /// Hears how a playout has ended.
    pub fn learn(&mut self, outcome: Option<&Outcome>) {
        match (self.foretold.take(), outcome) {
            (None, _) => {}
            (Some(winners), Some(real)) if winners == real.winners && !winners.is_empty() => {
                self.confirmed += 1
            }
            (Some(_), _) => self.upsets += 1,
        }
    }
}
