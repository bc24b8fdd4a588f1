//! Finished pages, their paper and their formats.

use std::collections::BTreeSet;
use std::path::Path;
use std::str::FromStr;

use crate::canvas::{Canvas, Lettering, Paint, WHITE};
use crate::column::Block;
use crate::font::Font;
use crate::path::{self, ORIGIN, Rect, Xy, xy};
use crate::{MAX_PAGES, PictureError, render};

/// A kind of picture file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Format {
    Svg,
    Png,
    Pdf,
}

impl Format {
    /// The format that a file's ending asks for, in either letter case.
    pub fn of_file(file: impl AsRef<Path>) -> Result<Self, PictureError> {
        let file = file.as_ref();
        match file.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("svg") => Ok(Self::Svg),
            Some("png") => Ok(Self::Png),
            Some("pdf") => Ok(Self::Pdf),
            _ => {
                let name = file.file_name().unwrap_or(file.as_os_str()).to_string_lossy();
                Err(PictureError::UnknownFormat(henka_text::clipped(&name)))
            }
        }
    }
}

/// A size of paper.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Paper {
    /// 210 by 297 mm.
    #[default]
    A4,
    /// 8.5 by 11 inches.
    Letter,
}

impl Paper {
    /// Upright, in millimetres.
    pub(crate) fn size(self) -> Xy {
        match self {
            Self::A4 => xy(210.0, 297.0),
            Self::Letter => xy(215.9, 279.4),
        }
    }
}

impl FromStr for Paper {
    type Err = PictureError;

    fn from_str(name: &str) -> Result<Self, PictureError> {
        match name.to_lowercase().as_str() {
            "a4" => Ok(Self::A4),
            "letter" => Ok(Self::Letter),
            _ => Err(PictureError::UnknownPaper(henka_text::unknown(
                "paper",
                name,
                ["a4", "letter"],
            ))),
        }
    }
}

/// A picture of one or more pages, ready to be written in any [`Format`].
#[derive(Debug, Clone)]
pub struct Document {
    pub(crate) title: String,
    pub(crate) pages: Vec<Page>,
    /// A drawing too large for the paper, of which each page shows a part.
    pub(crate) sheet: Option<Block>,
    /// Whether a PDF has its letters as outlines, and no fonts.
    pub(crate) has_outlines: bool,
}

#[derive(Debug, Clone)]
pub(crate) struct Page {
    pub drawing: Block,
    pub window: Option<Window>,
}

/// A part of a page through which the sheet shows.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Window {
    pub frame: Rect,
    /// Where the sheet's top left corner lies, from the page's.
    pub sheet_at: Xy,
}

impl Document {
    pub(crate) fn new(title: &str, pages: impl IntoIterator<Item = Block>) -> Self {
        let pages = pages.into_iter().map(|drawing| Page { drawing, window: None }).collect();
        Self { title: title.to_owned(), pages, sheet: None, has_outlines: false }
    }

    /// The same as a figure for a paper. Its PDF needs no fonts, and is the same file every time,
    /// which it would not be with them: the converter writes fonts in the order of a hash table.
    pub(crate) fn for_a_paper(self) -> Self {
        Self { has_outlines: true, ..self }
    }

    /// How many pages it has as a PDF.
    pub fn pages(&self) -> usize {
        self.pages.len()
    }

    /// The letters that no font on this machine has. A PNG or a PDF shows a box for each.
    pub fn missing_letters(&self) -> BTreeSet<char> {
        let drawings = self.pages.iter().map(|page| &page.drawing).chain(&self.sheet);
        let runs = drawings.flat_map(|drawing| drawing.canvas.runs());
        let lacking = runs.filter(|run| run.font == Font::Lacking);
        lacking.flat_map(|run| run.text.chars()).filter(|letter| *letter != ' ').collect()
    }

    /// The contents of a file of this format.
    pub fn to(&self, format: Format) -> Result<Vec<u8>, PictureError> {
        match format {
            Format::Svg => self.to_svg().map(String::into_bytes),
            Format::Png => self.to_png(),
            Format::Pdf => self.to_pdf(),
        }
    }

    /// SVG that needs no font, but for letters that the embedded font lacks.
    pub fn to_svg(&self) -> Result<String, PictureError> {
        let drawing = self.whole()?;
        let mut paper = Canvas::default();
        paper.draw(path::Path::rect(Rect::new(ORIGIN, drawing.size)), Paint::fill(WHITE));
        paper.embed(&drawing.canvas.backdrops);
        paper.place(drawing.canvas.clone(), ORIGIN, 1.0);
        Ok(paper.to_svg(drawing.size, &self.title, Lettering::Outlines))
    }

    /// A PNG of at most [`MAX_PIXELS`](crate::MAX_PIXELS), which states its size on paper.
    pub fn to_png(&self) -> Result<Vec<u8>, PictureError> {
        render::png(self.whole()?)
    }

    /// A PDF, with its fonts in it.
    pub fn to_pdf(&self) -> Result<Vec<u8>, PictureError> {
        if self.pages.len() > MAX_PAGES {
            Err(PictureError::TooManyPages)
        } else {
            render::pdf(self)
        }
    }

    fn whole(&self) -> Result<&Block, PictureError> {
        match (&self.sheet, self.pages.as_slice()) {
            (Some(sheet), _) => Ok(sheet),
            (None, [only]) => Ok(&only.drawing),
            (None, pages) => Err(PictureError::SeveralPages(pages.len())),
        }
    }
}
