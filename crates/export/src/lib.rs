//! A game made into something for the world outside: SGF, a diagram, a picture, a handout or a count.
//!
//! This crate reads views, and knows no variant. It writes no file.

mod count;
mod diagram;
mod handout;
mod information;
mod kifu;
mod mirror;
mod moves;
mod scene;

pub use count::count;
pub use diagram::diagram;
pub use handout::{cards, empty_board, handout};
use henka_game::Refusal;
use henka_picture::PictureError;
pub use kifu::sgf;
pub use scene::picture;

/// Why a game cannot be had in some form.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// The game has something that SGF lacks.
    #[error(
        "SGF cannot hold this game: {0}; write it to a .henka record, or as a picture to .svg, \
         .png or .pdf"
    )]
    BeyondSgf(String),
    /// The position has something that a text diagram lacks.
    #[error(
        "a diagram cannot hold this position: {0}; write it as a picture to .svg, .png or .pdf"
    )]
    BeyondDiagram(String),
    /// Cards were asked of a variant without any.
    #[error("`{0}` has no deck of cards")]
    NoDeck(String),
    /// The game's actions do not stand under the options for the count.
    #[error("the game cannot be counted with those options: `{line}` is refused: {why}")]
    #[allow(missing_docs)]
    Unplayable { line: String, why: String },
    /// The rules refused something.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// The picture cannot be made.
    #[error(transparent)]
    Picture(#[from] PictureError),
}
