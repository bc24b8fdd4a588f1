//! A variant with its tests, decks and pictures, as one ZIP file.
//!
//! This crate does no I/O. A path in an archive is only read for a format and a name, and every
//! path that comes out of here is made from those, so none can leave its folder.

mod archive;
mod item;

use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_check::{Watched, problems, run_kept_scenarios};
use henka_game::{Library, Source, overlaid};
pub use item::{Item, MAX_NAME, is_name};

/// The most bytes of a bundle, packed or unpacked.
pub const MAX_BYTES: usize = 16 << 20;
/// The most files in one.
pub const MAX_FILES: usize = 200;

/// Why a bundle cannot be made or read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum BundleError {
    /// It is no ZIP file, or a damaged one.
    #[error("this is not a bundle, or it is damaged ({0})")]
    Damaged(String),
    /// It is over [`MAX_BYTES`] or [`MAX_FILES`].
    #[error("a bundle can hold {MAX_FILES} files, and {MAX_BYTES} bytes in all")]
    TooLarge,
    /// It has nothing that Henka reads.
    #[error("there is no script, deck or programme in this file")]
    Empty,
    /// One of its files is wrong.
    #[error("{}: {}", henka_text::clipped(.0), .1)]
    File(String, String),
}

/// Some files that belong together.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bundle {
    /// The scripts and other files, each with its tests.
    pub items: Vec<Item>,
    /// The paths of whatever else the archive held.
    pub ignored: Vec<String>,
}

impl Bundle {
    /// Some items, with every file that they or their tests use and that is not built in.
    pub fn gather(library: &Arc<dyn Library>, items: Vec<Item>) -> Result<Self, BundleError> {
        let (mut bundle, watched) =
            (Self { items, ignored: Vec::new() }, Watched::new(library.clone()));
        let library = bundle.library(&(watched.clone() as Arc<dyn Library>));
        // Judging and testing them is what asks for all that they use.
        for Item { source, tests } in &bundle.items {
            problems(&library, source);
            run_kept_scenarios(tests, &library);
        }
        let used = watched.found().into_iter().filter(|source| !Catalogue::is_built_in(source));
        bundle.items.extend(used.map(|source| Item { source, tests: String::new() }));
        match bundle.items.iter().find(|item| !is_name(&item.source.name)) {
            Some(item) => Err(BundleError::File(item.source.name.clone(), item::NAMING.to_owned())),
            None => Ok(bundle),
        }
    }

    /// A library in which its items come before any others of their names.
    pub fn library(&self, rest: &Arc<dyn Library>) -> Arc<dyn Library> {
        overlaid(rest, self.items.iter().flat_map(Item::sources).collect::<Vec<Source>>())
    }
}
