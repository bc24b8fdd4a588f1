//! Why a picture cannot be made.

use crate::{MAX_PAGES, MAX_TEXT};

/// Why a picture cannot be made.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PictureError {
    /// A file's name has no picture format's ending.
    #[error("`{0}` is not a name for a picture: end it in `.svg`, `.png` or `.pdf`")]
    UnknownFormat(String),
    /// A paper size is not known.
    #[error("{0}")]
    UnknownPaper(String),
    /// Several pages were asked for in a format that holds one.
    #[error("this takes {0} pages, and an SVG or PNG file holds one: write it to a `.pdf`")]
    SeveralPages(usize),
    /// There would be more than [`MAX_PAGES`].
    #[error("this would take more than {MAX_PAGES} pages")]
    TooManyPages,
    /// There is more text than [`MAX_TEXT`].
    #[error("a picture holds at most {MAX_TEXT} bytes of text")]
    TooMuchText,
    /// A handout overflows its page.
    #[error("the handout does not fit on one page, even in the smallest type: shorten its text")]
    HandoutTooLong,
    /// The card of this title overflows.
    #[error("the card `{0}` has more text than fits, even in the smallest type: shorten it")]
    CardTooLong(String),
    /// A deck is empty.
    #[error("the deck has no cards")]
    NoCards,
    /// The points of these names are drawn at one place.
    #[error("the points `{0}` and `{1}` lie in the same place, so stones would not fit on both")]
    SamePlace(String, String),
    /// The rendering library failed.
    #[error("the picture could not be rendered: {0}")]
    Rendering(String),
}

impl PictureError {
    pub(crate) fn rendering(cause: impl ToString) -> Self {
        Self::Rendering(cause.to_string())
    }
}

/// Refuses text past the limit before any of it is measured.
pub(crate) fn check_length<S: AsRef<str>>(
    texts: impl IntoIterator<Item = S>,
) -> Result<(), PictureError> {
    // Even an empty text takes a line.
    let bytes: usize = texts.into_iter().map(|text| text.as_ref().len().max(1)).sum();
    if bytes > MAX_TEXT { Err(PictureError::TooMuchText) } else { Ok(()) }
}
