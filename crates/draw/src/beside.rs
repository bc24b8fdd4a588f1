//! Blocks of text next to each other.

use unicode_width::UnicodeWidthStr;

const GAP: usize = 3;

/// Sets blocks of lines side by side, with their tops level. Colour codes take up no room.
pub fn side_by_side(blocks: &[String]) -> String {
    let height = blocks.iter().map(|block| block.lines().count()).max().unwrap_or(0);
    let mut lines = vec![String::new(); height];
    for block in blocks.iter().filter(|block| !block.is_empty()) {
        let width = block.lines().map(visible_width).max().unwrap_or(0) + GAP;
        for (line, part) in lines.iter_mut().zip(block.lines().chain(std::iter::repeat(""))) {
            line.push_str(part);
            line.push_str(&" ".repeat(width - visible_width(part)));
        }
    }
    lines.iter().map(|line| line.trim_end().to_owned() + "\n").collect()
}

fn visible_width(line: &str) -> usize {
    let mut pieces = line.split("\x1b[");
    let first = pieces.next();
    let after_codes = pieces.filter_map(|piece| piece.split_once('m')).map(|(_, text)| text);
    first.into_iter().chain(after_codes).map(UnicodeWidthStr::width).sum()
}
