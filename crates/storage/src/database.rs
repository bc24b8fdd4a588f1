//! The database file: making one, and making sure that a file is a whole one before it is used.

use std::error::Error;
use std::fs::{self, DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};
use rusqlite_migration::{M, Migrations};

use crate::FolderError;

pub const DATABASE: &str = "club.sqlite";
pub const LOCK: &str = "lock";
/// The schema's version is the number of these that have run. One that is released never changes.
const MIGRATIONS: &[M] =
    &[M::up(include_str!("1-schema.sql")), M::up(include_str!("2-drafts.sql"))];

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Takes a folder for this process, and makes it if need be. The system lets go of the lock when
/// the process ends, however it ends.
pub fn lock(folder: &Path) -> std::result::Result<File, FolderError> {
    let mut builder = DirBuilder::new();
    // The database holds every token.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    let file = made.and_then(|()| File::create(folder.join(LOCK)));
    let file = file.map_err(|why| FolderError::unusable(folder, why))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(FolderError::InUse(folder.to_owned())),
        Err(TryLockError::Error(why)) => Err(FolderError::unusable(folder, why)),
    }
}

fn with_suffix(file: &Path, suffix: &str) -> PathBuf {
    let mut name = file.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Whether a write-ahead log beside a database may hold changes that the file itself lacks.
fn has_log(file: &Path) -> bool {
    fs::metadata(with_suffix(file, "-wal")).is_ok_and(|log| log.len() > 0)
}

/// SQLite would discard a log that has lost its database, or apply it to the next one.
pub fn check_has_no_stray_log(file: &Path) -> Result<()> {
    if has_log(file) && !file.exists() {
        let why = format!(
            "{DATABASE}-wal is there without {DATABASE}; put that back, or move the log away"
        );
        return Err(why.into());
    }
    Ok(())
}

/// Makes a new club's database. It gets its name last, so a file of that name is never half made.
pub fn create(file: &Path, organiser_token: &str) -> Result<()> {
    check_has_no_stray_log(file)?;
    let draft = std::path::absolute(with_suffix(file, ".new"))?;
    File::create(&draft)?;
    let mut db = Connection::open(&draft)?;
    migrate(&mut db)?;
    db.execute("INSERT INTO club (organiser) VALUES (?)", [organiser_token])?;
    db.close().map_err(|(_, why)| why)?;
    Ok(fs::rename(draft, file)?)
}

pub fn migrate(db: &mut Connection) -> Result<()> {
    Ok(Migrations::from_slice(MIGRATIONS).to_latest(db)?)
}

/// Opens a file, if it holds a club that this release can read.
pub fn open(file: &Path) -> Result<Connection> {
    let name = file.file_name().unwrap_or_default().display();
    let empty = || {
        format!(
            "{name} is empty. If it is a copy, its games are in the {name}-wal that lay beside \
             it; bring that too, or restore a backup. For a new club, name another folder"
        )
    };
    let (length, has_log) = (fs::metadata(file)?.len(), has_log(file));
    // SQLite would delete the log of a file without a first page.
    if length == 0 {
        return Err(empty().into());
    }
    // It would take a name that begins with `file:` for an address, and only a connection that may
    // write tidies up after itself.
    let db =
        Connection::open_with_flags(std::path::absolute(file)?, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    let foreign = |why| format!("{name} is damaged, or is not a club's data ({why})");
    let number = |query| db.query_row(query, [], |row| row.get::<_, u32>(0)).map_err(foreign);
    if number("SELECT count(*) FROM sqlite_schema")? == 0 {
        return Err(empty().into());
    }
    let version = number("SELECT user_version FROM pragma_user_version")?;
    if version as usize > MIGRATIONS.len() {
        return Err(format!("it is from a newer release of Henka (schema {version})").into());
    }
    number("SELECT 1 FROM club WHERE organiser != ''")?;
    // SQLite reads the missing end of a last page as zeros, without a word.
    let whole = u64::from(number("PRAGMA page_count")?) * u64::from(number("PRAGMA page_size")?);
    if length < whole && !has_log {
        return Err(format!("{name} is cut short: it has {length} of its {whole} bytes").into());
    }
    Ok(db)
}

/// Reads every page, which takes too long to do at each start.
pub fn check_is_intact(db: &Connection) -> Result<()> {
    match db.query_row("PRAGMA integrity_check(1)", [], |row| row.get::<_, String>(0)) {
        Ok(verdict) if verdict == "ok" => Ok(()),
        Ok(flaw) => Err(format!("it is damaged ({})", flaw.replace('\n', " ")).into()),
        Err(why) => Err(format!("it is damaged ({why})").into()),
    }
}
