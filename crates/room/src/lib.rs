//! The room: what a caller or a programme has said to all tables or to one.
//!
//! This crate does no I/O and holds no table. Tables are not sent anything; each compares itself
//! with the room whenever it is woken, so one that starts late, takes a move back or was cut off by
//! a restart comes right in the same way.

mod call;
mod error;
mod film;
mod pinned;
mod room;
mod run;
mod trial;
mod words;

pub use call::{Call, State};
pub use error::RoomError;
pub use film::{Shot, film};
pub use room::{Room, Steering};
pub use run::Run;
pub use trial::{act_at_random, misfits};
pub use words::{Words, own_options};

/// Milliseconds, as a duration or on a clock of the host's choosing.
type Millis = u64;
