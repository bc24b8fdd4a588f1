//! The embedded files alone, for a library that must open no path.

use henka_game::Source;

use crate::{Catalogue, embedded, stem};

impl Catalogue {
    /// The name and contents of each embedded file of a format.
    pub fn built_in(format: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> + use<> {
        embedded(format).into_iter().map(|file| (stem(file.path()), file.contents()))
    }

    /// Whether a source is an embedded file, unchanged.
    pub fn is_built_in(source: &Source) -> bool {
        Self::built_in(&source.format).any(|(name, bytes)| {
            name.eq_ignore_ascii_case(&source.name) && bytes == source.text.as_bytes()
        })
    }
}
