//! The database. Every method blocks, and one that writes returns only when the disk has it.

mod outside;
mod writer;

use std::fs::{DirBuilder, File, TryLockError};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use henka_game::Source;
pub use outside::{Door, back_up, door, restore};
use rusqlite::{Connection, OptionalExtension, params};
use rusqlite_migration::{M, Migrations, SchemaVersion};
use writer::Writer;

use crate::ServeError;
use crate::club::locked;
use crate::error::Result;
use crate::token::Token;
use crate::uptime::Uptime;

/// The schema's version is the number of these that have run. One that is released never changes.
const MIGRATIONS: &[M] = &[M::up(include_str!("1-schema.sql"))];
const DATABASE: &str = "club.sqlite";
const LOCK: &str = "lock";

pub struct Store {
    pub folder: PathBuf,
    pub organiser: Token,
    pub uptime: Arc<Uptime>,
    reader: Mutex<Connection>,
    writer: Writer,
    /// The system lets go of the lock when the process ends, however it ends.
    _lock: File,
}

/// All that one step changes about a game.
pub struct Change {
    pub game: String,
    pub card: String,
    /// The record up to its actions, for a new game.
    pub opening: Option<String>,
    /// How many of the stored entries stay, and those that follow them.
    pub kept: usize,
    pub entries: Vec<String>,
    /// A request's id, and the reply to it.
    pub receipt: Option<(String, String)>,
}

impl Change {
    fn write(&self, db: &Connection) -> rusqlite::Result<()> {
        let run = |sql, values: &[&dyn rusqlite::ToSql]| db.prepare_cached(sql)?.execute(values);
        let Self { game, card, opening, kept, entries, receipt } = self;
        let upsert = "INSERT INTO games VALUES (?1, ?2) ON CONFLICT DO UPDATE SET card = ?2";
        run(upsert, params![game, card])?;
        if let Some(text) = opening {
            run("INSERT INTO openings VALUES (?, ?)", params![game, text])?;
        }
        run("DELETE FROM entries WHERE game = ? AND number >= ?", params![game, kept])?;
        for (number, text) in (*kept..).zip(entries) {
            run("INSERT INTO entries VALUES (?, ?, ?)", params![game, number, text])?;
        }
        if let Some((request, reply)) = receipt {
            run("INSERT INTO receipts VALUES (?, ?, ?)", params![game, request, reply])?;
        }
        Ok(())
    }
}

fn connect(folder: &Path) -> rusqlite::Result<Connection> {
    let connection = Connection::open(folder.join(DATABASE))?;
    connection.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;",
    )?;
    Ok(connection)
}

