//! The embedded files alone, for a library that must open no path.

use crate::{Catalogue, embedded, stem};

impl Catalogue {
    /// The name and contents of each embedded file of a format.
    pub fn built_in(format: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> + use<> {
        embedded(format).into_iter().map(|file| (stem(file.path()), file.contents()))
    }
}
