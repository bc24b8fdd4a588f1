//! The club server: tables, clocks, storage and the web client.
//!
//! This crate knows no variant and judges no move. It asks the game, writes the answer to disk and
//! only then tells anybody. All that it sends about a game is made from one viewer's `View`.

mod catalogue;
mod clock;
mod club;
mod error;
mod limits;
mod routes;
mod server;
mod shelf;
mod store;
mod table;
mod token;
mod uptime;

pub use error::StartError;
pub use server::{Server, Settings};
