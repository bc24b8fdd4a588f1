//! Pictures in print quality, as SVG, PNG and PDF: positions, empty boards at the size of real
//! stones, rules handouts, cards, charts and heat maps.
//!
//! This crate draws from diagrams and plain text. It knows no game and no variant, and writes no
//! file. Each kind of picture is a constructor of [`Document`].

mod backdrop;
mod board;
mod canvas;
mod cards;
mod chart;
mod column;
mod document;
mod error;
mod font;
mod handout;
mod heat;
mod path;
mod position;
mod render;
mod tiles;

pub use cards::Card;
pub use chart::{Axis, Chart, Datum, Look, Series};
pub use document::{Document, Format, Paper};
pub use error::PictureError;
pub use handout::{Handout, Table};
pub use position::{Figure, Panel, Scene};

/// The most bytes of text in a scene, a handout or a deck.
pub const MAX_TEXT: usize = 100_000;
/// The most pages in a document.
pub const MAX_PAGES: usize = 200;
/// The most pixels in a PNG. A picture that would have more at 300 dots an inch gets fewer dots.
pub const MAX_PIXELS: usize = 16_000_000;
