//! An empty board to play on, tiled over pages.
//!
//! Neighbouring pages show the same strip of board. A page is cut down the middle of its left and
//! top strips, and laid over its neighbours so that the marks on the cut meet.

use std::sync::Arc;

use henka_board::Board;
use henka_scene::Diagram;

use crate::board::{self, Key, Surface};
use crate::canvas::{Canvas, GREY, HAIRLINE, INK, Paint, Type};
use crate::column::Block;
use crate::document::{Page, Window};
use crate::path::{Path, Rect, Xy, xy};
use crate::{Document, MAX_PAGES, Paper, PictureError};

/// The least distance between points, in millimetres: room for the common stones of 22 to 22.5.
const SPACING: f32 = 23.0;
/// What a printer may fail to reach.
const MARGIN: f32 = 8.0;
/// The band at the foot of a page that holds its instructions.
const FOOT: f32 = 13.0;
const OVERLAP: f32 = 10.0;
const GUIDE: &str = "#2f7fc1";

impl Document {
    /// An empty board for real stones, with points at least 23 mm apart. A PDF tiles it over as
    /// few pages as it can; an SVG or a PNG is the whole board at its true size.
    pub fn empty_board(board: Arc<Board>, title: &str, paper: Paper) -> Result<Self, PictureError> {
        if let Some((0.0, a, b)) = board::nearest_pair(&board) {
            return Err(PictureError::SamePlace(board.name(a).into(), board.name(b).into()));
        }
        let sheet = board::draw(&Diagram::new(board), &Key::default(), Surface::Paper);
        let sheet = sheet.scaled(SPACING);
        let upright = Tiling::new(sheet.size, paper.size());
        let sideways = Tiling::new(sheet.size, xy(paper.size().y, paper.size().x));
        let tiling = if sideways.count() < upright.count() { sideways } else { upright };
        let title = henka_text::clipped(title);
        let tiles = (0..tiling.rows).flat_map(|row| (0..tiling.columns).map(move |c| (c, row)));
        // Each page has a map of all the others, so none is drawn for a PDF that will be refused.
        let pages = match tiling.count() <= MAX_PAGES {
            true => tiles.map(|(column, row)| tiling.page(column, row, &title)).collect(),
            false => {
                vec![Page { drawing: Block::blank(tiling.paper), window: None }; MAX_PAGES + 1]
            }
        };
        Ok(Self { title, pages, sheet: Some(sheet), has_outlines: false })
    }
}

#[derive(Debug, Clone, Copy)]
struct Tiling {
    paper: Xy,
    /// Where on each page the board shows.
    frame: Rect,
    /// How far along the board each page is from the last.
    stride: Xy,
    columns: usize,
    rows: usize,
}

impl Tiling {
    fn new(sheet: Xy, paper: Xy) -> Self {
        let room = Rect::new(xy(MARGIN, MARGIN), paper - xy(MARGIN * 2.0, MARGIN * 2.0 + FOOT));
        let divide = |length: f32, room: f32| {
            let count = ((length - OVERLAP) / (room - OVERLAP)).ceil().max(1.0);
            (count as usize, (length - OVERLAP) / count)
        };
        let ((columns, x), (rows, y)) =
            (divide(sheet.x, room.size().x), divide(sheet.y, room.size().y));
        let size = xy(x + OVERLAP, y + OVERLAP);
        Self {
            paper,
            frame: Rect::new(room.centre() - size * 0.5, size),
            stride: xy(x, y),
            columns,
            rows,
        }
    }

    fn count(&self) -> usize {
        self.columns.saturating_mul(self.rows)
    }

    fn page(&self, column: usize, row: usize, title: &str) -> Page {
        let mut drawing = Block::blank(self.paper);
        self.joins(&mut drawing.canvas, column, row);
        self.foot(&mut drawing.canvas, column, row, title);
        let along = xy(self.stride.x * column as f32, self.stride.y * row as f32);
        Page {
            drawing,
            window: Some(Window { frame: self.frame, sheet_at: self.frame.from - along }),
        }
    }

