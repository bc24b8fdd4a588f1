//! Page layout: blocks of known size, wrapped text, and columns and rows of them.

use crate::canvas::{Canvas, Type};
use crate::path::{ORIGIN, Xy, xy};

/// The distance from line to line, in ems.
const LEADING: f32 = 1.38;

/// A drawing that lies between its origin and `size`.
#[derive(Debug, Clone)]
pub struct Block {
    pub canvas: Canvas,
    pub size: Xy,
}

impl Block {
    pub fn blank(size: Xy) -> Self {
        Self { canvas: Canvas::default(), size }
    }

    /// An empty column, which grows downwards.
    pub fn column(width: f32) -> Self {
        Self::blank(xy(width, 0.0))
    }

    /// Text in lines no wider than `width`.
    pub fn text(text: &str, style: Type, width: f32) -> Self {
        let mut column = Self::column(width);
        column.write(text, style);
        column
    }

    /// Blocks side by side, hanging from one line.
    pub fn row(blocks: impl IntoIterator<Item = Self>, gap: f32) -> Self {
        let (mut row, mut left) = (Self::blank(ORIGIN), 0.0);
        for block in blocks {
            row.size = xy(left + block.size.x, row.size.y.max(block.size.y));
            row.put(block, xy(left, 0.0));
            left = row.size.x + gap;
        }
        row
    }

    /// Blocks in as many rows as it takes to keep within `width`.
    pub fn rows(blocks: impl IntoIterator<Item = Self>, gap: Xy, width: f32) -> Self {
        let (mut rows, mut next) = (Self::column(width), ORIGIN);
        for block in blocks {
            if next.x > 0.0 && next.x + block.size.x > width + 0.01 {
                next = xy(0.0, rows.size.y + gap.y);
            }
            let size = block.size;
            rows.put(block, next);
            rows.size.y = rows.size.y.max(next.y + size.y);
            next.x += size.x + gap.x;
        }
        rows
    }

    pub fn scaled(self, scale: f32) -> Self {
        let mut scaled = Self::blank(self.size * scale);
        scaled.canvas.place(self.canvas, ORIGIN, scale);
        scaled
    }

    /// As large as fits in the room, but scaled by no more than `most`.
    pub fn fitted(self, room: Xy, most: f32) -> Self {
        let scale = most.min(room.x / self.size.x).min(room.y / self.size.y);
        self.scaled(scale)
    }

    pub fn padded(self, margin: f32) -> Self {
        let mut padded = Self::blank(self.size + xy(margin, margin) * 2.0);
        padded.put(self, xy(margin, margin));
        padded
    }

    pub fn put(&mut self, block: Self, at: Xy) {
        self.canvas.place(block.canvas, at, 1.0);
    }

    /// Adds space at the foot.
    pub fn skip(&mut self, height: f32) {
        self.size.y += height;
    }

    /// Adds a block at the foot, in the middle.
    pub fn push(&mut self, block: Self) {
        let size = block.size;
        self.put(block, xy((self.size.x - size.x) / 2.0, self.size.y));
        self.skip(size.y);
    }

    /// Adds text at the foot, in lines that fit.
    pub fn write(&mut self, text: &str, style: Type) {
        self.write_beside(text, style, ORIGIN);
    }

    /// Adds text at the foot, leaving free a corner of this size at the column's top right.
    pub fn write_beside(&mut self, text: &str, style: Type, corner: Xy) {
        for mut rest in text.trim().split(['\n', '\r']).map(str::trim) {
            while !rest.is_empty() {
                let width = self.size.x - if self.size.y < corner.y { corner.x } else { 0.0 };
                let (line, later) = rest.split_at(first_line(rest, style, width));
                let middle = xy(width * style.anchor, self.size.y + style.size * LEADING / 2.0);
                self.canvas.write(line.trim_end(), middle, style);
                self.skip(style.size * LEADING);
                rest = later;
            }
        }
    }
}

/// How many bytes of the text go on its first line: at least one letter's.
fn first_line(text: &str, style: Type, width: f32) -> usize {
    // No line holds this many letters, and looking further would make a long word cost its square.
    const MOST_LETTERS: usize = 400;
    let text = &text[..text.char_indices().nth(MOST_LETTERS).map_or(text.len(), |(at, _)| at)];
    let words = unicode_linebreak::linebreaks(text).map(|(end, _)| end);
    let letters = || text.char_indices().map(|(at, letter)| at + letter.len_utf8());
    let last_to_fit = |ends: Vec<usize>| {
        let fits = |end: &usize| style.width(text[..*end].trim_end()) <= width + 0.01;
        ends[..ends.partition_point(fits)].last().copied()
    };
    let fitting = last_to_fit(words.collect()).or_else(|| last_to_fit(letters().collect()));
    fitting.or_else(|| letters().next()).unwrap_or(text.len())
}

/// What `set` makes at the largest size of type, in steps between these two, at which it makes
/// anything.
pub fn shrink_to_fit<T>(largest: f32, smallest: f32, set: impl Fn(f32) -> Option<T>) -> Option<T> {
    const HALVINGS: usize = 5;
    set(largest).or_else(|| {
        let (mut best, mut fits, mut overflows) = (set(smallest)?, smallest, largest);
        for _ in 0..HALVINGS {
            let size = (fits + overflows) / 2.0;
            match set(size) {
                Some(made) => (best, fits) = (made, size),
                None => overflows = size,
            }
        }
        Some(best)
    })
}
