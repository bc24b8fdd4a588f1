//! Why a data folder could not be used, and why a write did not reach it.

use std::path::{Path, PathBuf};

/// Why a data folder could not be opened, copied or restored.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum FolderError {
    #[error("another server is using {}; stop it, or give another --data", .0.display())]
    InUse(PathBuf),
    #[error("cannot keep the club's data in {}: {why}", .path.display())]
    Unusable { path: PathBuf, why: String },
    #[error("there is no club in {}; `henka serve` starts one, and --data names another", .0.display())]
    NoClub(PathBuf),
    #[error("{} exists already, and is left as it is", .0.display())]
    Exists(PathBuf),
    #[error("cannot copy {} to {}: {why}", .from.display(), .to.display())]
    Copy { from: PathBuf, to: PathBuf, why: String },
}

impl FolderError {
    /// Something is wrong with a folder, or with what it holds.
    pub fn unusable(folder: &Path, why: impl ToString) -> Self {
        Self::Unusable { path: folder.to_owned(), why: why.to_string() }
    }
}

/// Why an open database could not be read or written. Nothing has changed.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs)]
pub enum DiskError {
    #[error("the server's disk failed: {0}")]
    Failed(#[from] rusqlite::Error),
    #[error("the server is stopping")]
    Closed,
}
