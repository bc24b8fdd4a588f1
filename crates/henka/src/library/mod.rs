//! Thin wrappers that speak in names, so that no type of the crates beneath is promised to stay.

mod bot;
mod error;
mod game;
mod view;

use std::sync::{Arc, LazyLock};

pub use bot::Bot;
pub use error::Error;
pub use game::Game;
use henka_catalogue::Catalogue;
pub use view::{Outcome, View};

/// Shared by all games, so that each script is compiled once.
static CATALOGUE: LazyLock<Arc<Catalogue>> = LazyLock::new(Catalogue::new);

/// The names of the built-in variants.
///
/// ```
/// assert!(henka::variants().iter().any(|name| name == "phantom"));
/// ```
pub fn variants() -> Vec<String> {
    CATALOGUE.list().into_iter().map(|listing| listing.about.name).collect()
}
