//! The server's library: the club's folder, what the organiser has stored, and what is built in, in
//! that order. A name is only ever compared with theirs, and never opened as a path.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Arc, Mutex};

use henka_catalogue::Catalogue;
use henka_check::Gate;
use henka_game::{Library, Refusal, Rule, Source, Value, overlaid};
use henka_storage::{Store, StoredFile};
use henka_text::{clipped, unknown};

use crate::error::{Fault, Result};
use crate::limits;
use crate::threads::locked;

type Stored = BTreeMap<(String, String), Source>;

#[derive(Clone)]
pub struct Shelf {
    /// Its `find` opens any path, and is never called.
    catalogue: Arc<Catalogue>,
    stored: Arc<Mutex<Stored>>,
    gate: Gate,
}

scoped_tls_hkt::scoped_thread_local!(static PINNED: [Source]);

/// Does something while these sources come before any others of their names, on every shelf. A game
/// keeps one library for life, so this is how it gets a call's own version of a script.
pub fn with_pinned<T>(sources: &[Source], work: impl FnOnce() -> T) -> T {
    PINNED.set(sources, work)
}

fn key(source: &Source) -> (String, String) {
    (source.format.clone(), source.name.clone())
}

/// Text from the organiser as a source, under a name that is no path and hides nothing built in.
pub fn source(format: &str, name: &str, text: &str) -> Result<Source> {
    let (name, is_rule) = (name.trim().to_lowercase(), format == Source::RULE);
    if !henka_bundle::is_name(&name) {
        let (most, name) = (henka_bundle::MAX_NAME, clipped(&name));
        let message = format!("a name is 1 to {most} letters, digits and hyphens, not `{name}`");
        return Err(Fault::bad_input(message));
    }
    if Catalogue::built_in(format).any(|(known, _)| known == name) {
        return Err(Fault::bad_input(format!("`{name}` is built in; choose another name")));
    }
    let limit = if is_rule { limits::SCRIPT } else { limits::FILE };
    if text.len() > limit {
        return Err(Fault::too_large(format!("`{name}` can have at most {limit} bytes")));
    }
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
    Ok(Source { format: format.to_owned(), name, text: text.into() })
}

impl Shelf {
    pub fn open(store: &Store, catalogue: Arc<Catalogue>) -> Result<Self> {
        let source = |StoredFile { format, name, text }| Source { format, name, text };
        let stored =
            store.files()?.into_iter().map(source).map(|source| (key(&source), source)).collect();
        Ok(Self { catalogue, stored: Arc::new(Mutex::new(stored)), gate: Gate::default() })
    }

    /// The library for one game, in which a decree must pass the gate. A `draft` is a script that
    /// is being tried, and comes before any other of its name.
    pub fn library(&self, draft: Option<Source>) -> Arc<dyn Library> {
        overlaid(&self.gate.before(Arc::new(self.clone())), draft.into_iter().collect())
    }

    /// Refuses to start anything with files that do not pass the gate. One in the club's folder, or
    /// one that an earlier release stored, may not.
    pub fn admit_all(&self, sources: &[Source]) -> Result<()> {
        Ok(self.gate.admit_all(&self.library(None), sources)?)
    }

    /// Refuses to store a file that one in the club's folder would hide.
    pub fn check_is_not_in_folder(&self, source: &Source) -> Result<()> {
        let Some(file) = self.catalogue.own_file(&source.format, &source.name) else {
            return Ok(());
        };
        let path = file.path.display();
        Err(Fault::bad_input(format!(
            "the club has {path}; edit that file, or choose another name"
        )))
    }

    pub fn catalogue(&self) -> &Catalogue {
        &self.catalogue
    }

    /// What the organiser has stored of a format.
    pub fn stored(&self, format: &str) -> Vec<Source> {
        locked(&self.stored).values().filter(|source| source.format == format).cloned().collect()
    }

    /// Every name that `find` knows for a format.
    pub fn names(&self, format: &str) -> BTreeSet<String> {
        let built_in = Catalogue::built_in(format).map(|(name, _)| name.to_owned());
        let in_folder = self.catalogue.own_files(format).into_iter().map(|file| file.name);
        built_in.chain(in_folder).chain(self.stored(format).into_iter().map(|it| it.name)).collect()
    }

    pub fn put(&self, store: &Store, source: Source, replace: bool) -> Result<()> {
        self.check_is_not_in_folder(&source)?;
        let mut stored = locked(&self.stored);
        match stored.get(&key(&source)) {
            Some(known) if !replace && *known != source => {
                let message = format!("the club has another `{}` already", source.name);
                return Err(Fault::declined("exists", message));
            }
            None if stored.len() >= limits::FILES => {
                let message = format!("the club can keep {} scripts and files", limits::FILES);
                return Err(Fault::too_many(message));
            }
            _ => {}
        }
        let Source { format, name, text } = source.clone();
        store.save_file(StoredFile { format, name, text })?;
        stored.insert(key(&source), source);
        Ok(())
    }

    pub fn remove(&self, store: &Store, format: &str, name: &str) -> Result<()> {
        let mut stored = locked(&self.stored);
        store.delete_file(format, name)?;
        let removed = stored.remove(&(format.to_owned(), name.to_owned())).map(drop);
        removed.ok_or_else(|| Fault::not_found(format!("the club has no `{}`", clipped(name))))
    }

    fn text(&self, wanted: &(String, String)) -> Result<Option<Arc<str>>, Refusal> {
        let (format, name) = wanted;
        let among =
            |all: &[Source]| all.iter().find(|it| key(it) == *wanted).map(|it| it.text.clone());
        if let Some(text) = PINNED.is_set().then(|| PINNED.with(among)).flatten() {
            return Ok(Some(text));
        }
        if let Some(file) = self.catalogue.own_file(format, name) {
            return Ok(Some(file.read()?.text));
        }
        let stored = locked(&self.stored).get(wanted).map(|source| source.text.clone());
        Ok(stored.or_else(|| {
            let (_, bytes) = Catalogue::built_in(format).find(|(known, _)| known == name)?;
            Some(henka_text::decode(bytes).into())
        }))
    }
}

impl Library for Shelf {
    fn base(&self) -> &str {
        self.catalogue.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let wanted = (format.to_owned(), name.to_lowercase());
        match self.text(&wanted)? {
            Some(text) => Ok(Source { format: wanted.0, name: name.to_owned(), text }),
            None if name.contains(['.', '/', '\\']) => Err(Refusal::bad_input(format!(
                "the server opens no paths, so it has no `{}`; add the file to the club, and \
                 give its name",
                clipped(name)
            ))),
            None => {
                let what = if format == Source::RULE { "variant" } else { format };
                Err(Refusal::bad_input(unknown(what, name, self.names(format))))
            }
        }
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.catalogue.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.catalogue.parse(source)
    }
}
