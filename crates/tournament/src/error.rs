//! Why an event was left as it was.

/// Why an event was left as it was, with a message for its organiser.
#[derive(Debug, thiserror::Error)]
pub enum EventError {
    /// The request makes no sense.
    #[error("{0}")]
    BadInput(String),
    /// It names an entrant that the event does not have.
    #[error("there is no such entrant")]
    NoSuchEntrant,
    /// It was made with an earlier state of the event in mind.
    #[error("{0}")]
    Stale(String),
    /// It would take the event past a limit.
    #[error("{0}")]
    TooMany(String),
}

pub type Result<T, E = EventError> = std::result::Result<T, E>;

pub fn bad_input(message: impl ToString) -> EventError {
    EventError::BadInput(message.to_string())
}
