//! Reading a line of bounded length.

use std::io::{self, BufRead, Read};

/// One line of a stream.
#[derive(Debug, PartialEq, Eq)]
pub struct Line {
    /// The line with its ending, or as much of its start as was kept.
    pub text: String,
    /// Whether it was longer than the limit, so that the rest of it was skipped.
    pub is_cut: bool,
}

/// The next line, which may have `limit` bytes, or nothing at the end of the input.
pub fn read_line(input: &mut impl BufRead, limit: usize) -> io::Result<Option<Line>> {
    let mut bytes = Vec::new();
    input.take(limit as u64 + 1).read_until(b'\n', &mut bytes)?;
    let is_cut = bytes.len() > limit && !bytes.ends_with(b"\n");
    if is_cut {
        input.skip_until(b'\n')?;
    }
    Ok((!bytes.is_empty()).then(|| Line { text: String::from_utf8_lossy(&bytes).into(), is_cut }))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_past_the_limit_is_cut_and_the_next_is_whole() {
        let mut input = &b"abc\nabcdefg\nab"[..];
        let lines = std::iter::from_fn(|| read_line(&mut input, 3).unwrap());
        let lines: Vec<_> = lines.map(|line| (line.text, line.is_cut)).collect();
        assert_eq!(lines, [("abc\n".into(), false), ("abcd".into(), true), ("ab".into(), false)]);
    }
}
