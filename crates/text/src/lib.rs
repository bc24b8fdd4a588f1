//! Text as people type and save it. Knows nothing of go.

mod wording;

pub use wording::{capitalised, clipped, counted, listed, nearest, unknown};
