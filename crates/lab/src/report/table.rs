//! A table of text.

use unicode_width::UnicodeWidthStr;

use super::figures::NOTHING;

#[derive(Debug, Clone)]
pub struct Table {
    pub title: String,
    /// The headings, and then each row.
    pub rows: Vec<Vec<String>>,
    /// How many columns on the left hold names. The others hold figures.
    pub names: usize,
}

impl Table {
    /// A table without the columns in which no row has anything, unless it has no rows at all. A
    /// name that the row above has too is left blank.
    pub fn new<const N: usize>(
        title: &str,
        headings: [&str; N],
        names: usize,
        rows: impl IntoIterator<Item = [String; N]>,
    ) -> Option<Self> {
        let mut rows: Vec<_> = rows.into_iter().collect();
        let is_used =
            |column: &usize| rows.iter().any(|row| !["", NOTHING].contains(&&*row[*column]));
        let used: Vec<usize> = (0..N).filter(is_used).collect();
        for index in (1..rows.len()).rev() {
            let same = (0..names).take_while(|at| rows[index][*at] == rows[index - 1][*at]).count();
            rows[index][..same].fill(String::new());
        }
        let rows = [headings.map(str::to_owned)].into_iter().chain(rows);
        let rows = rows.map(|row| used.iter().map(|column| row[*column].clone()).collect());
        let names = used.iter().filter(|column| **column < names).count();
        (used.len() > names).then(|| Self { title: title.to_owned(), rows: rows.collect(), names })
    }

    pub fn text(&self) -> String {
        let width = |column: usize| self.rows.iter().map(|row| row[column].width()).max();
        let widths: Vec<_> = (0..self.rows[0].len()).filter_map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
                let room = " ".repeat(width - cell.width());
                if column < self.names {
                    format!("  {cell}{room}")
                } else {
                    format!("  {room}{cell}")
                }
            });
            format!("\n{}", cells.collect::<String>().trim_end())
        };
        [self.title.clone()].into_iter().chain(self.rows.iter().map(line)).collect()
    }
}
