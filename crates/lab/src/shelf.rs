//! The scripts of one experiment, each read once so that an edit cannot change it half-way.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use henka_game::{Library, Refusal, Rule, Source, Value};

pub struct Shelf {
    library: Arc<dyn Library>,
    /// The folder of the experiment's file, from which its paths lead.
    folder: PathBuf,
    kept: Mutex<Vec<Source>>,
}

impl Shelf {
    /// A shelf that starts with these sources, and takes others from a library.
    pub fn new(library: Arc<dyn Library>, folder: &Path, sources: Vec<Source>) -> Arc<Self> {
        Arc::new(Self { library, folder: folder.to_owned(), kept: Mutex::new(sources) })
    }

    pub fn kept(&self) -> MutexGuard<'_, Vec<Source>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Library for Shelf {
    fn base(&self) -> &str {
        self.library.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let mut kept = self.kept();
        if let Some(source) = kept.iter().find(|it| it.format == format && it.name == name) {
            return Ok(source.clone());
        }
        let beside = Some(self.folder.join(name)).filter(|it| name.contains('.') && it.is_file());
        let path = beside.as_deref().map_or(name.into(), Path::to_string_lossy);
        let source = Source { name: name.to_owned(), ..self.library.find(format, &path)? };
        kept.push(source.clone());
        Ok(source)
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.library.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.library.parse(source)
    }
}
