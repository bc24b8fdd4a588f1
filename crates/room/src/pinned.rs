//! Scripts and files as they were when a call was made.

use henka_game::Source;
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
