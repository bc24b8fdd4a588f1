//! Finding scenarios and snapshots on disk, and running them.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use henka_catalogue::format_of;
use henka_game::{Library, Source};

use crate::beside::Beside;
use crate::{Failure, picture, run_scenarios, snapshot_text};

/// The largest scenario file or snapshot, in bytes.
const MAX_FILE: usize = 4 << 20;
/// What insta puts before a snapshot. It reads the file with any header of this form.
const HEADER: &str = "---\nsource: henka test\n---\n";

/// What came of the tests under a path.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Tested {
    /// How many scenarios passed.
    pub scenarios: usize,
    /// How many snapshots were as they should be.
    pub snapshots: usize,
    /// The scenarios and snapshots that failed.
    pub failures: Vec<Failure>,
    /// The snapshots that were written, on request.
    pub accepted: Vec<PathBuf>,
    /// The scripts that have no snapshot yet.
    pub without_snapshot: Vec<PathBuf>,
}

/// Runs a scenario file, a snapshot, both of a script, or all in a folder and below it. With
/// `accept`, snapshots that are missing or differ are written.
pub fn test_path(path: &Path, library: &Arc<dyn Library>, accept: bool) -> Tested {
    let mut run = Run { library, accept, seen: BTreeSet::new(), tested: Tested::default() };
    let [script, scenarios] = ["rhai", "scenario"].map(|ending| path.with_extension(ending));
    match ending(path).as_str() {
        _ if path.is_dir() => run.folder(path),
        "" if script.is_file() => run.script(&script),
        "" | "txt" if scenarios.is_file() => run.scenarios(&scenarios),
        _ if !path.exists() => run.fail(path, 0, "there is no such file or folder"),
        "rhai" => run.script(path),
        "scenario" => run.scenarios(path),
        "snap" => run.snapshot(path, path),
        _ => run.fail(path, 0, "a test's name ends in .scenario or .snap, and a script's in .rhai"),
    }
    run.tested
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// A programme's name ends as a rule's does, but it has no snapshot.
fn is_rule(script: &Path) -> bool {
    script.is_file() && format_of(script) == Some(Source::RULE)
}

/// A script's snapshot lies beside it, but those of a `variants` folder lie in `tests/snapshots`.
fn snapshot_of(script: &Path) -> PathBuf {
    let beside = script.with_extension("snap");
    let whole = std::path::absolute(script).unwrap_or_default();
    let root = whole.ancestors().find(|it| it.ends_with("variants")).and_then(Path::parent);
    let here = std::env::current_dir().unwrap_or_default();
    match root.map(|root| root.join("tests/snapshots")).filter(|folder| folder.is_dir()) {
        Some(folder) if !beside.exists() => folder
            .strip_prefix(here)
            .unwrap_or(&folder)
            .join(beside.file_name().unwrap_or_default()),
        _ => beside,
    }
}

/// The files in a folder and below it, but for hidden folders, links to folders and build caches.
fn files_under(folder: &Path) -> std::io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in folder.read_dir()? {
        let entry = entry?;
        let path = entry.path().strip_prefix(".").map_or(entry.path(), Path::to_owned);
        match entry.file_type()?.is_dir() {
            _ if entry.file_name().to_string_lossy().starts_with('.') => {}
            true if path.join("CACHEDIR.TAG").exists() => {}
            true => files.extend(files_under(&path)?),
            false => files.push(path),
        }
    }
    files.sort();
    Ok(files)
}

fn read(file: &Path) -> Result<String, String> {
    let bytes = henka_text::read_file(file, MAX_FILE).map_err(|error| error.to_string())?;
    Ok(henka_text::decode(&bytes).replace("\r\n", "\n"))
}

/// A snapshot's header and its game.
fn split_header(text: &str) -> (&str, &str) {
    let end = text.strip_prefix("---\n").and_then(|_| text.find("\n---\n"));
    text.split_at(end.map_or(0, |end| end + "\n---\n".len()))
}

struct Run<'a> {
    library: &'a Arc<dyn Library>,
    accept: bool,
    /// The snapshots that have been run.
    seen: BTreeSet<PathBuf>,
    tested: Tested,
}

