//! What can be done to a data folder from outside, whether or not a server is using it.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

use rusqlite::Connection;

use crate::FolderError;
use crate::database::{self, DATABASE, LOCK};

/// The organiser's way into a club.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Door {
    /// Where players find the club.
    pub url: String,
    /// Where its own machine finds it, on any network or none.
    pub local_url: String,
    /// The token that makes games. It stays the same for a data folder.
    pub organiser_token: String,
    /// Whether a server is running.
    pub is_open: bool,
}

impl Door {
    /// The way into a club that is running.
    pub fn new(url: String, port: u16, organiser_token: String) -> Self {
        Self { url, local_url: format!("http://127.0.0.1:{port}"), organiser_token, is_open: true }
    }
}

fn check_is_club(folder: &Path) -> Result<(), FolderError> {
    folder.join(DATABASE).is_file().then_some(()).ok_or(FolderError::NoClub(folder.to_owned()))
}

/// The way into the club in a folder, as it was when its server last ran.
pub fn door(folder: &Path) -> Result<Door, FolderError> {
    check_is_club(folder)?;
    let query = "SELECT url, port, organiser FROM club";
    let (url, port, token) = database::open(&folder.join(DATABASE))
        .and_then(|db| Ok(db.query_row(query, [], |row| row.try_into())?))
        .map_err(|why| FolderError::unusable(folder, why))?;
    let is_taken = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    let is_open = File::open(folder.join(LOCK)).is_ok_and(is_taken);
    Ok(Door { is_open, ..Door::new(url, port, token) })
}

/// Copies the club in a folder to one new file, as it stands at one moment. Play goes on meanwhile.
pub fn back_up(folder: &Path, file: &Path) -> Result<(), FolderError> {
    check_is_club(folder)?;
    // What can still be read of a damaged club is worth saving.
    copy(&folder.join(DATABASE), file, |_| Ok(()))
}

/// Makes a club from a backup, in a folder that has none.
pub fn restore(file: &Path, folder: &Path) -> Result<(), FolderError> {
    let (_lock, database) = (database::lock(folder)?, folder.join(DATABASE));
    database::check_has_no_stray_log(&database)
        .map_err(|why| FolderError::unusable(folder, why))?;
    copy(file, &database, database::check_is_intact)
}

/// What a database must pass before it is copied.
type Check = fn(&Connection) -> database::Result<()>;

fn copy(from: &Path, to: &Path, check: Check) -> Result<(), FolderError> {
    let failed = |why: String| FolderError::Copy { from: from.to_owned(), to: to.to_owned(), why };
    let mut options = OpenOptions::new();
    // The copy holds every token.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(to).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => FolderError::Exists(to.to_owned()),
        _ => failed(why.to_string()),
    })?;
    let copied = fill(from, to, check).and_then(|()| Ok(file.sync_all()?));
    drop(file);
    copied.map_err(|why| {
        let _ = std::fs::remove_file(to);
        failed(why.to_string())
    })
}

fn fill(from: &Path, empty: &Path, check: Check) -> database::Result<()> {
    let (db, empty) = (database::open(from)?, std::path::absolute(empty)?);
    check(&db)?;
    db.execute("VACUUM INTO ?", [empty.to_str().ok_or("the name is not valid Unicode")?])?;
    Ok(())
}
