//! Text as people type and save it. Knows nothing of go.

mod asian;
mod decode;
mod file;
mod legacy;
mod line;
mod wording;
mod words;

pub use decode::{decode, decode_as, guess_encoding};
pub use file::{ReadError, read_file};
pub use line::{Line, read_line};
pub use wording::{capitalised, clipped, counted, listed, nearest, one_line, side_title, unknown};
pub use words::{OpenQuote, first_word, narrow, quoted, words};
