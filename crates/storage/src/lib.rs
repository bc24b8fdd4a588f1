//! A club's data folder: one SQLite database, its backups, and the time for which it has been open.
//!
//! This crate stores text and does not read it. Every function blocks, and one that writes returns
//! only when the disk has it.

mod database;
mod drafts;
mod error;
mod outside;
mod store;
mod uptime;
mod writer;

pub use drafts::DraftVersion;
pub use error::{DiskError, FolderError};
pub use outside::{Door, back_up, door, restore};
pub use store::{Change, Store, StoredFile};
pub use uptime::{HEARTBEAT, Millis, Uptime};
