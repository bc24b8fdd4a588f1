//! Finding a seat that the rules have left with nothing to say.

use crate::{Game, Hook, Seat};

impl Game {
    /// Whether a seat must act, has nothing legal on offer, and no rule has a `stuck` hook. It may
    /// pass all the same. The answer comes from the true position, so it is for the referee alone.
    pub fn is_stuck(&self, seat: Seat) -> bool {
        let mut table = self.table.clone();
        table.stack.having(Hook::Stuck).is_empty()
            && table.may_be_stuck(seat)
            && table.awaited().has(seat)
            && matches!(table.can_act(seat), Ok(false))
    }
}
