//! Games that agree with all that one seat knows, for a bot to search in.
//!
//! Only `history` reads the true game, and what it keeps is the same for any two games that the
//! seat cannot tell apart.

mod history;
mod information_state;
mod observation;
mod repair;
mod sampler;
mod secrets;

pub use information_state::InformationState;
