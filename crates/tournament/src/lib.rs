//! Events: entrants, rounds that pair them into tables of any game's seats, and standings.
//!
//! This crate does no I/O and holds no game. It names games by their ids, and is told how each was
//! decided.

mod decision;
mod entrants;
mod error;
mod event;
mod list;
mod name;
mod pairing;
mod round_robin;
mod rounds;
mod seats;
mod standings;

pub use decision::{Decision, How, side_of};
pub use entrants::{Amendment, Entrant, Entry};
pub use error::EventError;
pub use event::{Event, Pairing, Plan, Round, Scoring};
pub use list::{Doubt, Row, read_list};
pub use name::{tidy_name, tidy_rank};
pub use seats::{Sitting, Substitute};
pub use standings::{Earned, Results, Standing};
