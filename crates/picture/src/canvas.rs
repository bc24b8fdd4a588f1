//! A drawing in the making, and its writing as SVG. Users' text enters SVG here and nowhere else.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use crate::backdrop::Backdrop;
use crate::font::{self, CAP_HEIGHT, Font, Run, Weight};
use crate::path::{Path, Xy, rounded, xy};

pub const INK: &str = "#1f1b16";
pub const GREY: &str = "#6b655c";
pub const HAIRLINE: &str = "#cfc9bf";
pub const GOLD: &str = "#c9963f";
pub const WHITE: &str = "#ffffff";

/// How a path is painted.
#[derive(Debug, Clone)]
pub struct Paint(String);

impl Paint {
    pub fn fill(colour: &str) -> Self {
        Self(format!(r#"fill="{colour}""#))
    }

    pub fn line(colour: &str, width: f32) -> Self {
        Self::fill("none").edged(colour, width)
    }

    pub fn edged(self, colour: &str, width: f32) -> Self {
        Self(format!(r#"{} stroke="{colour}" stroke-width="{}""#, self.0, rounded(width)))
    }

    pub fn dashed(self, dash: f32, gap: f32) -> Self {
        Self(format!(r#"{} stroke-dasharray="{}""#, self.0, xy(dash, gap)))
    }

    pub fn faint(self, opacity: f32) -> Self {
        Self(format!(r#"{} fill-opacity="{1}" stroke-opacity="{1}""#, self.0, rounded(opacity)))
    }
}

/// How text is set.
#[derive(Debug, Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub weight: Weight,
    pub colour: &'static str,
    /// The part of a line's width that lies to the left of its place.
    pub anchor: f32,
}

impl Type {
    pub fn new(size: f32) -> Self {
        Self { size, weight: Weight::Regular, colour: INK, anchor: 0.0 }
    }

    pub fn bold(self) -> Self {
        Self { weight: Weight::Bold, ..self }
    }

    pub fn coloured(self, colour: &'static str) -> Self {
        Self { colour, ..self }
    }

    pub fn centred(self) -> Self {
        Self { anchor: 0.5, ..self }
    }

    pub fn width(self, text: &str) -> f32 {
        font::width(text, self.weight) * self.size
    }

    /// Made smaller if it has to be, for the text to be no wider than this.
    pub fn within(self, width: f32, text: &str) -> Self {
        Self { size: self.size * (width / self.width(text)).min(1.0), ..self }
    }
}

/// How letters are written in SVG.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lettering {
    /// As text, for a renderer that has the embedded font.
    Text,
    /// As outlines that need no font, under unseen text that can be searched and copied.
    Outlines,
}

#[derive(Debug, Clone)]
enum Item {
    Markup(String),
    Text(Run, Xy, Type),
}

/// What has been drawn, from the back to the front. A page's unit is the millimetre.
#[derive(Debug, Clone, Default)]
pub struct Canvas {
    items: Vec<Item>,
    definitions: BTreeMap<String, String>,
    /// These lie under all the rest, and each format paints them in its own way.
    pub backdrops: Vec<Backdrop>,
}

impl Canvas {
    pub fn draw(&mut self, path: Path, paint: Paint) {
        if !path.is_empty() {
            self.markup(format!(r#"<path d="{path}" {}/>"#, paint.0));
        }
    }

    /// One line of text, with the middle of its capitals level with `at`.
    pub fn write(&mut self, text: &str, at: Xy, style: Type) {
        let runs = font::runs(text, style.weight);
        let width: f32 = runs.iter().map(|run| run.width).sum();
        let mut pen = at + xy(-width * style.anchor, CAP_HEIGHT / 2.0) * style.size;
        for run in runs {
            let next = pen + xy(run.width * style.size, 0.0);
            self.items.push(Item::Text(run, pen, style));
            pen = next;
        }
    }

    /// Draws another canvas, scaled, with its origin at `at`.
    pub fn place(&mut self, mut other: Self, at: Xy, scale: f32) {
        self.backdrops.extend(other.backdrops.drain(..).map(|it| it.moved(at, scale)));
        self.group(format!(r#"transform="translate({at}) scale({scale})""#), other);
    }

    pub fn place_faintly(&mut self, other: Self, opacity: f32) {
        self.group(format!(r#"opacity="{opacity}""#), other);
    }

    pub fn place_inside(&mut self, other: Self, outline: &Path) {
        let clip = self.define("clipPath", "", &format!(r#"<path d="{outline}"/>"#));
        self.group(format!(r#"clip-path="{clip}""#), other);
    }

    /// A colour to fill with, which passes through the stops.
    pub fn gradient(&mut self, element: &str, geometry: &str, stops: &[(f32, &str)]) -> String {
        let stop =
            |(at, colour): &(f32, &str)| format!(r#"<stop offset="{at}" stop-color="{colour}"/>"#);
        self.define(element, geometry, &stops.iter().map(stop).collect::<String>())
    }

    /// A definition is named after its content, so canvases merge without a clash.
    fn define(&mut self, element: &str, attributes: &str, content: &str) -> String {
        let mut hasher = DefaultHasher::new();
        (element, attributes, content).hash(&mut hasher);
        let id = format!("d{:x}", hasher.finish());
        let markup = format!(r#"<{element} id="{id}" {attributes}>{content}</{element}>"#);
        let reference = format!("url(#{id})");
        self.definitions.insert(id, markup);
        reference
    }

    fn group(&mut self, attributes: String, other: Self) {
        if other.items.is_empty() {
            return;
        }
        self.markup(format!("<g {attributes}>"));
        self.items.extend(other.items);
        self.markup("</g>".to_owned());
        self.definitions.extend(other.definitions);
    }

    /// Writes the backdrops into the SVG, over what has been drawn so far.
    pub fn embed(&mut self, backdrops: &[Backdrop]) {
        backdrops.iter().for_each(|backdrop| self.markup(backdrop.to_svg()));
    }

    fn markup(&mut self, markup: String) {
        self.items.push(Item::Markup(markup));
    }

    pub fn runs(&self) -> impl Iterator<Item = &Run> {
        self.items.iter().filter_map(|item| match item {
            Item::Text(run, ..) => Some(run),
            Item::Markup(_) => None,
        })
    }

    /// The drawing on a page of this many millimetres.
    pub fn to_svg(&self, size: Xy, title: &str, lettering: Lettering) -> String {
        let (mut body, mut definitions) = (String::new(), self.definitions.clone());
        for item in &self.items {
            match item {
                Item::Markup(markup) => body += markup,
                Item::Text(run, at, style) => {
                    if lettering == Lettering::Outlines && run.font == Font::Embedded {
                        body += &outlines(run, *at, *style, &mut definitions);
                    }
                    body += &text(run, *at, *style, lettering);
                }
            }
            body.push('\n');
        }
        let definitions: String = definitions.into_values().map(|markup| markup + "\n").collect();
        let (width, height, title) = (rounded(size.x), rounded(size.y), escaped(title));
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
 width="{width}mm" height="{height}mm" viewBox="0 0 {size}" role="img"
 stroke-linecap="round" stroke-linejoin="round">
<title>{title}</title>
<defs>
{definitions}</defs>
{body}</svg>
"#
        )
    }
}

/// Browsers round small font sizes before they scale them, so text is set large and scaled down.
const SET_SIZE: f32 = 100.0;

fn text(run: &Run, at: Xy, style: Type, lettering: Lettering) -> String {
    let family = escaped(&run.font.family().replace(['\'', '\\'], ""));
    let mut look = format!(r#"font-family="'{family}', sans-serif" font-size="{SET_SIZE}""#);
    // A borrowed font was measured in its regular weight.
    if style.weight == Weight::Bold && run.font == Font::Embedded {
        look += r#" font-weight="600""#;
    }
    look += &match lettering == Lettering::Outlines && run.font == Font::Embedded {
        true => format!(r#" fill-opacity="0" textLength="{}""#, rounded(run.width * SET_SIZE)),
        false => format!(r#" fill="{}""#, style.colour),
    };
    let words = match (lettering, run.font) {
        (Lettering::Text, Font::Lacking) => run.text.replace(|letter| letter != ' ', "□"),
        _ => escaped(&run.text),
    };
    let scale = style.size / SET_SIZE;
    format!(
        r#"<text transform="translate({at}) scale({scale})" {look} xml:space="preserve">{words}</text>"#
    )
}

fn outlines(run: &Run, at: Xy, style: Type, definitions: &mut BTreeMap<String, String>) -> String {
    let scale = style.size / font::units_per_em();
    let mut markup =
        format!(r#"<g transform="translate({at}) scale({scale})" fill="{}">"#, style.colour);
    for (glyph, place) in font::shape(&run.text, style.weight).0 {
        let id = format!("g{}-{}", style.weight as u8, glyph.0);
        markup += &format!(r##"<use xlink:href="#{id}" x="{}" y="{}"/>"##, place.x, place.y);
        definitions.entry(id).or_insert_with_key(|id| {
            format!(r#"<path id="{id}" d="{}"/>"#, font::outline(glyph, style.weight))
        });
    }
    markup + "</g>"
}

fn escaped(text: &str) -> String {
    let printable: String = text.chars().filter_map(font::printable).collect();
    printable.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace('"', "&quot;")
}
