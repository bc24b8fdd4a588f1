//! Text as people type and save it. Knows nothing of go.

mod decode;
mod file;
mod legacy;
mod wording;

pub use decode::{decode, decode_with};
pub use file::{ReadError, read_file};
pub use legacy::guess_encoding;
pub use wording::{capitalised, clipped, counted, listed, nearest, unknown};
