//! A player's time, as a host tells it to a bot.

use std::time::Duration;

/// What a player gets besides the main time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Overtime {
    None,
    Fischer { increment: Duration },
    ByoYomi { period: Duration, periods: u32 },
    Canadian { period: Duration, stones: u32 },
}

/// A time control, and what is left of it when a seat is asked to act.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Clock {
    /// The main time at the start of the game.
    pub main: Duration,
    /// What follows it.
    pub overtime: Overtime,
    /// What is left of the main time, or else of the current period.
    pub left: Duration,
    /// Once the main time is over, the periods of byo-yomi that are left, or the stones that are
    /// still to be played in a Canadian period. Until then, 0.
    pub count: u32,
}

impl Clock {
    /// A clock that allows so long for each move.
    pub(crate) fn for_each_move(period: Duration) -> Self {
        let overtime = Overtime::Canadian { period, stones: 1 };
        Self { main: Duration::ZERO, overtime, left: period, count: 1 }
    }

    /// The longest that the next move may take.
    pub(crate) fn until_flag(&self) -> Duration {
        match (self.overtime, self.count) {
            (Overtime::ByoYomi { period, periods }, 0) => self.left + period * periods,
            (Overtime::ByoYomi { period, .. }, count) => self.left + period * (count - 1),
            (Overtime::Canadian { period, .. }, 0) => self.left + period,
            _ => self.left,
        }
    }
}