    /// A line to cut along at the left and top, and on every shared side the marks to match.
    fn joins(&self, canvas: &mut Canvas, column: usize, row: usize) {
        let [top_left, top_right, bottom_right, bottom_left] =
            self.frame.grown(-OVERLAP / 2.0).corners();
        let sides = [
            (column > 0, true, [top_left, bottom_left]),
            (row > 0, true, [top_left, top_right]),
            (column + 1 < self.columns, false, [top_right, bottom_right]),
            (row + 1 < self.rows, false, [bottom_left, bottom_right]),
        ];
        for (_, cut, [start, end]) in sides.into_iter().filter(|(shared, ..)| *shared) {
            if cut {
                let (near, far) = (xy(MARGIN, MARGIN), self.paper - xy(MARGIN, MARGIN + FOOT));
                let line = match start.x == end.x {
                    true => [xy(start.x, near.y), xy(start.x, far.y)],
                    false => [xy(near.x, start.y), xy(far.x, start.y)],
                };
                let dashes = Paint::line(GUIDE, 0.2).dashed(2.0, 1.5);
                canvas.draw(Path::line(line), dashes);
            }
            for part in [0.08, 0.5, 0.92] {
                let at = start + (end - start) * part;
                let arms =
                    [xy(2.4, 2.4), xy(2.4, -2.4)].map(|arm| Path::line([at - arm, at + arm]));
                let mark = arms.into_iter().chain([Path::circle(at, 1.8)]);
                canvas.draw(mark.collect(), Paint::line(GUIDE, 0.15));
            }
        }
    }

    /// The page's name and its place among the others, what to do with it, and a ruler.
    fn foot(&self, canvas: &mut Canvas, column: usize, row: usize, title: &str) {
        const RULER: f32 = 50.0;
        let corner = xy(MARGIN, self.paper.y - MARGIN - FOOT + 3.0);
        let cell = (10.0 / self.rows as f32).min(20.0 / self.columns as f32).min(4.0);
        let square = |x: usize, y: usize| {
            Path::rect(Rect::new(corner + xy(x as f32, y as f32) * cell, xy(cell, cell)))
        };
        let (mut start, mut name) = (corner, title.to_owned());
        let mut advice = "Print at 100% (actual size).".to_owned();
        if self.count() > 1 {
            let map =
                (0..self.count()).map(|tile| square(tile % self.columns, tile / self.columns));
            canvas.draw(map.collect(), Paint::line(HAIRLINE, 0.2));
            canvas.draw(square(column, row), Paint::fill(GUIDE));
            start.x += cell * self.columns as f32 + 3.0;
            let (number, count) = (row * self.columns + column + 1, self.count());
            name = format!("Page {number} of {count}   {title}");
            advice += match (column, row) {
                (0, 0) => " Lay this page down first, and the others over it in order.",
                _ => {
                    " Cut along the blue dashes, lay it over the earlier pages so that the blue \
                      marks meet, and tape it."
                }
            };
        }
        let ruler = xy(self.paper.x - MARGIN - RULER, corner.y + 4.0);
        let width = ruler.x - start.x - 5.0;
        canvas.write(&name, start + xy(0.0, 1.3), Type::new(3.0).bold().within(width, &name));
        let advice = Block::text(&advice, Type::new(2.5).coloured(GREY), width);
        canvas.place(advice.canvas, start + xy(0.0, 3.2), 1.0);

        let tick = |n: usize| ruler + xy(n as f32 * 10.0, 0.0);
        let ticks = (0..=5).map(|n| Path::line([tick(n), tick(n) - xy(0.0, 2.5)]));
        canvas.draw(ticks.chain([Path::line([tick(0), tick(5)])]).collect(), Paint::line(INK, 0.2));
        let style = Type::new(2.5).coloured(GREY).centred();
        canvas.write("This ruler must be 50 mm long.", ruler + xy(RULER / 2.0, 3.0), style);
    }
}
