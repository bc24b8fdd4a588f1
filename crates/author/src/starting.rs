//! `henka new`: a working file, and a scenario beside it.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use henka_catalogue::{Catalogue, DECK};
use henka_game::{Refusal, Source};
use henka_text::{capitalised, clipped, quoted};

use crate::copying::Original;

/// Each template's name and format, its text, and its scenarios.
const TEMPLATES: [(&str, &str, &str, &str); 4] = [
    (
        "rule",
        Source::RULE,
        include_str!("../templates/rule.rhai"),
        include_str!("../templates/rule.scenario"),
    ),
    (
        "board",
        Source::RULE,
        include_str!("../templates/board.rhai"),
        include_str!("../templates/board.scenario"),
    ),
    (
        "deck",
        DECK,
        include_str!("../templates/deck.txt"),
        include_str!("../templates/deck.scenario"),
    ),
    (
        "programme",
        henka_catalogue::PROGRAMME,
        include_str!("../templates/programme.rhai"),
        include_str!("../templates/programme.scenario"),
    ),
];

/// What joins rules or quotes a name, and what some system bars from a file's name.
const BARRED: &str = "+\"<>:|?*\\";

/// Why nothing was written.
#[derive(Debug, thiserror::Error)]
pub enum DraftError {
    /// The name could not be that of a variant and a file.
    #[error("`{0}` cannot be a name: use letters, digits and hyphens")]
    Name(String),
    /// One of the files is there already.
    #[error("{} exists already; choose another name", .0.display())]
    Exists(PathBuf),
    /// There is nothing of that name to start from.
    #[error("{0}\nThe templates are `rule`, `board`, `deck` and `programme`.")]
    Origin(Refusal),
    /// The system gave this reason.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Writing(PathBuf, io::Error),
}

/// The files of a new variant, deck or programme.
#[derive(Debug)]
pub struct Draft {
    /// The script or the deck.
    pub file: PathBuf,
    /// Its scenarios.
    pub scenarios: PathBuf,
}

impl Draft {
    /// Writes the files for a name, which may begin with a folder. `from` names a template, or else
    /// anything that the catalogue finds. Nothing is overwritten, and a failure leaves nothing behind.
    pub fn write(name: &Path, from: &str, catalogue: &Arc<Catalogue>) -> Result<Self, DraftError> {
        let stem = stem_of(name)?;
        let title = capitalised(&stem.replace(['-', '_'], " "));
        if let Some((_, format, text, scenarios)) = TEMPLATES.iter().find(|it| it.0 == from) {
            let draft = Self::free(name, &stem, format)?;
            let fill = |text: &str| {
                text.replace("{{title}}", &title).replace("{{file}}", &quoted(&draft.file_name()))
            };
            let mut made = Made::default();
            made.create(&draft.file, &fill(text))?;
            made.create(&draft.scenarios, &fill(scenarios))?;
            made.keep();
            return Ok(draft);
        }
        let original = Original::find(from, catalogue).map_err(DraftError::Origin)?;
        let draft = Self::free(name, &stem, original.format())?;
        let mut made = Made::default();
        made.create(&draft.file, &original.retitled(&title))?;
        made.create(&draft.scenarios, &original.scenarios_for(&draft, catalogue))?;
        made.keep();
        Ok(draft)
    }

    fn free(name: &Path, stem: &str, format: &str) -> Result<Self, DraftError> {
        let endings = [if format == DECK { "txt" } else { "rhai" }, "scenario"];
        let paths = endings.map(|ending| name.with_file_name(format!("{stem}.{ending}")));
        if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
            return Err(DraftError::Exists(taken.clone()));
        }
        let [file, scenarios] = paths;
        Ok(Self { file, scenarios })
    }

    /// How its scenarios name the file.
    pub(crate) fn file_name(&self) -> String {
        self.file.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }
}

fn stem_of(name: &Path) -> Result<String, DraftError> {
    let whole = name.to_string_lossy();
    let has_ending = Source::is_path(&whole) || whole.ends_with(".txt");
    let stem = if has_ending { name.file_stem() } else { name.file_name() };
    let stem = stem.unwrap_or_default().to_string_lossy();
    let is_barred = |letter: char| letter.is_control() || BARRED.contains(letter);
    match stem.starts_with(char::is_alphanumeric) && !stem.contains(is_barred) {
        true => Ok(stem.into_owned()),
        false => Err(DraftError::Name(clipped(&whole))),
    }
}

/// The folders and files that have been made, in order. They are removed again unless they are kept.
#[derive(Default)]
struct Made(Vec<PathBuf>);

impl Made {
    fn create(&mut self, path: &Path, text: &str) -> Result<(), DraftError> {
        self.try_create(path, text).map_err(|cause| DraftError::Writing(path.into(), cause))
    }

    fn try_create(&mut self, path: &Path, text: &str) -> io::Result<()> {
        let is_missing = |folder: &&Path| !folder.as_os_str().is_empty() && !folder.exists();
        let missing: Vec<&Path> = path.ancestors().skip(1).take_while(is_missing).collect();
        for folder in missing.into_iter().rev().filter(is_missing) {
            fs::create_dir(folder)?;
            self.0.push(folder.into());
        }
        let mut file = File::create_new(path)?;
        self.0.push(path.into());
        file.write_all(text.as_bytes())?;
        // Some file systems say only now that they are full.
        file.sync_all()
    }

    fn keep(mut self) {
        self.0.clear();
    }
}

impl Drop for Made {
    fn drop(&mut self) {
        for path in self.0.iter().rev() {
            let _ = fs::remove_file(path).or_else(|_| fs::remove_dir(path));
        }
    }
}
