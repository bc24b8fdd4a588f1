//! The ZIP file.

use std::collections::BTreeMap;
use std::io::{Cursor, Read, Write};

use henka_catalogue::{decode, most_bytes};
use henka_game::Source;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use crate::item::{NAMING, TESTS, format_of};
use crate::{Bundle, BundleError, Item, MAX_BYTES, MAX_FILES, is_name};

fn damaged(why: impl ToString) -> BundleError {
    BundleError::Damaged(why.to_string())
}

/// Each file's contents by its path, without what systems hide in an archive. The sizes that an
/// archive claims are not believed.
fn unpacked(bytes: &[u8]) -> Result<BTreeMap<String, Vec<u8>>, BundleError> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(damaged)?;
    if archive.len() > MAX_FILES {
        return Err(BundleError::TooLarge);
    }
    let (mut files, mut room) = (BTreeMap::new(), MAX_BYTES);
    for index in 0..archive.len() {
        let entry = archive.by_index(index).map_err(damaged)?;
        let path = henka_text::one_line(&entry.name().replace('\\', "/")).to_lowercase();
        let climbs =
            path.starts_with('/') || path.contains(':') || path.split('/').any(|it| it == "..");
        if climbs || entry.is_symlink() {
            return Err(BundleError::File(path, "this leads out of the bundle".to_owned()));
        }
        let is_hidden = |part: &str| part != "." && part.starts_with('.') || part == "__macosx";
        if entry.is_file() && !path.split('/').any(is_hidden) {
            let mut contents = Vec::new();
            entry.take(room as u64 + 1).read_to_end(&mut contents).map_err(damaged)?;
            room = room.checked_sub(contents.len()).ok_or(BundleError::TooLarge)?;
            files.insert(path, contents);
        }
    }
    Ok(files)
}

impl Bundle {
    /// Reads a bundle. It may have been packed again by hand, within a folder of its own.
    pub fn from_zip(bytes: &[u8]) -> Result<Self, BundleError> {
        let (files, mut items, mut ignored) = (unpacked(bytes)?, Vec::<Item>::new(), Vec::new());
        for (path, contents) in &files {
            let (stem, ending) = path.rsplit_once('.').unwrap_or((path, ""));
            let mut parts = stem.rsplit('/');
            let (name, folder) =
                (parts.next().unwrap_or_default(), parts.next().unwrap_or_default());
            let Some(format) = format_of(folder, ending) else {
                ignored.extend((ending != TESTS).then(|| path.clone()));
                continue;
            };
            let wrong = |why: &str| BundleError::File(path.clone(), why.to_owned());
            let most = most_bytes(format).unwrap_or_default();
            if !is_name(name) {
                return Err(wrong(NAMING));
            } else if contents.len() > most {
                return Err(wrong(&format!("it can have at most {most} bytes")));
            } else if items.iter().any(|it| it.source.format == format && it.source.name == name) {
                return Err(wrong("another file of the bundle has that name"));
            }
            let text = decode(format, contents).map_err(|why| wrong(&why))?.into();
            let tests = files.get(&format!("{stem}.{TESTS}")).map(|it| henka_text::decode(it));
            let source = Source { format: format.to_owned(), name: name.to_owned(), text };
            items.push(Item { source, tests: tests.unwrap_or_default() });
        }
        if items.is_empty() { Err(BundleError::Empty) } else { Ok(Self { items, ignored }) }
    }

    /// The bundle as a file, unless that would be too large to be read again.
    pub fn to_zip(&self) -> Result<Vec<u8>, BundleError> {
        let files: Vec<_> = self.items.iter().flat_map(Item::files).collect();
        let unpacked: usize = files.iter().map(|(_, contents)| contents.len()).sum();
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, contents) in &files {
            zip.start_file(path, SimpleFileOptions::default()).map_err(damaged)?;
            zip.write_all(contents).map_err(damaged)?;
        }
        let packed = zip.finish().map_err(damaged)?.into_inner();
        let fits = files.len() <= MAX_FILES && unpacked.max(packed.len()) <= MAX_BYTES;
        fits.then_some(packed).ok_or(BundleError::TooLarge)
    }
}
