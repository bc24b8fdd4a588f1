//! Finds rules and input files by name or path. The catalogue is embedded, so an installed binary
//! needs no checkout. This is the only place where a game's name for something becomes a file.

mod built_in;
mod deck;
mod formats;
mod history;

use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

pub use deck::{Card, DeckError, read_deck};
use henka_game::{About, Library, Refusal, Rule, Source, Value};
use henka_script::Script;
use henka_text::unknown;
pub use history::referee_lines;
use include_dir::{Dir, File, include_dir};

static VARIANTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../variants");
static SCRIPTS: Dir = include_dir!("$CARGO_MANIFEST_DIR/../../scripts");

/// The rule that lies under every variant.
const BASE: &str = "go";
/// How many compiled scripts are kept for the next game.
const COMPILED_KEPT: usize = 256;

/// A rule of the catalogue.
#[derive(Debug, Clone)]
pub struct Listing {
    /// Its name and manual page.
    pub about: About,
    /// The folder that it is filed under.
    pub family: String,
}

/// The built-in rules, and any file on this machine.
#[derive(Default)]
pub struct Catalogue {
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
    /// The catalogue, ready to be shared between games.
    pub fn new() -> Arc<Self> {
        Arc::default()
    }

    /// Every rule, family by family.
    pub fn list(&self) -> Vec<Listing> {
        let listing = |file: &File| Listing {
            about: henka_script::about(stem(file.path()), &henka_text::decode(file.contents())),
            family: file.path().parent().map_or("", stem).to_owned(),
        };
        let mut all: Vec<Listing> = embedded(Source::RULE).into_iter().map(listing).collect();
        all.sort_by(|a, b| (&a.family, &a.about.name).cmp(&(&b.family, &b.about.name)));
        all
    }
}

impl Library for Catalogue {
    fn base(&self) -> &str {
        BASE
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let files = embedded(format);
        let names = || files.iter().map(|file| stem(file.path()));
        let text = match names().position(|known| known.eq_ignore_ascii_case(name)) {
            Some(index) => henka_text::decode(files[index].contents()),
            None if format == Source::RULE && !Source::is_path(name) => {
                let mut message = unknown("variant", name, names());
                if !message.ends_with('?') {
                    message += "; `henka list` names them, and a script's path ends in `.rhai`";
                }
                return Err(Refusal::bad_input(message));
            }
            None if !files.is_empty()
                && !name.contains(['.', '/', '\\'])
                && !Path::new(name).exists() =>
            {
                return Err(Refusal::bad_input(unknown(format, name, names())));
            }
            None => formats::read(format, name)?,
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