impl Run<'_> {
    fn fail(&mut self, file: &Path, line: usize, message: impl ToString) {
        self.tested.failures.push(Failure::new(file, line, message));
    }

    fn folder(&mut self, folder: &Path) {
        let files = match files_under(folder) {
            Ok(files) => files,
            Err(error) => return self.fail(folder, 0, format!("cannot read the folder: {error}")),
        };
        for file in files.iter().filter(|file| ending(file) == "scenario") {
            self.scenarios(file);
            let script = file.with_extension("rhai");
            if is_rule(&script) {
                self.snapshot(&snapshot_of(&script), &script);
            }
        }
        // Other programs keep snapshots too, but theirs do not begin with a game.
        let is_game =
            |file: &Path| read(file).is_ok_and(|it| split_header(&it).1.starts_with("new "));
        for file in files.iter().filter(|file| ending(file) == "snap" && is_game(file)) {
            self.snapshot(file, file);
        }
    }

    fn script(&mut self, script: &Path) {
        let scenarios = script.with_extension("scenario");
        if scenarios.exists() {
            self.scenarios(&scenarios);
        }
        if is_rule(script) {
            self.snapshot(&snapshot_of(script), script);
        }
    }

    fn scenarios(&mut self, file: &Path) {
        let outcomes = match read(file) {
            Ok(text) => run_scenarios(&text, file, self.library),
            Err(why) => return self.fail(file, 0, why),
        };
        if outcomes.is_empty() {
            self.fail(file, 0, "there is no scenario in this file");
        }
        self.tested.scenarios += outcomes.iter().flatten().count();
        self.tested.failures.extend(outcomes.into_iter().filter_map(Result::err));
    }

    /// Runs the snapshot in `file`, with names and paths as they are meant beside `script`.
    fn snapshot(&mut self, file: &Path, script: &Path) {
        if !self.seen.insert(std::path::absolute(file).unwrap_or_default()) {
            return;
        }
        let old = match file.exists().then(|| read(file)).transpose() {
            Ok(None) if !self.accept => return self.tested.without_snapshot.push(script.into()),
            Ok(old) => old.unwrap_or(HEADER.to_owned()),
            Err(why) => return self.fail(file, 0, why),
        };
        let (header, old) = split_header(&old);
        if file.exists() && !old.starts_with("new ") {
            return self.fail(file, 0, "this is not a snapshot of a game, which begins with `new`");
        }
        let name = script.file_name().unwrap_or_default().to_string_lossy();
        let is_plain = |it: &&str| it.chars().all(|it| matches!(it, 'a'..='z' | '0'..='9' | '-'));
        let variant = name.strip_suffix(".rhai").filter(is_plain).unwrap_or(&name);
        let new = match snapshot_text(&Beside::file(script, self.library), variant, Some(old)) {
            Ok(new) => new,
            Err(refusal) => return self.fail(file, 0, refusal),
        };
        match difference(old, &new) {
            None => self.tested.snapshots += 1,
            Some((line, why)) if !self.accept => {
                self.fail(file, header.lines().count() + line, why)
            }
            Some(_) => match std::fs::write(file, format!("{header}{new}")) {
                Ok(()) => self.tested.accepted.push(file.into()),
                Err(error) => self.fail(file, 0, format!("cannot write the snapshot: {error}")),
            },
        }
    }
}

/// The first line at which two snapshots differ, and their paragraphs there side by side.
fn difference(old: &str, new: &str) -> Option<(usize, String)> {
    let [old, new] =
        [old, new].map(|it| it.trim_end().lines().map(str::trim_end).collect::<Vec<_>>());
    let at = (0..old.len().max(new.len())).find(|at| old.get(*at) != new.get(*at))?;
    let start = old[..at].iter().rposition(|line| line.is_empty()).map_or(0, |blank| blank + 1);
    // A paragraph of actions is shown with the board that it leads to.
    let passage = |lines: &[&str]| {
        let mut paragraphs = lines[start..].split_inclusive(|line| line.is_empty());
        let first = paragraphs.next().unwrap_or_default();
        let is_actions = first.first().is_some_and(|line| !line.starts_with(' '));
        [first, paragraphs.next().filter(|_| is_actions).unwrap_or_default()].concat().join("\n")
    };
    let both = [("in the snapshot", &old), ("now", &new)];
    let both = picture::captioned(both.map(|(heading, lines)| (heading.into(), passage(lines))));
    let advice = "if it should, run `henka test --accept`";
    Some((at + 1, format!("the game goes differently now; {advice}\n\n{both}")))
}
