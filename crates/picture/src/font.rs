//! The embedded font, the system's fonts for letters that it lacks, and the measuring of text.
//!
//! Nothing is read until the first text is measured, and the system's fonts not until some letter
//! needs them.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::usvg::fontdb::{Database, FaceInfo, ID, Source, Stretch, Style};
use rustybuzz::ttf_parser::{self, GlyphId, OutlineBuilder};
use rustybuzz::{Direction, Face, ShapePlan, UnicodeBuffer, script};

use crate::path::{Path, Xy, xy};

pub const FAMILY: &str = "Inter";
/// The height of its capitals and digits, in ems.
pub const CAP_HEIGHT: f32 = 0.727;

const FILES: [&[u8]; 2] =
    [include_bytes!("../fonts/Inter-Regular.otf"), include_bytes!("../fonts/Inter-SemiBold.otf")];

static EMBEDDED: LazyLock<[(Face, ShapePlan); 2]> = LazyLock::new(|| {
    FILES.map(|file| {
        let face = Face::from_slice(file, 0).expect("the embedded font is well formed");
        let plan = ShapePlan::new(&face, Direction::LeftToRight, Some(script::LATIN), None, &[]);
        (face, plan)
    })
});

static OWN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    for file in FILES {
        fonts.load_font_source(Source::Binary(Arc::new(file)));
    }
    Arc::new(fonts)
});

static ALL: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&OWN);
    fonts.load_system_fonts();
    Arc::new(fonts)
});

/// The fonts to render with.
pub fn database(with_system: bool) -> Arc<Database> {
    Arc::clone(if with_system { &ALL } else { &OWN })
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Weight {
    Regular,
    Bold,
}

/// Which font sets a letter.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Font {
    Embedded,
    System(ID),
    /// None here, though the machine that shows an SVG may have one.
    Lacking,
}

impl Font {
    fn of(letter: char) -> Self {
        static FOUND: Mutex<BTreeMap<char, Font>> = Mutex::new(BTreeMap::new());
        if EMBEDDED[0].0.glyph_index(letter).is_some() {
            return Self::Embedded;
        }
        let mut found = FOUND.lock().unwrap_or_else(PoisonError::into_inner);
        *found.entry(letter).or_insert_with(|| Self::search(letter))
    }

    /// The system's font that has the letter and looks most like the embedded one.
    fn search(letter: char) -> Self {
        static RANKED: LazyLock<Vec<&FaceInfo>> = LazyLock::new(|| {
            let mut faces: Vec<&FaceInfo> = ALL.faces().collect();
            // A last-resort font claims every letter, and draws a box for each.
            faces.retain(|face| !face.post_script_name.contains("LastResort"));
            faces.sort_by_key(|face| {
                let plain = face.style == Style::Normal && face.stretch == Stretch::Normal;
                let name = &face.post_script_name;
                (!plain, face.weight.0.abs_diff(400), face.monospaced, !name.contains("Sans"), name)
            });
            faces
        });
        let has_letter = |data: &[u8], index| {
            let Ok(face) = ttf_parser::Face::parse(data, index) else { return false };
            // Fonts of bitmaps or of coloured layers cannot go into a PDF.
            let tables = face.tables();
            let outlined = (tables.glyf.is_some() || tables.cff.is_some())
                && (tables.colr.is_none() && tables.sbix.is_none());
            outlined && face.glyph_index(letter).is_some()
        };
        let found =
            RANKED.iter().find(|face| ALL.with_face_data(face.id, has_letter) == Some(true));
        found.map_or(Self::Lacking, |face| Self::System(face.id))
    }

    pub fn family(self) -> &'static str {
        let Self::System(id) = self else { return FAMILY };
        ALL.face(id).and_then(|face| face.families.first()).map_or(FAMILY, |(name, _)| name)
    }
}

/// A stretch of a line that one font sets.
#[derive(Debug, Clone)]
pub struct Run {
    pub text: String,
    pub font: Font,
    /// In ems.
    pub width: f32,
}

