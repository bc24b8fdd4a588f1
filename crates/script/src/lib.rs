//! Rhai as a [`Rule`](henka_game::Rule): the script API, its limits and its diagnostics.
//!
//! This crate holds no game logic. It turns a script's calls into the game's, and back.

mod api;
mod convert;
mod diagnosis;
mod engine;
mod header;
mod hooks;
mod memory;
mod program;
mod script;
mod stage;

pub use header::about;
pub use script::Script;