fn lock(folder: &Path) -> Result<File, TryLockError> {
    let mut builder = DirBuilder::new();
    // The database holds every token.
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    let made = builder.recursive(true).create(folder);
    let file = made.and_then(|()| File::create(folder.join(LOCK))).map_err(TryLockError::Error)?;
    file.try_lock().map(|()| file)
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, ServeError> {
        let unusable = |why: String| ServeError::Data { path: folder.to_owned(), why };
        match lock(folder) {
            Ok(lock) => Self::open_locked(folder, lock).map_err(|why| unusable(why.to_string())),
            Err(TryLockError::WouldBlock) => Err(ServeError::DataInUse(folder.to_owned())),
            Err(TryLockError::Error(why)) => Err(unusable(why.to_string())),
        }
    }

    fn open_locked(folder: &Path, lock: File) -> Result<Self, Box<dyn std::error::Error>> {
        let (mut connection, migrations) = (connect(folder)?, Migrations::from_slice(MIGRATIONS));
        if let SchemaVersion::Outside(version) = migrations.current_version(&connection)? {
            return Err(format!("it is from a newer release of Henka (schema {version})").into());
        }
        migrations.to_latest(&mut connection)?;
        let found = "INSERT INTO club (organiser) SELECT ? WHERE NOT EXISTS (SELECT * FROM club)";
        connection.execute(found, [Token::new()?.0])?;
        let (organiser, uptime) =
            connection.query_row("SELECT organiser, uptime FROM club", [], |row| row.try_into())?;
        let uptime = Arc::new(Uptime::resume_at(uptime));
        Ok(Self {
            folder: folder.to_owned(),
            organiser: Token(organiser),
            reader: Mutex::new(connect(folder)?),
            writer: Writer::start(connection, uptime.clone())?,
            uptime,
            _lock: lock,
        })
    }

    /// Notes the club time, as every write does.
    pub fn save_uptime(&self) -> Result<()> {
        self.writer.write(|_| Ok(()))
    }

    pub fn save(&self, change: Change) -> Result<()> {
        self.writer.write(move |db| change.write(db))
    }

    /// Saves several games, and perhaps the event that they belong to: all of it, or nothing.
    pub fn save_all(&self, changes: Vec<Change>, event: Option<(String, String)>) -> Result<()> {
        self.writer.write(move |db| {
            changes.iter().try_for_each(|change| change.write(db))?;
            let upsert = "INSERT INTO events VALUES (?1, ?2) ON CONFLICT DO UPDATE SET text = ?2";
            event.iter().try_for_each(|(id, text)| db.execute(upsert, [id, text]).map(drop))
        })
    }

    /// Every event, oldest first.
    pub fn events(&self) -> Result<Vec<String>> {
        self.rows("SELECT text FROM events ORDER BY rowid", [], |row| row.get(0))
    }

    pub fn delete_event(&self, id: String) -> Result<()> {
        self.writer.write(move |db| db.execute("DELETE FROM events WHERE id = ?", [&id]).map(drop))
    }

    pub fn room(&self) -> Result<String> {
        Ok(self.rows("SELECT room FROM club", [], |row| row.get::<_, String>(0))?.concat())
    }

    pub fn save_room(&self, room: String) -> Result<()> {
        self.writer.write(move |db| db.execute("UPDATE club SET room = ?", [&room]).map(drop))
    }

    /// Notes where the club is found, for `henka serve link`.
    pub fn save_address(&self, url: String, port: u16) -> Result<()> {
        let update = "UPDATE club SET url = ?, port = ?";
        self.writer.write(move |db| db.execute(update, params![url, port]).map(drop))
    }

    /// Every game's card, oldest first.
    pub fn cards(&self) -> Result<Vec<String>> {
        self.rows("SELECT card FROM games ORDER BY rowid", [], |row| row.get(0))
    }

    /// A game as the text of a `.henka` record.
    pub fn record(&self, game: &str) -> Result<String> {
        let query = "SELECT text, -1 AS number FROM openings WHERE game = ?1 \
                     UNION ALL SELECT text, number FROM entries WHERE game = ?1 ORDER BY number";
        Ok(self.rows(query, [game], |row| row.get::<_, String>(0))?.concat())
    }

    pub fn receipt(&self, game: &str, request: &str) -> Result<Option<String>> {
        let reader = locked(&self.reader);
        let mut query =
            reader.prepare_cached("SELECT reply FROM receipts WHERE game = ? AND request = ?")?;
        Ok(query.query_row([game, request], |row| row.get(0)).optional()?)
    }

    pub fn sources(&self) -> Result<Vec<Source>> {
        self.rows("SELECT format, name, text FROM sources", [], |row| {
            Ok(Source { format: row.get(0)?, name: row.get(1)?, text: row.get(2)? })
        })
    }

    pub fn save_source(&self, source: Source) -> Result<()> {
        self.writer.write(move |db| {
            let Source { format, name, text } = &source;
            db.execute("REPLACE INTO sources VALUES (?, ?, ?)", params![format, name, text])?;
            Ok(())
        })
    }

    pub fn delete_source(&self, format: &str, name: &str) -> Result<()> {
        let key = [format.to_owned(), name.to_owned()];
        self.writer.write(move |db| {
            db.execute("DELETE FROM sources WHERE format = ? AND name = ?", key.clone()).map(drop)
        })
    }

    fn rows<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let reader = locked(&self.reader);
        let rows = reader.prepare_cached(query)?.query_map(values, read)?.collect::<Result<_, _>>();
        Ok(rows?)
    }
}
