//! Boards: a graph is built with petgraph, then frozen into flat adjacency arrays.
//!
//! This crate knows points, their names and their geometry. It knows nothing of stones.

mod board;
mod builder;
mod editing;
mod error;
mod grid;
mod layout;
mod parts;
mod place;
mod point;
mod shape;
mod stencil;
mod tilings;
mod wiring;

pub use board::Board;
pub use builder::Builder;
pub use editing::Edit;
pub use error::BoardError;
pub use grid::{Grid, Offset, Seam, Side, column_name};
pub use parts::Part;
pub use place::{Place, levels};
pub use point::{Point, PointSet};
pub use shape::{Shape, Symmetry};
pub use wiring::Edge;

/// The most points that a board may have.
pub const MAX_POINTS: usize = 4096;
/// The most edges that a board may have.
pub const MAX_EDGES: usize = 30_000;
/// The most letters in a point's name.
pub const MAX_NAME: usize = 40;
/// The longest side of a square lattice, which is also the longest that SGF can name.
pub const MAX_SIDE: usize = 52;
