//! What a drawing of a board shows: its stones, and the figures that rules add to them.
//!
//! The terminal, the pictures and the browser all draw a [`Diagram`], so whatever they must agree
//! on is decided here. This crate knows no game, no viewer and no medium.

mod coordinates;
mod diagram;
mod edges;
mod figure;
mod image;
mod plot;
mod tint;

pub use coordinates::{Coordinate, coordinates};
pub use diagram::{Diagram, Sign, Symbol, fits_a_point};
pub use edges::{Edges, Ends, undrawn};
pub use figure::{Backdrop, Figure, Line, Pin, Zone};
pub use image::{Image, ImageError, ImageKind};
pub use plot::{LEVEL, Plot};
pub use tint::Tint;
