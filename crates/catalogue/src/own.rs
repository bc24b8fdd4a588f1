//! The folder of the club's own scripts, decks and programmes.
//!
//! It is looked at afresh each time, so a file that was saved a moment ago counts. A file is opened
//! only for its own name or for a list, so a broken one harms nothing else.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use henka_game::{Refusal, Source};

use crate::formats::{self, format_of};
use crate::{BASE, Catalogue};

/// A file in the club's folder.
#[derive(Debug, Clone)]
pub struct OwnFile {
    /// What a game calls it: its name in lower case, without the ending.
    pub name: String,
    /// [`Source::RULE`], or the format of an input file.
    pub format: &'static str,
    /// Where it is.
    pub path: PathBuf,
}

impl OwnFile {
    fn at(path: PathBuf) -> Option<Self> {
        Some(Self { name: name_of(&path), format: format_of(&path)?, path })
    }

    /// Its text as it is now.
    pub fn read(&self) -> Result<Source, Refusal> {
        let text = formats::read(self.format, &self.path.to_string_lossy())?.into();
        Ok(Source { format: self.format.to_owned(), name: self.name.clone(), text })
    }

    /// Plain go lies under every game, so nothing stands in for it.
    fn is_base(&self) -> bool {
        self.format == Source::RULE && self.name == BASE
    }
}

fn name_of(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// What a folder holds, in order, but for what editors and systems hide there.
fn entries(folder: &Path) -> Vec<PathBuf> {
    let is_hidden = |path: &PathBuf| name_of(path).starts_with(['.', '~', '#']);
    let entries = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut paths: Vec<PathBuf> = entries.filter(|path| !is_hidden(path)).collect();
    paths.sort();
    paths
}

impl Catalogue {
    /// The catalogue with a folder of the club's own files, which come before built-in ones of
    /// their names. The folder need not exist.
    pub fn with_folder(folder: impl Into<PathBuf>) -> Arc<Self> {
        Arc::new(Self { folder: Some(folder.into()), ..Self::default() })
    }

    /// The club's folder.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The files in the club's folder, and then those in its subfolders.
    fn paths(&self) -> impl Iterator<Item = PathBuf> {
        let (folders, files): (Vec<_>, Vec<_>) =
            self.folder().into_iter().flat_map(entries).partition(|path| path.is_dir());
        let deeper = folders.into_iter().flat_map(|folder| entries(&folder));
        files.into_iter().chain(deeper).filter(|path| path.is_file())
    }

    /// The club's files of a format, by name. Of two with one name, the first counts.
    pub fn own_files(&self, format: &str) -> Vec<OwnFile> {
        let files = self.paths().filter_map(OwnFile::at);
        let mut files: Vec<_> = files.filter(|it| it.format == format && !it.is_base()).collect();
        files.sort_by(|a, b| a.name.cmp(&b.name));
        files.dedup_by(|later, first| later.name == first.name);
        files
    }

    /// The club's file of this name. The name is only compared, and never opened as a path.
    pub fn own_file(&self, format: &str, name: &str) -> Option<OwnFile> {
        if format == Source::RULE && name == BASE {
            return None;
        }
        let name = name.to_lowercase();
        let named = self.paths().filter(|path| name_of(path) == name);
        named.filter_map(OwnFile::at).find(|file| file.format == format && !file.is_base())
    }

    /// Each file in the club's folder that a game cannot use, and why. `judge` gives the problems
    /// of one that can be read.
    pub fn complaints(&self, judge: impl Fn(&Source) -> Vec<Refusal>) -> Vec<(PathBuf, String)> {
        self.paths()
            .filter_map(|path| Some((path.clone(), self.complaint(path, &judge)?)))
            .collect()
    }

    fn complaint(&self, path: PathBuf, judge: impl Fn(&Source) -> Vec<Refusal>) -> Option<String> {
        if Source::is_path(&name_of(&path)) {
            let is_text = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("txt"));
            return is_text.then(|| "a script's name ends in `.rhai`; take off the `.txt`".into());
        }
        let file = OwnFile::at(path)?;
        let fault = match self.own_file(file.format, &file.name) {
            None => return Some("nothing can stand in for plain go; rename it".to_owned()),
            Some(first) if first.path != file.path => {
                return Some(format!("{} has the same name; rename one", first.path.display()));
            }
            _ if file.name.contains('+') => return Some("`+` joins rules; rename it".to_owned()),
            _ => file.read().map_or_else(Some, |source| judge(&source).into_iter().next()),
        };
        fault.map(|fault| fault.message)
    }
}
