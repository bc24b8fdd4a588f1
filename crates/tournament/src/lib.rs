//! Events: entrants, rounds that pair them into tables of any game's seats, and standings.
//!
//! This crate does no I/O and holds no game. It names games by their ids, and is told how each was
//! decided.

mod decision;
mod error;
mod event;
mod name;
mod pairing;
mod rounds;
mod standings;

pub use decision::{Decision, How, side_of};
pub use error::EventError;
pub use event::{Amendment, Entrant, Event, Pairing, Plan, Round, Scoring};
pub use name::tidy_name;
pub use standings::{Earned, Results, Standing};
