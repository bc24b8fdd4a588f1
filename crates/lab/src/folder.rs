//! The folder that holds an experiment's files. Nothing else in it is touched.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use crate::Shard;
use crate::error::{Result, cannot, refuse};
use crate::journal::{Heading, Journal};
use crate::manifest::Manifest;

pub const MANIFEST: &str = "manifest.json";
pub const JOURNAL: &str = "journal.jsonl";
pub const RESULTS: &str = "results.json";
pub const TABLES: &str = "results.txt";
pub const GAMES: &str = "games.csv";
pub const MOVES: &str = "moves.csv";
pub const REPORT: &str = "report.html";
pub const PLOTS: &str = "plots";
pub const RECORDS: &str = "records";
pub const FAILED: &str = "failed";
/// All that is made from the manifest and the journal.
const PRODUCTS: [&str; 8] = [RESULTS, TABLES, GAMES, MOVES, REPORT, PLOTS, RECORDS, FAILED];

pub struct Folder(PathBuf);

impl Folder {
    /// Takes a folder for an experiment, with the journal of its games so far. With `force`, those
    /// of another experiment are dropped.
    pub fn claim(
        path: &Path,
        manifest: &Manifest,
        shard: Shard,
        force: bool,
    ) -> Result<(Self, Journal)> {
        let (folder, name) = (Self(path.to_owned()), path.display());
        let earlier = Manifest::read(&folder.path(MANIFEST));
        if earlier.is_err() {
            let mut names = PRODUCTS.into_iter().chain([MANIFEST]);
            if let Some(clash) = names.find(|name| folder.path(name).exists()) {
                refuse!("{name} has a {clash} that is no experiment's; choose another folder");
            }
        }
        fs::create_dir_all(path).map_err(cannot("make the folder", path))?;
        let mut journal = Journal::lock(&folder.path(JOURNAL))?;
        let (heading, earlier_heading) =
            (Heading { experiment: manifest.id(), shard }, journal.heading());
        let change = match (earlier, &earlier_heading) {
            (Ok(earlier), _) if earlier != *manifest => Some(earlier.differences(manifest)),
            (_, Some(earlier)) if earlier.shard != shard => {
                Some(format!("its games are those of shard {}", earlier.shard))
            }
            (_, Some(earlier)) if *earlier != heading => Some("its games have another".to_owned()),
            _ => None,
        };
        match change {
            Some(change) if !force => refuse!(
                "the run in {name} cannot be resumed, since its manifest has changed: {change}. \
                 Choose another folder, or add --force to drop its games"
            ),
            Some(_) => PRODUCTS.into_iter().try_for_each(|name| folder.remove(name))?,
            None => {}
        }
        // A crash must not leave half a manifest, which would make the folder a stranger's.
        let draft = folder.write("manifest.json.part", manifest.text())?;
        fs::rename(&draft, folder.path(MANIFEST)).map_err(cannot("write", &draft))?;
        if earlier_heading.as_ref() != Some(&heading) {
            journal.begin(&heading)?;
        }
        Ok((folder, journal))
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Result<PathBuf> {
        let path = self.path(name);
        let made = path.parent().map_or(Ok(()), fs::create_dir_all);
        made.and_then(|()| fs::write(&path, contents)).map_err(cannot("write", &path))?;
        Ok(path)
    }

    fn remove(&self, name: &str) -> Result {
        let path = self.path(name);
        match if path.is_dir() { fs::remove_dir_all(&path) } else { fs::remove_file(&path) } {
            Err(cause) if cause.kind() != ErrorKind::NotFound => {
                Err(cannot("remove", &path)(cause))
            }
            _ => Ok(()),
        }
    }

    /// Removes a folder that was only there to resume from, but for the records of failed games.
    pub fn discard(self) -> Result {
        match self.path(FAILED).exists() {
            true => self.remove(JOURNAL),
            false => self.remove(""),
        }
    }
}
