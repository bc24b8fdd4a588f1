//! The club server: its tables, its routes and the web client.
//!
//! This crate knows no variant and judges no move. It asks the game, writes the answer to disk and
//! only then tells anybody. All that it sends about a game is made from one viewer's `View`.

mod bot_pool;
mod calendar;
mod catalogue;
mod club;
mod error;
mod house;
mod limits;
mod memo;
mod routes;
mod server;
mod shelf;
mod studio;
mod table;
mod threads;
mod token;
mod venue;

pub use error::ServeError;
pub use henka_storage::{Door, FolderError, back_up, door, restore};
pub use server::{Server, Settings};
