//! What can be done to a data folder from outside, whether or not a server is using it.

use std::error::Error;
use std::fs::{File, OpenOptions, TryLockError};
use std::io::ErrorKind;
use std::path::Path;

use rusqlite::{Connection, OpenFlags};

use super::{DATABASE, LOCK, MIGRATIONS, lock};
use crate::ServeError;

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
    pub(crate) fn new(url: String, port: u16, organiser_token: String) -> Self {
        Self { url, local_url: format!("http://127.0.0.1:{port}"), organiser_token, is_open: true }
    }
}

/// Opens a database that exists. Only a connection that may write tidies up after itself.
fn existing(file: &Path) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)
}

fn check_is_club(folder: &Path) -> Result<(), ServeError> {
    folder.join(DATABASE).is_file().then_some(()).ok_or(ServeError::NoClub(folder.to_owned()))
}

/// The way into the club in a folder, as it was when its server last ran.
pub fn door(folder: &Path) -> Result<Door, ServeError> {
    check_is_club(folder)?;
    let query = "SELECT url, port, organiser FROM club";
    let (url, port, token) = existing(&folder.join(DATABASE))
        .and_then(|db| db.query_row(query, [], |row| row.try_into()))
        .map_err(|why| ServeError::Data { path: folder.to_owned(), why: why.to_string() })?;
    let is_taken = |file: File| matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock));
    let is_open = File::open(folder.join(LOCK)).is_ok_and(is_taken);
    Ok(Door { is_open, ..Door::new(url, port, token) })
}

/// Copies the club in a folder to one new file, as it stands at one moment. Play goes on meanwhile.
pub fn back_up(folder: &Path, file: &Path) -> Result<(), ServeError> {
    check_is_club(folder)?;
    copy(&folder.join(DATABASE), file)
}

/// Makes a club from a backup, in a folder that has none.
pub fn restore(file: &Path, folder: &Path) -> Result<(), ServeError> {
    let _lock = lock(folder).map_err(|error| match error {
        TryLockError::WouldBlock => ServeError::DataInUse(folder.to_owned()),
        TryLockError::Error(why) => {
            ServeError::Data { path: folder.to_owned(), why: why.to_string() }
        }
    })?;
    copy(file, &folder.join(DATABASE))
}

fn copy(from: &Path, to: &Path) -> Result<(), ServeError> {
    let failed = |why: String| ServeError::Copy { from: from.to_owned(), to: to.to_owned(), why };
    let mut options = OpenOptions::new();
    // The copy holds every token.
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    let file = options.write(true).create_new(true).open(to).map_err(|why| match why.kind() {
        ErrorKind::AlreadyExists => ServeError::Exists(to.to_owned()),
        _ => failed(why.to_string()),
    })?;
    let copied = fill(from, to).and_then(|()| Ok(file.sync_all()?));
    drop(file);
    copied.map_err(|why| {
        let _ = std::fs::remove_file(to);
        failed(why.to_string())
    })
}

fn fill(from: &Path, empty: &Path) -> Result<(), Box<dyn Error>> {
    std::fs::metadata(from)?;
    // SQLite would take a name that begins with `file:` for an address.
    let (db, empty) = (existing(&std::path::absolute(from)?)?, std::path::absolute(empty)?);
    let version = "SELECT user_version FROM pragma_user_version, club WHERE organiser != ''";
    let version = db.query_row(version, [], |row| row.get::<_, usize>(0));
    if version.map_err(|why| format!("it is not a club's data ({why})"))? > MIGRATIONS.len() {
        return Err("it is from a newer release of Henka".into());
    }
    db.execute("VACUUM INTO ?", [empty.to_str().ok_or("the name is not valid Unicode")?])?;
    Ok(())
}
