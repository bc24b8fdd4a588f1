//! The journal: a line of JSON for each game, written the moment that it ends.
//!
//! Games end a little out of order, and are asked for in order. So only those that ended early wait
//! in memory, however long the journal is.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{BufRead, BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::error::{Result, cannot, refuse};
use crate::played::Played;
use crate::{LabError, Shard};

/// How many lines are read at a time when the file is not kept open.
const BATCH: usize = 32;

/// A journal's first line, which says whose games it holds.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Heading {
    pub experiment: String,
    pub shard: Shard,
}

impl Heading {
    pub fn read(path: &Path) -> Result<Self> {
        let file = File::open(path).map_err(cannot("read", path))?;
        let line = BufReader::new(file).lines().next().unwrap_or(Ok(String::new()));
        serde_json::from_str(&line.map_err(cannot("read", path))?).map_err(cannot("read", path))
    }
}

/// By default it has no file, and forgets each game once that has been taken.
#[derive(Default)]
pub struct Journal {
    path: PathBuf,
    /// How far the file has been read, unless that is to its end.
    read_to: Option<u64>,
    /// The file, locked, if games are to be added.
    file: Option<File>,
    waiting: BTreeMap<i64, Played>,
}

impl Journal {
    /// A journal to read. It holds no file open, since a merge may read thousands at once.
    pub fn of_shard(path: &Path) -> Self {
        Self { path: path.to_owned(), read_to: Some(0), ..Self::default() }
    }

    /// Opens a journal to add to, and keeps every other run out of it.
    pub fn lock(path: &Path) -> Result<Self> {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path);
        let file = file.map_err(cannot("write", path))?;
        // Some shared disks have no locks, which is no reason to refuse them.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            refuse!("another run is writing {}", path.display());
        }
        Ok(Self { file: Some(file), ..Self::of_shard(path) })
    }

    /// Empties it, and writes its heading.
    pub fn begin(&mut self, heading: &Heading) -> Result {
        self.read_to = None;
        let emptied = self.file.as_ref().map_or(Ok(()), |file| file.set_len(0));
        emptied.map_err(cannot("write", &self.path))?;
        self.write(&json!(heading).to_string())
    }

    /// Its heading, if it has been begun.
    pub fn heading(&mut self) -> Option<Heading> {
        let mut file = self.file.as_ref()?;
        file.rewind().ok()?;
        serde_json::from_str(&BufReader::new(file).lines().next()?.ok()?).ok()
    }

    /// Whether a game is there to be taken.
    pub fn has(&mut self, number: i64) -> Result<bool> {
        while let (false, Some(from)) = (self.waiting.contains_key(&number), self.read_to) {
            self.read_batch(from).map_err(cannot("read", &self.path))?;
        }
        Ok(self.waiting.contains_key(&number))
    }

    pub fn take(&mut self, number: i64) -> Option<Played> {
        self.waiting.remove(&number)
    }

    /// Reads on. A line that a crash has cut short or garbled is no game, so that is played again.
    fn read_batch(&mut self, from: u64) -> std::io::Result<()> {
        let mut file =
            self.file.as_ref().map_or_else(|| File::open(&self.path), File::try_clone)?;
        file.seek(SeekFrom::Start(from))?;
        let mut reader = BufReader::new(file);
        for _ in 0..BATCH {
            let mut line = Vec::new();
            reader.read_until(b'\n', &mut line)?;
            if let Ok(played) = serde_json::from_slice::<Played>(&line) {
                self.waiting.insert(played.number, played);
            }
            if !line.ends_with(b"\n") {
                self.read_to = None;
                let torn = self.file.as_ref().filter(|_| !line.is_empty());
                return torn.map_or(Ok(()), |mut file| file.write_all(b"\n"));
            }
        }
        self.read_to = Some(reader.stream_position()?);
        Ok(())
    }

    /// Adds a game. It is taken as it reads back, so that a resumed run has the very same numbers.
    pub fn add(&mut self, played: &Played) -> Result {
        let line = serde_json::to_string(played).map_err(LabError::new)?;
        self.waiting.insert(played.number, serde_json::from_str(&line).map_err(LabError::new)?);
        self.write(&line)
    }

    fn write(&self, line: &str) -> Result {
        let Some(mut file) = self.file.as_ref() else { return Ok(()) };
        let written = file
            .seek(SeekFrom::End(0))
            .and_then(|_| file.write_all(format!("{line}\n").as_bytes()));
        written.map_err(cannot("write", &self.path))
    }
}
