//! Scripts and files as they were when a call was made.

use std::sync::Arc;

use henka_game::{Library, Refusal, Rule, Source, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pinned {
    format: String,
    name: String,
    text: String,
}

impl From<&Source> for Pinned {
    fn from(Source { format, name, text }: &Source) -> Self {
        Self { format: format.clone(), name: name.clone(), text: text.to_string() }
    }
}

impl From<&Pinned> for Source {
    fn from(Pinned { format, name, text }: &Pinned) -> Self {
        Self { format: format.clone(), name: name.clone(), text: text.as_str().into() }
    }
}

/// A library in which some sources come before any others of their names.
pub(crate) fn overlaid(library: &Arc<dyn Library>, first: Vec<Source>) -> Arc<dyn Library> {
    Arc::new(Overlay { first, rest: library.clone() })
}

struct Overlay {
    first: Vec<Source>,
    rest: Arc<dyn Library>,
}

impl Library for Overlay {
    fn base(&self) -> &str {
        self.rest.base()
    }

    fn find(&self, format: &str, name: &str) -> Result<Source, Refusal> {
        let found = self.first.iter().find(|it| it.format == format && it.name == name);
        found.cloned().map_or_else(|| self.rest.find(format, name), Ok)
    }

    fn compile(&self, source: &Source) -> Result<Arc<dyn Rule>, Refusal> {
        self.rest.compile(source)
    }

    fn parse(&self, source: &Source) -> Result<Value, Refusal> {
        self.rest.parse(source)
    }
}
