//! Blocks of text next to each other.

use unicode_width::UnicodeWidthStr;

pub const GAP: usize = 3;

/// Sets blocks of lines side by side, with their tops level. Colour codes take up no room.
pub fn side_by_side(blocks: &[String]) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        let width = block_width(block) + GAP;
        for (line, part) in lines.iter_mut().zip(block.lines().chain(std::iter::repeat(""))) {
            line.push_str(part);
            line.push_str(&" ".repeat(width - visible_width(part)));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

/// Sets blocks side by side, and starts a new row of them where the next would not fit.
pub fn flowed(blocks: &[String], columns: Option<usize>) -> String {
    let (mut rows, mut first, mut used) = (Vec::new(), 0, 0);
    for (index, block) in blocks.iter().enumerate() {
        if index > first && columns.is_some_and(|columns| used + block_width(block) > columns) {
            rows.push(side_by_side(&blocks[first..index]));
            (first, used) = (index, 0);
        }
        used += block_width(block) + GAP;
    }
    rows.push(side_by_side(&blocks[first..]));
    rows.join("\n").trim_end().to_owned()
}

pub fn block_width(block: &str) -> usize {
    block.lines().map(visible_width).max().unwrap_or(0)
}

fn visible_width(line: &str) -> usize {
    let mut pieces = line.split("\x1b[");
    let first = pieces.next();
    let after_codes = pieces.filter_map(|piece| piece.split_once('m')).map(|(_, text)| text);
    first.into_iter().chain(after_codes).map(UnicodeWidthStr::width).sum()
}
