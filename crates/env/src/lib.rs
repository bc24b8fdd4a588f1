//! Any variant as an environment for learning and search: an action is a few numbered words, and what
//! a seat knows is an array of numbers.
//!
//! This crate knows no variant and no Python. All that it gives a seat comes from that seat's sight.

mod batch;
mod bits;
mod blueprint;
mod environment;
mod layout;
mod options;
mod saving;
mod track;
mod vocabulary;

pub use batch::{Arrays, Batch};
pub use blueprint::Blueprint;
pub use environment::Environment;
