//! A position, as a page of its own size.

use henka_board::Shape;
use henka_scene::Diagram;

use crate::board::{self, Key, Surface};
use crate::canvas::{GREY, Type};
use crate::column::Block;
use crate::error::check_length;
use crate::path::xy;
use crate::{Document, PictureError};

/// A board is drawn this many millimetres across, as far as the size of its stones allows.
const BOARD_SIDE: f32 = 150.0;
const STONE_SIZES: (f32, f32) = (8.0, 14.0);
const LARGEST_BOARD: f32 = 600.0;
const NARROWEST_TEXT: f32 = 80.0;

/// All that a picture of a position shows. Any part may be empty.
#[derive(Debug, Clone, Default)]
pub struct Scene {
    /// The heading.
    pub title: String,
    /// The boards, two to a row.
    pub figures: Vec<Figure>,
    /// Lines under the boards, such as whose turn it is.
    pub lines: Vec<String>,
    /// What the rules show beside the board.
    pub panels: Vec<Panel>,
}

/// A board with the words under it.
#[derive(Debug, Clone)]
#[allow(missing_docs)]
pub struct Figure {
    pub diagram: Diagram,
    pub caption: String,
}

impl From<Diagram> for Figure {
    fn from(diagram: Diagram) -> Self {
        Self { diagram, caption: String::new() }
    }
}

/// A labelled text, some shapes, or both: a tally, a hand, a card.
#[derive(Debug, Clone, Default)]
#[allow(missing_docs)]
pub struct Panel {
    pub label: String,
    pub text: String,
    pub shapes: Vec<Shape>,
}

impl Document {
    /// A position, on one page that is as large as it needs to be. Marks and colours other than
    /// black and white get a key.
    pub fn position(scene: &Scene) -> Result<Self, PictureError> {
        let captions = scene.figures.iter().map(|figure| &figure.caption);
        let panels = scene.panels.iter().flat_map(|panel| [&panel.label, &panel.text]);
        check_length(scene.lines.iter().chain([&scene.title]).chain(captions).chain(panels))?;

        let key = Key::of(scene.figures.iter().map(|figure| &figure.diagram));
        let boards: Vec<Block> = scene.figures.iter().map(|f| sized(&f.diagram, &key)).collect();
        let longest = boards.iter().map(|board| board.size.x.max(board.size.y)).fold(0.0, f32::max);
        // A large picture is seen reduced, so its type grows with it.
        let em = 3.8 * (longest / 180.0).max(1.0) * if boards.len() > 1 { 1.3 } else { 1.0 };
        let mut figures = boards.into_iter().zip(&scene.figures).map(|(board, figure)| {
            let mut column = Block::column(board.size.x.max(em * 8.0));
            column.push(board);
            if !figure.caption.is_empty() {
                column.skip(em * 0.5);
                column.write(&figure.caption, Type::new(em).bold().centred());
            }
            column
        });
        let pairs = (0..scene.figures.len().div_ceil(2))
            .map(|_| Block::row(figures.by_ref().take(2), em * 2.0));
        let pairs: Vec<Block> = pairs.collect();

        let width =
            pairs.iter().map(|pair| pair.size.x).fold(NARROWEST_TEXT.max(em * 20.0), f32::max);
        let mut words = Block::column(width);
        scene.lines.iter().for_each(|line| words.write(line, Type::new(em)));
        let title = Block::text(&scene.title, Type::new(em * 1.6).bold(), width);
        let key = Block::rows(key.entries(em * 0.9), xy(em * 1.3, em * 0.4), width);
        let panels = panels_in_rows(&scene.panels, em, width);

        let mut page = Block::column(width);
        for part in [title].into_iter().chain(pairs).chain([key, words, panels]) {
            if part.size.y > 0.0 {
                page.skip(if page.size.y > 0.0 { em * 0.9 } else { 0.0 });
                page.push(part);
            }
        }
        Ok(Self::new(&scene.title, [page.padded(em * 1.6)]))
    }
}

fn sized(diagram: &Diagram, key: &Key) -> Block {
    let board = board::draw(diagram, key, Surface::Wood);
    let stone = (BOARD_SIDE / board.size.x.max(board.size.y)).clamp(STONE_SIZES.0, STONE_SIZES.1);
    board.fitted(xy(LARGEST_BOARD, LARGEST_BOARD), stone)
}

fn panels_in_rows(panels: &[Panel], em: f32, width: f32) -> Block {
    let gap = xy(em * 1.5, em * 0.9);
    let abreast = ((width / (em * 12.0)) as usize).min(panels.len()).max(1) as f32;
    let each = (width - gap.x * (abreast - 1.0)) / abreast;
    let panel = |panel: &Panel| {
        let mut column =
            Block::text(&panel.label, Type::new(em * 0.85).bold().coloured(GREY), each);
        column.write(&panel.text, Type::new(em));
        if !panel.shapes.is_empty() {
            let shapes = panel.shapes.iter().map(|s| board::shape(s).fitted(xy(each, each), em));
            column.skip(em * 0.3);
            column.push(Block::rows(shapes, xy(em * 0.4, em * 0.4), each));
        }
        column
    };
    Block::rows(panels.iter().map(panel), gap, width)
}