/// One line of text in runs, free of all that XML forbids or a line cannot show.
pub fn runs(text: &str, weight: Weight) -> Vec<Run> {
    let mut runs: Vec<Run> = Vec::new();
    for letter in text.chars().filter_map(printable) {
        let font = Font::of(letter);
        match runs.last_mut() {
            // Spaces and joiners end no run, or words that go right to left would lose their order.
            Some(run) if run.font == font || " \u{200c}\u{200d}".contains(letter) => {
                run.text.push(letter);
            }
            _ => runs.push(Run { text: letter.to_string(), font, width: 0.0 }),
        }
    }
    // The space before a change of font opens the next run: in a right-to-left run it would end
    // up on the wrong side.
    for next in 1..runs.len() {
        if runs[next].font == Font::Embedded && runs[next - 1].text.ends_with(' ') {
            runs[next - 1].text.pop();
            runs[next].text.insert(0, ' ');
        }
    }
    for run in &mut runs {
        run.width = match run.font {
            Font::Embedded => shape(&run.text, weight).1 / units_per_em(),
            Font::System(id) => system_width(id, &run.text),
            Font::Lacking => run.text.chars().count() as f32,
        };
    }
    runs
}

/// The width of one line, in ems.
pub fn width(text: &str, weight: Weight) -> f32 {
    runs(text, weight).iter().map(|run| run.width).sum()
}

/// What stands for a letter on a line, if anything does.
pub fn printable(letter: char) -> Option<char> {
    match letter {
        // Soft hyphens, marks of direction, variation selectors and the byte order mark.
        '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => None,
        _ if letter.is_whitespace() => Some(' '),
        _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => Some('□'),
        _ => Some(letter),
    }
}

fn system_width(id: ID, text: &str) -> f32 {
    let measured = ALL.with_face_data(id, |data, index| {
        let face = Face::from_slice(data, index)?;
        let mut buffer = UnicodeBuffer::new();
        buffer.push_str(text);
        let shaped = rustybuzz::shape(&face, &[], buffer);
        let units: f32 = shaped.glyph_positions().iter().map(|at| at.x_advance as f32).sum();
        Some(units / face.units_per_em() as f32)
    });
    measured.flatten().unwrap_or(text.chars().count() as f32)
}

pub fn units_per_em() -> f32 {
    EMBEDDED[0].0.units_per_em() as f32
}

/// The embedded font's glyphs for a text, each with its place, and their whole width, in the
/// font's units.
pub fn shape(text: &str, weight: Weight) -> (Vec<(GlyphId, Xy)>, f32) {
    let (face, plan) = &EMBEDDED[weight as usize];
    let mut buffer = UnicodeBuffer::new();
    buffer.push_str(text);
    buffer.set_direction(Direction::LeftToRight);
    buffer.set_script(script::LATIN);
    let shaped = rustybuzz::shape_with_plan(face, plan, buffer);
    let (mut glyphs, mut pen) = (Vec::new(), 0.0);
    for (glyph, at) in shaped.glyph_infos().iter().zip(shaped.glyph_positions()) {
        let place = xy(pen + at.x_offset as f32, -at.y_offset as f32);
        glyphs.push((GlyphId(glyph.glyph_id as u16), place));
        pen += at.x_advance as f32;
    }
    (glyphs, pen)
}

/// The outline of a glyph of the embedded font, in the font's units.
pub fn outline(glyph: GlyphId, weight: Weight) -> Path {
    let mut path = Path::default();
    EMBEDDED[weight as usize].0.outline_glyph(glyph, &mut path);
    path
}

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        self.write(format_args!("M{}", xy(x, -y)));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.write(format_args!("L{}", xy(x, -y)));
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.write(format_args!("Q{} {}", xy(x1, -y1), xy(x, -y)));
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.write(format_args!("C{} {} {}", xy(x1, -y1), xy(x2, -y2), xy(x, -y)));
    }

    fn close(&mut self) {
        self.write(format_args!("Z"));
    }
}
