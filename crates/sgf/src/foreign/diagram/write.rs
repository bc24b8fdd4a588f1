//! A position to a diagram.

use henka_stones::Colour;

use crate::value::{Size, printable};
use crate::{Setup, Spot, WriteError};

/// The text of a diagram of a whole board, from which the points of `gaps` are missing.
pub fn write_diagram(
    (width, height): (usize, usize),
    position: &Setup,
    gaps: &[Spot],
    title: &str,
) -> Result<String, WriteError> {
    Size::new(width, height).ok_or(WriteError::Size(width, height))?;
    let mut rows = vec![vec![" ."; width]; height];
    for (spots, symbol) in [(&position.black[..], " X"), (&position.white, " O"), (gaps, " _")] {
        for &(column, row) in spots {
            let point = rows.get_mut(row).and_then(|row| row.get_mut(column));
            *point.ok_or(WriteError::OffBoard((column, row)))? = symbol;
        }
    }
    let first = if position.to_move == Some(Colour::White) { 'W' } else { 'B' };
    let title: String = title.replace('\n', " ").chars().map(printable).collect();
    let heading = format!("$${first}c{height} {title}");
    let edge = format!("$$ +{}-+\n", "--".repeat(width));
    let rows: String = rows.iter().rev().map(|row| format!("$$ |{} |\n", row.concat())).collect();
    Ok(format!("{}\n{edge}{rows}{edge}", heading.trim_end()))
}
