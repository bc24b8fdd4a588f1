//! An open database, and each thing that is read from it or written to it.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use rusqlite::{Connection, params};

use crate::database::{self, DATABASE};
use crate::writer::Writer;
use crate::{DiskError, FolderError, Uptime};

type Result<T, E = DiskError> = std::result::Result<T, E>;

/// A data folder that this process has to itself.
pub struct Store {
    /// Where it is.
    pub folder: PathBuf,
    /// The token that the club was given when it was made.
    pub organiser_token: String,
    /// Club time, which every write notes.
    pub uptime: Arc<Uptime>,
    reader: Mutex<Connection>,
    pub(crate) writer: Writer,
    _lock: File,
}

/// A script or an input file.
pub struct StoredFile {
    /// What kind of file it is.
    pub format: String,
    /// Its name, which is unique within the format.
    pub name: String,
    /// Its contents.
    pub text: Arc<str>,
}

/// All that one step changes about a game.
pub struct Change {
    /// The game's id.
    pub game: String,
    /// What the club knows of the game besides its record.
    pub card: String,
    /// The record up to its actions, for a new game.
    pub opening: Option<String>,
    /// How many of the stored entries stay.
    pub kept: usize,
    /// The entries that follow those.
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

fn connect(file: &Path) -> database::Result<Connection> {
    let db = database::open(file)?;
    db.execute_batch(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON",
    )?;
    Ok(db)
}

impl Store {
    /// Opens the club in a folder. If there is none, it makes one whose organiser has this token.
    pub fn open(folder: &Path, new_token: &str) -> Result<Self, FolderError> {
        let lock = database::lock(folder)?;
        Self::open_locked(folder, new_token, lock).map_err(|why| FolderError::unusable(folder, why))
    }

    fn open_locked(folder: &Path, new_token: &str, lock: File) -> database::Result<Self> {
        let file = folder.join(DATABASE);
        if !file.try_exists()? {
            database::create(&file, new_token)?;
        }
        let mut db = connect(&file)?;
        database::migrate(&mut db)?;
        let (organiser_token, uptime) =
            db.query_row("SELECT organiser, uptime FROM club", [], |row| row.try_into())?;
        let uptime = Arc::new(Uptime::resume_at(uptime));
        Ok(Self {
            folder: folder.to_owned(),
            organiser_token,
            reader: Mutex::new(connect(&file)?),
            writer: Writer::start(db, uptime.clone())?,
            uptime,
            _lock: lock,
        })
    }

    /// Leaves the whole club in its one file, and takes no more writes.
    pub fn close(&self) -> Result<()> {
        self.writer.close()
    }

    /// Notes the club time, as every write does.
    pub fn save_uptime(&self) -> Result<()> {
        self.writer.write(|_| Ok(()))
    }

    /// Saves one step of a game.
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

    /// Forgets an event. Its games stay.
    pub fn delete_event(&self, id: String) -> Result<()> {
        self.writer.write(move |db| db.execute("DELETE FROM events WHERE id = ?", [&id]).map(drop))
    }

    /// The room, as it was last saved.
    pub fn room(&self) -> Result<String> {
        Ok(self.rows("SELECT room FROM club", [], |row| row.get::<_, String>(0))?.concat())
    }

    /// Saves the room.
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

    /// The reply that a request had, if it has come before.
    pub fn receipt(&self, game: &str, request: &str) -> Result<Option<String>> {
        let query = "SELECT reply FROM receipts WHERE game = ? AND request = ?";
        Ok(self.rows(query, [game, request], |row| row.get(0))?.pop())
    }

    /// Every stored script and input file.
    pub fn files(&self) -> Result<Vec<StoredFile>> {
        self.rows("SELECT format, name, text FROM sources", [], |row| {
            Ok(StoredFile { format: row.get(0)?, name: row.get(1)?, text: row.get(2)? })
        })
    }

    /// Stores a file, in place of any of its format and name.
    pub fn save_file(&self, file: StoredFile) -> Result<()> {
        self.writer.write(move |db| {
            let StoredFile { format, name, text } = &file;
            db.execute("REPLACE INTO sources VALUES (?, ?, ?)", params![format, name, text])?;
            Ok(())
        })
    }

    /// Forgets a file. Games that used it keep their own copies.
    pub fn delete_file(&self, format: &str, name: &str) -> Result<()> {
        let key = [format.to_owned(), name.to_owned()];
        self.writer.write(move |db| {
            db.execute("DELETE FROM sources WHERE format = ? AND name = ?", key.clone()).map(drop)
        })
    }

    pub(crate) fn rows<T>(
        &self,
        query: &str,
        values: impl rusqlite::Params,
        read: impl FnMut(&rusqlite::Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let reader = self.reader.lock().unwrap_or_else(PoisonError::into_inner);
        let rows = reader.prepare_cached(query)?.query_map(values, read)?.collect::<Result<_, _>>();
        Ok(rows?)
    }
}
