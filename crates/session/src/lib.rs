//! Hosting a game: its programme, its bots, its clocks and the marking of its dead stones.
//!
//! A [`Session`] is told two things: that a seat acts, and what the time is. It has no clock, thread
//! or file of its own, and knows no variant. The terminal, the referee, GTP, the checks, the lab
//! and the club's tables are shells round it.

mod bots;
mod clocks;
mod marking;
mod session;
mod timing;
mod turn;

pub use bots::{BotFailure, Interruptible, Player, action_cap};
pub use clocks::{Account, Clocks, Control, Millis, millis};
pub use marking::Verdict;
pub use session::{Savepoint, Session};
pub use timing::Timing;
