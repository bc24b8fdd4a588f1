//! Reading pictures back.

use std::sync::Arc;

use henka_board::Board;
use henka_picture::{Document, Scene};
use henka_scene::Diagram;
use henka_stones::Colour;
use resvg::tiny_skia::Pixmap;
use resvg::usvg::roxmltree;
use resvg::usvg::{Options, Transform, Tree};

pub type Rgb = [u8; 3];

pub fn diagram(board: Board, stones: &[(&str, Colour)]) -> Diagram {
    let mut diagram = Diagram::new(Arc::new(board));
    for (name, colour) in stones {
        diagram.stones.insert(diagram.board.point(name).unwrap(), *colour);
    }
    diagram
}

pub fn picture(diagram: Diagram) -> Document {
    Document::position(&Scene { figures: vec![diagram.into()], ..Scene::default() }).unwrap()
}

/// A line of text in an SVG, and its box in millimetres.
#[derive(Debug)]
pub struct Words {
    pub text: String,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub size: f32,
}

pub fn words(document: &Document) -> Vec<Words> {
    let svg = document.to_svg().unwrap();
    let xml = roxmltree::Document::parse(&svg).expect("well-formed XML");
    let line = |node: roxmltree::Node| {
        let (mut x, mut y, mut scale) = (0.0, 0.0, 1.0);
        for transform in node.ancestors().filter_map(|node| node.attribute("transform")) {
            let figures = transform.split(['(', ')', ' ']).filter_map(|word| word.parse().ok());
            let [dx, dy, by] = figures.collect::<Vec<f32>>()[..] else { panic!("{transform}") };
            (x, y, scale) = (x * by + dx, y * by + dy, scale * by);
        }
        let figure = |name| node.attribute(name).map_or(0.0, |n| n.parse::<f32>().unwrap() * scale);
        let text = node.text().unwrap_or_default().to_owned();
        Words {
            text,
            left: x,
            right: x + figure("textLength"),
            baseline: y,
            size: figure("font-size"),
        }
    };
    xml.descendants().filter(|node| node.has_tag_name("text")).map(line).collect()
}

pub fn texts(document: &Document) -> Vec<String> {
    words(document).into_iter().map(|words| words.text).collect()
}

/// The SVG as a renderer with no fonts at all reads it, in millimetres.
pub fn tree(document: &Document) -> Tree {
    Tree::from_str(&document.to_svg().unwrap(), &Options { dpi: 25.4, ..Options::default() })
        .unwrap()
}

pub struct Pixels {
    pub pixmap: Pixmap,
    pub per_mm: f32,
}

impl Pixels {
    pub fn of_svg(document: &Document) -> Self {
        let (tree, per_mm) = (tree(document), 5.0);
        let size = tree.size().to_int_size().scale_by(per_mm).unwrap();
        let mut pixmap = Pixmap::new(size.width(), size.height()).unwrap();
        resvg::render(&tree, Transform::from_scale(per_mm, per_mm), &mut pixmap.as_mut());
        Self { pixmap, per_mm }
    }

    pub fn of_png(document: &Document) -> Self {
        let file = document.to_png().unwrap();
        let dimensions = png::Decoder::new(&*file).read_info().unwrap().info().pixel_dims.unwrap();
        Self { pixmap: Pixmap::decode_png(&file).unwrap(), per_mm: dimensions.xppu as f32 / 1000.0 }
    }

    pub fn at(&self, (x, y): (f32, f32)) -> Rgb {
        let pixel = self.pixmap.pixel((x * self.per_mm) as u32, (y * self.per_mm) as u32).unwrap();
        [pixel.red(), pixel.green(), pixel.blue()]
    }
}

/// Where a lattice's lines are, going by its coordinates.
pub struct Ruler {
    a1: (f32, f32),
    pub spacing: f32,
}

impl Ruler {
    pub fn of(document: &Document) -> Self {
        let words = words(document);
        let find = |text| words.iter().find(|words| words.text == text).unwrap();
        let middle = |words: &Words| (words.left + words.right) / 2.0;
        let (a, one) = (middle(find("A")), find("1"));
        Self { a1: (a, one.baseline - one.size * 0.364), spacing: middle(find("B")) - a }
    }

    /// The place so many lines right of and above A1.
    pub fn place(&self, right: f32, up: f32) -> (f32, f32) {
        (self.a1.0 + right * self.spacing, self.a1.1 - up * self.spacing)
    }
}

/// From 0 to 255, by the weights of ITU-R BT.709.
pub fn lightness([red, green, blue]: Rgb) -> f32 {
    0.2126 * f32::from(red) + 0.7152 * f32::from(green) + 0.0722 * f32::from(blue)
}

/// The width and height of each page of a PDF, in whole points.
pub fn page_sizes(document: &Document) -> Vec<(u32, u32)> {
    let pdf = String::from_utf8_lossy(&document.to_pdf().unwrap()).into_owned();
    assert!(pdf.starts_with("%PDF-") && pdf.trim_end().ends_with("%%EOF"));
    let size = |rest: &str| {
        let mut figures = rest.split([' ', ']']).map(|n| n.parse::<f32>().unwrap().round() as u32);
        (figures.next().unwrap(), figures.next().unwrap())
    };
    pdf.split("/MediaBox [0 0 ").skip(1).map(size).collect()
}
