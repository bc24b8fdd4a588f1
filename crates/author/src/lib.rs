//! What the author of a variant starts from: templates, copies of other scripts, and the manual.
//!
//! All of it is embedded or generated, so an installed binary needs no checkout.

mod copying;
mod manual;
mod starting;

pub use manual::{Page, look_up, page, pages};
pub use starting::{Draft, DraftError};
