//! Finds rules and input files by name or path. The catalogue is embedded, so an installed binary
//! needs no checkout. This is the only place where a game's name for something becomes a file.

mod built_in;
mod deck;
mod formats;
mod history;
mod own;
mod places;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

pub use deck::{Card, DeckError, read_deck};
pub use formats::{
    DECK, FORMATS, PROGRAMME, decode, endings, format_of, from_record, most_bytes, to_record,
};
use henka_game::{About, Library, Refusal, Rule, Source, Value};
use henka_script::Script;
use henka_text::unknown;
pub use history::{marked_rule, referee_lines};
use include_dir::{Dir, File, include_dir};
pub use own::OwnFile;
pub use places::data_folder;

static VARIANTS: Dir = include_dir!("$HENKA_EMBEDDED/variants");
static SCRIPTS: Dir = include_dir!("$HENKA_EMBEDDED/scripts");

/// The rule that lies under every variant.
const BASE: &str = "go";
/// How many compiled scripts are kept for the next game.
const COMPILED_KEPT: usize = 256;
/// The family of the files in the club's folder.
const OWN_FAMILY: &str = "club";

/// A rule, a deck or a programme of the catalogue.
#[derive(Debug, Clone)]
pub struct Listing {
    /// Its name and manual page.
    pub about: About,
    /// The folder that it is filed under.
    pub family: String,
    /// Its file, if it is one of the club's own.
    pub path: Option<PathBuf>,
}

/// The built-in rules, the club's own, and any file on this machine.
#[derive(Default)]
pub struct Catalogue {
    folder: Option<PathBuf>,
    compiled: Mutex<Vec<(Source, Arc<Script>)>>,
}

fn stem(path: &Path) -> &str {
    path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
}

/// The embedded files of a format: scripts from variants/, and others from scripts/FORMATs/.
fn embedded(format: &str) -> Vec<&'static File<'static>> {
    if format != Source::RULE {
        return SCRIPTS.get_dir(format!("{format}s")).into_iter().flat_map(Dir::files).collect();
    }
    let files = VARIANTS.files().chain(VARIANTS.dirs().flat_map(Dir::files));
    files.filter(|file| file.path().extension().is_some_and(|it| it == "rhai")).collect()
}

impl Catalogue {
    /// The catalogue without a club's folder, ready to be shared between games.
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    /// Every rule, family by family, with the club's own last.
    pub fn list(&self) -> Vec<Listing> {
        self.list_of(Source::RULE)
    }

    /// The same for the files of any format.
    pub fn list_of(&self, format: &str) -> Vec<Listing> {
        let own = self.own_files(format);
        let is_hidden = |file: &&File| own.iter().any(|own| own.name == stem(file.path()));
        let listing = |file: &File| Listing {
            about: formats::about(format, stem(file.path()), &henka_text::decode(file.contents())),
            family: file.path().parent().map_or("", stem).to_owned(),
            path: None,
        };
        let built_in = embedded(format).into_iter().filter(|file| !is_hidden(file));
        let mut all: Vec<Listing> = built_in.map(listing).collect();
        all.sort_by(|a, b| (&a.family, &a.about.name).cmp(&(&b.family, &b.about.name)));
        all.extend(own.into_iter().map(|file| {
            let text = file.read().map(|source| source.text).unwrap_or_default();
            let about = formats::about(format, &file.name, &text);
            Listing { about, family: OWN_FAMILY.to_owned(), path: Some(file.path) }
        }));
        all
    }

    /// The rule, deck or programme of this name or path, in that order.
    pub fn find_any(&self, name: &str) -> Result<Source, Refusal> {
        let has = |format: &&str| {
            Self::built_in(format).any(|(known, _)| known.eq_ignore_ascii_case(name))
                || self.own_file(format, name).is_some()
        };
        let formats = [Source::RULE, DECK, PROGRAMME];
        let mut files = formats.into_iter().filter_map(|format| self.path_for(format, name).ok());
        let format = formats.into_iter().find(has).or_else(|| files.find_map(|it| format_of(&it)));
        self.find(format.filter(|it| formats.contains(it)).unwrap_or(Source::RULE), name)
    }

    /// The text of the scenarios that lie beside a source.
    pub fn scenarios_of(&self, Source { format, name, .. }: &Source) -> Option<String> {
        let built_in = embedded(format).into_iter().find(|file| stem(file.path()) == name);
        let path = match (self.own_file(format, name), built_in) {
            (Some(own), _) => own.path,
            (_, Some(file)) => {
                let file = VARIANTS.get_file(file.path().with_extension("scenario"))?;
                return Some(henka_text::decode(file.contents()));
            }
            _ => self.path_for(format, name).ok()?,
        };
        formats::read(format, &path.with_extension("scenario").to_string_lossy()).ok()
    }

    /// The file that is meant by a name which is not listed. A script in the current folder answers
    /// to its bare name, and a path that leads nowhere is tried in the club's folder.
    fn path_for(&self, format: &str, name: &str) -> Result<PathBuf, Refusal> {
        let is_rule = format == Source::RULE;
        let is_bare =
            if is_rule { !Source::is_path(name) } else { !name.contains(['.', '/', '\\']) };
        let endings = formats::endings(format).iter().filter(|_| is_bare);
        let whole = (!is_rule || !is_bare).then(|| PathBuf::from(name));
        let in_folder = whole.as_ref().zip(self.folder()).map(|(path, folder)| folder.join(path));
        let guesses = endings.map(|ending| PathBuf::from(format!("{name}.{ending}")));
        if let Some(path) = whole.into_iter().chain(in_folder).chain(guesses).find(|it| it.exists())
        {
            return Ok(path);
        }
        let notepads = [format!("{name}.txt"), format!("{name}.rhai.txt")];
        if let Some(saved) =
            notepads.iter().find(|it| it.contains(".rhai") && Path::new(it).exists())
        {
            let message = format!("an editor has saved it as {saved}; take off the `.txt`");
            return Err(Refusal::bad_input(message));
        }
        let names = Vec::from_iter(self.list_of(format).into_iter().map(|it| it.about.name));
        if !is_bare || names.is_empty() {
            return Ok(name.into());
        }
        let mut message = unknown(if is_rule { "variant" } else { format }, name, names);
        if is_rule && !message.ends_with('?') {
            message += "; `henka list` names them, and a script's path ends in `.rhai`";
        }
        Err(Refusal::bad_input(message))
    }
}

impl Library for Catalogue {
    fn base(&self) -> &str {
        BASE
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let is_named = |file: &&File| stem(file.path()).eq_ignore_ascii_case(name);
        let text = match (self.own_file(format, name), embedded(format).into_iter().find(is_named))
        {
            (Some(own), _) => formats::read(format, &own.path.to_string_lossy())?,
            (_, Some(file)) => henka_text::decode(file.contents()),
            _ => formats::read(format, &self.path_for(format, name)?.to_string_lossy())?,
        };
        Ok(Source { format: format.to_owned(), name: name.to_owned(), text: text.into() })
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        let mut compiled = self.compiled.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, script)) = compiled.iter().find(|(known, _)| known == source) {
            return Ok(script.clone());
        }
        let script = Arc::new(Script::compile(source)?);
        if compiled.len() == COMPILED_KEPT {
            compiled.remove(0);
        }
        compiled.push((source.clone(), script.clone()));
        Ok(script)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        formats::parse(source).map_err(|why| Refusal::bad_input(format!("{}: {why}", source.name)))
    }
}
