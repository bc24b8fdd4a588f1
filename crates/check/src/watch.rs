//! Noticing that a script or an input file has been saved.

use std::sync::{Arc, Mutex, PoisonError};

use henka_game::{Library, Refusal, Rule, Source, Value};

type Found = Result<Source, Refusal>;

/// A library that remembers what it was asked for. It looks again by the same names, so a file is
/// followed wherever the library keeps it, and however an editor replaces it.
pub struct Watched {
    library: Arc<dyn Library>,
    asked: Mutex<Vec<(String, String, Found)>>,
}

impl Watched {
    /// Watches all that will be asked of a library.
    pub fn new(library: Arc<dyn Library>) -> Arc<Self> {
        Arc::new(Self { library, asked: Mutex::default() })
    }

    /// All that has been found.
    pub fn found(&self) -> Vec<Source> {
        let asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        asked.iter().filter_map(|(.., found)| found.clone().ok()).collect()
    }

    /// Whether anything that was asked for has changed, come or gone.
    pub fn has_changed(&self) -> bool {
        let asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        asked.iter().any(|(format, name, found)| self.library.find(format, name) != *found)
    }
}

impl Library for Watched {
    fn base(&self) -> &str {
        self.library.base()
    }

    /// Gives the same answer each time, so that one run sees one version of every file.
    fn find(&self, format: &str, name: &str) -> Found {
        let mut asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((.., found)) = asked.iter().find(|it| it.0 == format && it.1 == name) {
            return found.clone();
        }
        let found = self.library.find(format, name);
        asked.push((format.to_owned(), name.to_owned(), found.clone()));
        found
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.library.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.library.parse(source)
    }

    fn admit(&self, source: &Source) -> Result<(), Refusal> {
        self.library.admit(source)
    }
}
