//! Why the server did not start, and why a request was not carried out.

use std::io;
use std::net::SocketAddr;

use axum::http::StatusCode;
use henka_game::{Reason, Refusal};
use henka_room::RoomError;
use henka_storage::{DiskError, FolderError};
use henka_tournament::EventError;
use serde_json::{Value, json};

/// Why the server could not start.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum ServeError {
    #[error(transparent)]
    Folder(#[from] FolderError),
    #[error("port {0} is in use; choose another with --port")]
    PortInUse(u16),
    #[error("cannot listen on {address}: {why}")]
    Listen { address: SocketAddr, why: io::Error },
    #[error("{0}")]
    Setting(String),
    #[error(transparent)]
    System(#[from] io::Error),
}

/// A request that was refused. Nothing has changed.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Fault {
    pub status: StatusCode,
    pub reason: String,
    pub message: String,
}

pub type Result<T = Value, E = Fault> = std::result::Result<T, E>;

impl Fault {
    pub fn new(status: StatusCode, reason: &str, message: impl ToString) -> Self {
        Self { status, reason: reason.to_owned(), message: message.to_string() }
    }

    /// The request was in order, and the answer is no.
    pub fn declined(reason: &str, message: impl ToString) -> Self {
        Self::new(StatusCode::OK, reason, message)
    }

    pub fn bad_input(message: impl ToString) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "bad-input", message)
    }

    pub fn unauthorised(message: impl ToString) -> Self {
        Self::new(StatusCode::UNAUTHORIZED, "unauthorised", message)
    }

    pub fn forbidden(message: impl ToString) -> Self {
        Self::new(StatusCode::FORBIDDEN, "forbidden", message)
    }

    pub fn not_found(message: impl ToString) -> Self {
        Self::new(StatusCode::NOT_FOUND, "not-found", message)
    }

    pub fn too_large(message: impl ToString) -> Self {
        Self::new(StatusCode::PAYLOAD_TOO_LARGE, "too-large", message)
    }

    pub fn too_many(message: impl ToString) -> Self {
        Self::new(StatusCode::TOO_MANY_REQUESTS, "too-many", message)
    }

    pub fn storage(message: impl ToString) -> Self {
        Self::new(StatusCode::INSUFFICIENT_STORAGE, "storage", message)
    }

    pub fn internal(message: impl ToString) -> Self {
        Self::new(StatusCode::INTERNAL_SERVER_ERROR, "internal", message)
    }

    /// The rules' answer to an action.
    pub fn of_action(refusal: Refusal) -> Self {
        match refusal.reason {
            Reason::BadInput => refusal.into(),
            reason => Self::declined(reason.name(), refusal.message),
        }
    }

    pub fn json(&self) -> Value {
        json!({ "ok": false, "reason": self.reason, "message": self.message })
    }
}

impl From<Refusal> for Fault {
    fn from(refusal: Refusal) -> Self {
        Self::new(StatusCode::BAD_REQUEST, refusal.reason.name(), refusal.message)
    }
}

impl From<DiskError> for Fault {
    fn from(error: DiskError) -> Self {
        Self::storage(format!("nothing was changed, because {error}"))
    }
}

impl From<EventError> for Fault {
    fn from(error: EventError) -> Self {
        match error {
            EventError::BadInput(_) => Self::bad_input(error),
            EventError::NoSuchEntrant => Self::not_found(error),
            EventError::Stale(_) => Self::declined("stale", error),
            EventError::TooMany(_) => Self::too_many(error),
        }
    }
}

impl From<RoomError> for Fault {
    fn from(error: RoomError) -> Self {
        match error {
            RoomError::Refused(refusal) => refusal.into(),
            RoomError::NoProgramme => Self::declined("stale", error),
            RoomError::TooManyCalls(_) => Self::too_many(error),
        }
    }
}
