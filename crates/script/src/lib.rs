//! Rhai as a [`Rule`](henka_game::Rule): the script API, its limits and its diagnostics.
//!
//! This crate holds no game logic. It turns a script's calls into the game's, and back.

mod advice;
mod api;
mod compiler;
mod convert;
mod diagnosis;
mod engine;
mod header;
mod hooks;
mod interpreter;
mod linked;
mod lint;
mod memory;
mod program;
mod reference;
mod registry;
mod sandbox;
mod script;
mod soundness;
mod stage;
mod stop;
mod tree;
mod value;

pub use header::about;
pub use hooks::hook_names;
pub use lint::{check_syntax, lint, locate};
pub use reference::{API_VERSION, Term, definitions, glossary, reference};
pub use script::Script;
