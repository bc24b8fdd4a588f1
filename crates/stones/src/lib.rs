//! Positions in any number of colours: chains, liberties and a hash, kept incrementally.
//!
//! This crate knows stones. It knows nothing of turns, and judges no move illegal.

mod chain;
mod colour;
mod layers;
mod links;
mod near;
mod position;
mod queries;

pub use colour::{ByColour, Colour, Colours};
pub use position::{Change, Position, scramble};
pub use queries::Forecast;
