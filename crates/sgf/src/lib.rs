//! SGF as servers and editors write it, and as the FF\[4\] specification wants it written.
//!
//! Reading goes in layers: bytes become text (`charset`), text becomes tokens (`token`) and trees
//! (`tree`), values get their types (`value`, `komi`, `information`), and the main line becomes
//! steps (`main_line`, `handicap`, `marker`). GIB, NGF, UGF and text diagrams (`foreign`) are read
//! into the same main line. This crate knows no rule of play: it captures nothing and judges no move.

mod charset;
mod error;
mod foreign;
mod handicap;
mod information;
mod komi;
mod main_line;
mod marker;
mod token;
mod tree;
mod value;
mod write;

pub use charset::decode;
pub use error::{SgfError, Warning};
pub use foreign::Foreign;
pub use foreign::diagram::write_diagram;
pub use information::is_information;
pub use main_line::{MainLine, Setup, Step, read};
pub use marker::Marker;
pub use value::point_name;
pub use write::{Kifu, Mark, Node, WriteError, write};

/// A point of the board as (column, row), counted from 0 at the bottom left.
pub type Spot = (usize, usize);

/// The largest file that is read, in bytes.
pub const MAX_BYTES: usize = 32 << 20;

/// The same for a file in another format than SGF.
pub const MAX_FOREIGN_BYTES: usize = 4 << 20;

/// The most property values on a main line, and the most points that it may set up.
const MAX_VALUES: usize = 1_000_000;
