//! Why the room was left as it was.

use henka_game::Refusal;

/// Why the room was left as it was, with a message for the caller.
#[derive(Debug, Clone, thiserror::Error)]
pub enum RoomError {
    /// The request makes no sense, or a script says no.
    #[error(transparent)]
    Refused(#[from] Refusal),
    /// It is about a programme, and none is running.
    #[error("no programme is running")]
    NoProgramme,
    /// As many calls stand as can.
    #[error("{0} calls stand; end some first")]
    TooManyCalls(usize),
}

pub type Result<T, E = RoomError> = std::result::Result<T, E>;

pub fn bad_input(message: impl ToString) -> RoomError {
    Refusal::bad_input(message.to_string()).into()
}
