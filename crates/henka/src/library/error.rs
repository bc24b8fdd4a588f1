//! The library's one error.

use std::fmt;

use henka_game::Refusal;

/// Why something was refused. It shows as a sentence for people.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Error {
    reason: String,
    message: String,
}

impl Error {
    pub(super) fn of(refusal: Refusal) -> Self {
        Self { reason: refusal.reason.name().to_owned(), message: refusal.message }
    }

    /// The referee protocol's word for it, such as `occupied`, `bad-input` or `conflict`.
    ///
    /// ```
    /// let refused = henka::Game::new("hexagonal+triangular").unwrap_err();
    /// assert_eq!(refused.reason(), "conflict");
    /// ```
    pub fn reason(&self) -> &str {
        &self.reason
    }
}

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.message)
    }
}

impl std::error::Error for Error {}
