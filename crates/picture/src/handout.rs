//! The rules of a game on one page.

use henka_scene::Diagram;

use crate::board::{self, Key, Surface};
use crate::canvas::{GOLD, GREY, HAIRLINE, INK, Paint, Type};
use crate::column::{Block, shrink_to_fit};
use crate::error::check_length;
use crate::path::{ORIGIN, Path, xy};
use crate::{Document, Figure, Paper, PictureError};

const MARGIN: f32 = 18.0;
/// From 12 points down to 5, in millimetres.
const TYPE_SIZES: (f32, f32) = (4.2, 1.76);

/// The rules of a game, for its players. Any part may be empty.
#[derive(Debug, Clone, Default)]
pub struct Handout {
    /// The heading.
    pub title: String,
    /// The rules. Each paragraph is wrapped to the page, and a line break in it is kept.
    /// Here and in tables, a pair of backticks is printed as quotation marks.
    pub paragraphs: Vec<String>,
    /// A small diagram, beside the first paragraphs.
    pub figure: Option<Figure>,
    /// Such as of verbs and of options. One without rows is left out.
    pub tables: Vec<Table>,
    /// Small print at the foot of the page.
    pub footer: String,
}

/// Rows of text under a heading. The first column is in bold.
#[derive(Debug, Clone, Default)]
pub struct Table {
    /// What it lists.
    pub title: String,
    /// The names of the columns, if they have any.
    pub header: Vec<String>,
    /// The cells, row by row.
    pub rows: Vec<Vec<String>>,
}

impl Document {
    /// A handout on one page, in the largest type that fits.
    pub fn handout(handout: &Handout, paper: Paper) -> Result<Self, PictureError> {
        let Handout { title, paragraphs, figure, tables, footer } = handout;
        let cells = tables.iter().flat_map(|table| {
            table.rows.iter().flatten().chain(&table.header).chain([&table.title])
        });
        let caption = figure.as_ref().map(|figure| &figure.caption);
        check_length(paragraphs.iter().chain([title, footer]).chain(caption).chain(cells))?;

        let room = paper.size() - xy(MARGIN, MARGIN) * 2.0;
        let drawn = figure.as_ref().map(|figure| (Drawn::new(&figure.diagram), &*figure.caption));
        let set = |em: f32| {
            let figure = drawn.as_ref().map(|(drawn, caption)| drawn.set(caption, em));
            let mut page = body(handout, figure, em, room.x);
            let footer = Block::text(footer, Type::new(em * 0.72).coloured(GREY), room.x);
            let spare = room.y - page.size.y - footer.size.y;
            page.skip(spare);
            page.push(footer);
            (spare >= em).then_some(page)
        };
        let page = shrink_to_fit(TYPE_SIZES.0, TYPE_SIZES.1, set);
        Ok(Self::new(title, [page.ok_or(PictureError::HandoutTooLong)?.padded(MARGIN)]))
    }
}

/// A diagram, drawn once for all the sizes of type that are tried.
struct Drawn(Block, Key);

impl Drawn {
    fn new(diagram: &Diagram) -> Self {
        let key = Key::of([diagram]);
        Self(board::draw(diagram, &key, Surface::Wood), key)
    }

    fn set(&self, caption: &str, em: f32) -> Block {
        let side = 40.0 + em * 9.0;
        let board = self.0.clone().fitted(xy(side, side), 9.0);
        let mut figure = Block::column(board.size.x.max(side * 0.6));
        figure.push(board);
        figure.skip(em * 0.4);
        figure.push(Block::rows(self.1.entries(em * 0.7), xy(em, em * 0.2), figure.size.x));
        figure.write(caption, Type::new(em * 0.8).coloured(GREY).centred());
        figure
    }
}

fn body(handout: &Handout, figure: Option<Block>, em: f32, width: f32) -> Block {
    let mut page = Block::text(&handout.title, Type::new(em * 2.4).bold(), width);
    page.skip(em * 0.3);
    rule(&mut page, Paint::line(GOLD, 0.7));
    page.skip(em * 1.3);

    let mut corner = ORIGIN;
    if let Some(figure) = figure {
        let at = xy(width - figure.size.x, page.size.y + em * 0.3);
        corner = xy(figure.size.x + em * 1.6, at.y + figure.size.y + em * 0.5);
        page.put(figure, at);
    }
    for paragraph in &handout.paragraphs {
        page.write_beside(&quoted(paragraph), Type::new(em), corner);
        page.skip(em * 0.7);
    }
    page.size.y = page.size.y.max(corner.y);
    for table in handout.tables.iter().filter(|table| !table.rows.is_empty()) {
        page.skip(em * 0.6);
        page.write(&table.title, Type::new(em * 1.2).bold());
        table.set(&mut page, em * 0.88);
        page.skip(em * 0.7);
    }
    page
}

/// Words between backticks, as manuals and messages write them, put between quotation marks.
fn quoted(text: &str) -> String {
    let paired = text.matches('`').count() / 2 * 2;
    let mut marks = ['‘', '’'].into_iter().cycle().take(paired);
    text.chars().map(|c| if c == '`' { marks.next().unwrap_or(c) } else { c }).collect()
}

fn rule(column: &mut Block, paint: Paint) {
    column.canvas.draw(Path::line([xy(0.0, column.size.y), column.size]), paint);
}

impl Table {
    fn set(&self, page: &mut Block, em: f32) {
        let heading = Type::new(em * 0.85).coloured(GREY);
        let style = |column| if column == 0 { Type::new(em).bold() } else { Type::new(em) };
        let mut wanted = Vec::<f32>::new();
        for row in self.rows.iter().chain([&self.header]) {
            wanted.resize(wanted.len().max(row.len()), em);
            for (column, cell) in row.iter().enumerate() {
                wanted[column] = wanted[column].max(style(column).width(&quoted(cell)));
            }
        }
        let gap = (em * 1.5).min(page.size.x / 4.0 / wanted.len() as f32);
        let widths = shared_out(&wanted, page.size.x - gap * (wanted.len() as f32 - 1.0));
        let mut add = |row: &[String], style: &dyn Fn(usize) -> Type, line: Paint| {
            let cells = row.iter().zip(&widths).enumerate();
            let cells =
                cells.map(|(n, (cell, width))| Block::text(&quoted(cell), style(n), *width));
            let row = Block::row(cells, gap);
            let (top, height) = (page.size.y + em * 0.25, row.size.y);
            page.put(row, xy(0.0, top));
            page.skip(height + em * 0.5);
            rule(page, line);
        };
        add(&self.header, &|_| heading, Paint::line(INK, 0.2));
        self.rows.iter().for_each(|row| add(row, &style, Paint::line(HAIRLINE, 0.15)));
    }
}

/// Narrow columns get the width that they want, and the wide ones share the rest evenly.
fn shared_out(wanted: &[f32], mut room: f32) -> Vec<f32> {
    let mut order: Vec<usize> = (0..wanted.len()).collect();
    order.sort_by(|a, b| wanted[*a].total_cmp(&wanted[*b]));
    let mut widths = wanted.to_vec();
    for (served, column) in order.into_iter().enumerate() {
        widths[column] = wanted[column].min(room / (wanted.len() - served) as f32);
        room -= widths[column];
    }
    widths
}
