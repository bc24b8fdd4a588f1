//! One file of a bundle, and where it lies.

use henka_catalogue::{DECK, FORMATS, endings};
use henka_game::Source;
use henka_scene::{Image, ImageKind};

/// The most letters in a name.
pub const MAX_NAME: usize = 40;
pub(crate) const NAMING: &str = "a file that is shared goes by a name of up to 40 letters, digits \
    and hyphens, and is used by that name, without a folder or an ending";
pub(crate) const TESTS: &str = "scenario";

/// Whether a word can name a file in every club and on every system. Such a name is never a path.
pub fn is_name(word: &str) -> bool {
    let fits = |letter: char| letter.is_alphanumeric() || "-_".contains(letter);
    (1..=MAX_NAME).contains(&word.chars().count()) && word.chars().all(fits)
}

/// A script or an input file, with its tests.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Item {
    /// The file.
    pub source: Source,
    /// Its scenarios, or nothing.
    pub tests: String,
}

impl Item {
    /// The source under its name, and under that of its file, by which its tests may know it.
    pub fn sources(&self) -> [Source; 2] {
        let name = format!("{}.{}", self.source.name, self.ending());
        [self.source.clone(), Source { name, ..self.source.clone() }]
    }

    fn picture(&self) -> Option<Image> {
        (self.source.format == Source::PICTURE).then(|| Image::from_text(&self.source.text).ok())?
    }

    fn ending(&self) -> &'static str {
        match self.picture() {
            Some(picture) if picture.kind() == ImageKind::Jpeg => "jpg",
            _ => endings(&self.source.format).first().unwrap_or(&"txt"),
        }
    }

    /// The path and the contents of its file, and then of its tests if it has any. The paths are
    /// the same in a bundle and in a club's folder: a rule lies at the top, and a file of another
    /// format in a folder that is named after that.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        let Source { format, name, text } = &self.source;
        let stem = if format == Source::RULE { name.clone() } else { format!("{format}s/{name}") };
        let contents = self.picture().map_or(text.as_bytes().to_vec(), |it| it.bytes().to_vec());
        let tests = (format!("{stem}.{TESTS}"), self.tests.clone().into_bytes());
        let tests = (!self.tests.trim().is_empty()).then_some(tests);
        [(format!("{stem}.{}", self.ending()), contents)].into_iter().chain(tests).collect()
    }
}

/// The format of a file with this ending, in a folder of this name.
pub(crate) fn format_of(folder: &str, ending: &str) -> Option<&'static str> {
    let mut fitting = FORMATS.into_iter().filter(|format| endings(format).contains(&ending));
    let filed = fitting.clone().find(|format| folder.strip_suffix('s') == Some(format));
    // A text file that lies elsewhere is somebody's notes.
    filed.or(fitting.find(|format| *format != DECK))
}
