//! Keeping a game's record on disk as it goes.
//!
//! An action is appended and synced before anybody is told of it, and any other change replaces
//! the file in one step. The file is locked while it is held, and is made only at the first action.

use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use henka_game::Game;
use henka_record::{entry_text, record_text};

use crate::PlayError;

/// Enough about a file to notice that somebody else has written to it.
#[derive(PartialEq, Eq)]
pub struct Stamp(Option<(u64, Option<SystemTime>)>);

impl Stamp {
    pub fn of(path: &Path) -> Self {
        Self::from(path.metadata())
    }

    fn from(metadata: io::Result<fs::Metadata>) -> Self {
        Self(metadata.ok().map(|it| (it.len(), it.modified().ok())))
    }
}

/// A file that this process has locked.
struct Held {
    file: File,
    /// How many entries of the journal it holds, if it can be appended to.
    entries: Option<usize>,
    /// Whether this process made it, and so may remove it.
    is_ours: bool,
}

pub struct Autosave {
    /// What the name of a fresh file starts with.
    stem: String,
    /// Where the record is, or will be after the first action.
    path: Option<PathBuf>,
    held: Option<Held>,
    is_wanted: bool,
    is_behind: bool,
}

impl Autosave {
    /// One that saves nothing.
    pub fn idle(stem: String) -> Self {
        Self { stem, path: None, held: None, is_wanted: false, is_behind: false }
    }

    /// One that saves to a file of its own choosing.
    pub fn fresh(stem: String) -> Self {
        let path = at_a_fresh_path(&stem, probe).map(|(path, ())| path);
        Self { path, is_wanted: true, ..Self::idle(stem) }
    }

    /// One that saves to a file that does not exist yet.
    pub fn at(stem: String, path: &Path) -> Result<Self, PlayError> {
        match probe(path) {
            Ok(()) => Ok(Self { path: Some(path.into()), is_wanted: true, ..Self::idle(stem) }),
            Err(_) if path.is_file() => Err(PlayError::Exists(path.display().to_string())),
            Err(_) if path.exists() => Err(unwritable(path, not_a_file())),
            Err(cause) => Err(unwritable(path, cause)),
        }
    }

    /// One that takes over a file, which must still be as it was when it was stamped.
    pub fn resuming(
        stem: String,
        path: &Path,
        stamp: Stamp,
        entries: Option<usize>,
    ) -> Result<Self, PlayError> {
        let file = open_to_append(path).map_err(|cause| unwritable(path, cause))?;
        if !lock(&file) || Stamp::from(file.metadata()) != stamp || Stamp::of(path) != stamp {
            return Err(PlayError::InUse(path.display().to_string()));
        }
        let held = Some(Held { file, entries, is_ours: false });
        Ok(Self { path: Some(path.into()), held, is_wanted: true, ..Self::idle(stem) })
    }

    /// Where the record is, or will be after the first action.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The file that holds the game as it stands.
    pub fn saved(&self) -> Option<&Path> {
        self.path().filter(|_| self.held.is_some() && !self.is_behind)
    }

    /// Whether the game has actions that no file holds, though one should.
    pub fn is_behind(&self) -> bool {
        self.is_behind
    }

    /// Notes that the journal has changed other than by growing.
    pub fn start_over(&mut self) {
        self.held.iter_mut().for_each(|held| held.entries = None);
    }

    /// Leaves the file as it is, and goes on in a fresh one.
    pub fn branch(&mut self) {
        if self.is_wanted {
            *self = Self::fresh(std::mem::take(&mut self.stem));
        }
    }

    /// Brings the record up to date, elsewhere if need be. Returns what the user must be told.
    pub fn save(&mut self, game: &Game, information: &[(String, String)]) -> Option<String> {
        if !self.is_wanted {
            return None;
        }
        let (text, entries) = (|| record_text(game, information), game.journal().len());
        let written = self.path.clone().map(|path| {
            self.write(&path, game, text).map_err(|cause| format!("{}; ", unwritable(&path, cause)))
        });
        if written == Some(Ok(())) {
            self.is_behind = false;
            return None;
        }
        let trouble = written.and_then(Result::err).unwrap_or_default();
        let text = text();
        let Some((path, file)) = at_a_fresh_path(&self.stem, |path| create(path, &text)) else {
            let is_news = !std::mem::replace(&mut self.is_behind, true);
            return is_news.then(|| {
                format!("{trouble}the game is not being saved: name a place with `save FILE`")
            });
        };
        let message = format!("{trouble}the game is now saved in {}", path.display());
        self.hold(path, file, entries);
        Some(message)
    }

    /// Saves to a new file from now on.
    pub fn move_to(&mut self, path: &Path, text: &str, entries: usize) -> io::Result<()> {
        self.hold(path.into(), create(path, text)?, entries);
        Ok(())
    }

