//! The club server: tables, clocks, the room, events, storage and the web client.
//!
//! This crate knows no variant and judges no move. It asks the game, writes the answer to disk and
//! only then tells anybody. All that it sends about a game is made from one viewer's `View`.

mod catalogue;
mod clock;
mod club;
mod error;
mod event;
mod limits;
mod names;
mod room;
mod routes;
mod server;
mod shelf;
mod store;
mod table;
mod token;
mod uptime;
mod venue;

pub use error::ServeError;
pub use server::{Server, Settings};
pub use store::{Door, back_up, door, restore};
