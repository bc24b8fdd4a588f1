//! Why an experiment cannot go on.

use std::path::Path;

use henka_game::Refusal;

/// What was wrong, and where it can be said, what would be right.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct LabError(pub(crate) String);

pub(crate) type Result<T = (), E = LabError> = std::result::Result<T, E>;

/// Returns a [`LabError`] with this message.
macro_rules! refuse {
    ($($message:tt)+) => { return Err($crate::LabError(format!($($message)+))) };
}
pub(crate) use refuse;

impl LabError {
    pub(crate) fn new(cause: impl ToString) -> Self {
        Self(cause.to_string())
    }

    /// The same, as part of something larger.
    pub(crate) fn within(self, whole: impl std::fmt::Display) -> Self {
        Self(format!("{whole}: {self}"))
    }
}

impl From<Refusal> for LabError {
    fn from(refusal: Refusal) -> Self {
        Self(refusal.message)
    }
}

/// Words the failure to do something with a file.
pub(crate) fn cannot<E: ToString>(verb: &str, path: &Path) -> impl FnOnce(E) -> LabError {
    move |cause| LabError::new(cause).within(format_args!("cannot {verb} {}", path.display()))
}