    fn hold(&mut self, path: PathBuf, file: File, entries: usize) {
        self.held = Some(Held { file, entries: Some(entries), is_ours: true });
        (self.path, self.is_wanted, self.is_behind) = (Some(path), true, false);
    }

    /// Removes the file of a game that is back at its start, if nobody else made or changed it.
    pub fn leaves_no_file(&mut self) -> bool {
        self.is_behind = false;
        if let (Some(held), Some(path)) = (&self.held, &self.path)
            && held.is_ours
            && Stamp::of(path) == Stamp::from(held.file.metadata())
            && fs::remove_file(path).is_ok()
        {
            self.held = None;
        }
        self.held.is_none()
    }

    fn write(&mut self, path: &Path, game: &Game, text: impl Fn() -> String) -> io::Result<()> {
        let journal = game.journal();
        let Some(held) = self.held.as_mut().filter(|_| path.exists()) else {
            return self.move_to(path, &text(), journal.len());
        };
        if Stamp::of(path) != Stamp::from(held.file.metadata()) {
            return Err(io::Error::other("another program has replaced it"));
        }
        match held.entries.take().and_then(|saved| journal.get(saved..)) {
            Some(new) => append(&mut held.file, &new.iter().map(entry_text).collect::<String>())?,
            None => held.file = replace(path, &text())?,
        }
        held.entries = Some(journal.len());
        Ok(())
    }
}

fn unwritable(path: &Path, cause: io::Error) -> PlayError {
    let cause = match cause.kind() {
        ErrorKind::AlreadyExists => io::Error::other("it exists already"),
        ErrorKind::NotFound => io::Error::other("there is no such folder"),
        _ => cause,
    };
    PlayError::Unwritable(path.display().to_string(), cause)
}

/// Why a file could not be made, in words.
pub fn complaint(path: &Path, cause: io::Error) -> String {
    unwritable(path, cause).to_string()
}

fn not_a_file() -> io::Error {
    io::Error::other("it is not an ordinary file")
}

/// Makes something at the first free name in the current, the home or the temporary folder.
fn at_a_fresh_path<T>(stem: &str, make: impl Fn(&Path) -> io::Result<T>) -> Option<(PathBuf, T)> {
    let folders = [Some(PathBuf::new()), std::env::home_dir(), Some(std::env::temp_dir())];
    folders.into_iter().flatten().find_map(|folder| {
        let paths = (1..).map(|number| folder.join(format!("{stem}-{number}.henka")));
        let is_taken = |error: &io::Error| error.kind() == ErrorKind::AlreadyExists;
        let mut made = paths.map(|path| make(&path).map(|made| (path, made)));
        made.find(|made| !made.as_ref().is_err_and(is_taken))?.ok()
    })
}

fn probe(path: &Path) -> io::Result<()> {
    File::create_new(path)?;
    fs::remove_file(path)
}

/// A file system that has no locks counts as giving one.
fn lock(file: &File) -> bool {
    !matches!(file.try_lock(), Err(TryLockError::WouldBlock))
}

fn open_to_append(path: &Path) -> io::Result<File> {
    match path.metadata()? {
        metadata if !metadata.is_file() => Err(not_a_file()),
        metadata if metadata.permissions().readonly() => Err(io::Error::other("it is read-only")),
        _ => OpenOptions::new().read(true).append(true).open(path),
    }
}

/// Makes a file that did not exist, whole or not at all.
pub fn create(path: &Path, text: &str) -> io::Result<File> {
    let mut file = OpenOptions::new().read(true).append(true).create_new(true).open(path)?;
    lock(&file);
    append(&mut file, text).inspect_err(|_| drop(fs::remove_file(path)))?;
    sync_folder(path);
    Ok(file)
}

fn append(file: &mut File, text: &str) -> io::Result<()> {
    let length = file.metadata()?.len();
    file.write_all(text.as_bytes()).inspect_err(|_| drop(file.set_len(length)))?;
    file.sync_data()
}

/// The new file is locked before it takes the name, so no other process can slip in.
fn replace(path: &Path, text: &str) -> io::Result<File> {
    let path = path.canonicalize()?;
    let draft = path.with_file_name(format!(".henka-{}.tmp", std::process::id()));
    let file = create(&draft, text)?;
    // Some file systems have no permissions to keep.
    let _ = path.metadata().and_then(|old| file.set_permissions(old.permissions()));
    fs::rename(&draft, &path).inspect_err(|_| drop(fs::remove_file(&draft)))?;
    sync_folder(&path);
    Ok(file)
}

/// Makes a new name survive a power cut, where the system allows it.
fn sync_folder(path: &Path) {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let _ = File::open(folder).and_then(|folder| folder.sync_all());
}
