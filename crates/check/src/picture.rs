//! Positions as text pictures.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Grid, Point};
use henka_draw::{Diagram, Style};
use henka_stones::{ByColour, Colour};
use henka_text::{clipped, counted};

pub(crate) type Stones = BTreeMap<Point, Colour>;

const LETTERS: ByColour<char> = ByColour(['X', 'O', 'R', 'B', 'G', 'Y', '#', '?']);
/// Empty points, and the same in a zone or under fog.
const EMPTY: &str = ".+-:*\",;&%";
/// What a drawing sets round its points: seams, bridges, and the brackets of marks.
const FRAME: &str = "~=|()<>[]";

fn is_frame(letter: char) -> bool {
    letter.is_whitespace() || letter.is_ascii_digit() || FRAME.contains(letter)
}

fn content(symbol: char) -> Result<Option<Colour>, String> {
    match Colour::ALL.into_iter().find(|it| LETTERS[*it] == symbol.to_ascii_uppercase()) {
        None if !EMPTY.contains(symbol) => Err(format!(
            "a picture has no symbol `{}`; X is black, O is white and . is empty",
            clipped(&symbol.to_string())
        )),
        colour => Ok(colour),
    }
}

/// Whether a line holds nothing but what a row of a picture can.
pub(crate) fn is_row(line: &str) -> bool {
    line.chars().all(|letter| is_frame(letter) || content(letter).is_ok())
}

/// The picture of some stones, with coordinates.
pub(crate) fn draw(board: &Arc<Board>, stones: &Stones) -> String {
    let diagram = Diagram { stones: stones.clone(), ..Diagram::new(board.clone()) };
    henka_draw::text(&diagram, Style::Plain)
}

/// Drawings next to each other, each under its heading.
pub(crate) fn captioned(drawings: impl IntoIterator<Item = (String, String)>) -> String {
    let blocks = drawings.into_iter().map(|(heading, drawing)| format!("{heading}\n{drawing}"));
    henka_draw::side_by_side(&blocks.collect::<Vec<_>>())
}

/// The stones in a picture of a board.
pub(crate) fn read(board: &Arc<Board>, lines: &[String]) -> Result<Stones, String> {
    let symbols = match board.grid() {
        Some(grid) => on_lattice(grid, lines)?,
        None => on_drawing(board, lines)?,
    };
    let stone = |(point, symbol)| content(symbol).map(|it| Some((point, it?))).transpose();
    symbols.into_iter().filter_map(stone).collect()
}

/// A row has a symbol for each of its points, or for each column. If rows are numbered, the
/// lines without a number are the frame.
fn on_lattice(grid: &Grid, lines: &[String]) -> Result<Vec<(Point, char)>, String> {
    let is_numbered = |line: &&String| line.trim().starts_with(|it: char| it.is_ascii_digit());
    let has_numbers = lines.iter().any(|line| is_numbered(&line));
    let drawn: Vec<_> = lines.iter().filter(|line| !has_numbers || is_numbered(line)).collect();
    if drawn.len() != grid.height() {
        let rows = counted(drawn.len(), "row");
        return Err(format!("the picture has {rows}, but the board has {}", grid.height()));
    }
    let mut found = Vec::new();
    for (row, line) in (0..grid.height()).rev().zip(drawn) {
        let symbols: Vec<char> = line.chars().filter(|letter| !is_frame(*letter)).collect();
        let mut places: Vec<_> = (0..grid.width()).map(|column| grid.at(column, row)).collect();
        if symbols.len() != places.len() {
            places.retain(Option::is_some);
        }
        if symbols.len() != places.len() {
            let (row, points) = (row + 1, counted(symbols.len(), "point"));
            return Err(format!("row {row} of the picture has {points}, not {}", places.len()));
        }
        for (place, symbol) in places.into_iter().zip(symbols) {
            match place {
                Some(point) => found.push((point, symbol)),
                None if content(symbol)?.is_none() => {}
                None => return Err(format!("row {} has a stone off the board", row + 1)),
            }
        }
    }
    Ok(found)
}

/// Any other board is pictured as it is drawn. Each point's place in the drawing is found by
/// spelling out the points' numbers in binary, in black and white stones.
fn on_drawing(board: &Arc<Board>, lines: &[String]) -> Result<Vec<(Point, char)>, String> {
    let drawn = |is_black: &dyn Fn(usize) -> bool| {
        let colour = |at: Point| if is_black(at.index()) { Colour::Black } else { Colour::White };
        let drawing = draw(board, &board.points().map(|at| (at, colour(at))).collect());
        cells(&drawing.lines().map(str::to_owned).collect::<Vec<_>>())
    };
    let (black, white, given) = (drawn(&|_| true), drawn(&|_| false), cells(lines));
    let bits = 0..=board.len().ilog2();
    let planes: Vec<_> = bits.map(|bit| drawn(&|index| index >> bit & 1 == 1)).collect();
    let spots = black.keys().filter(|spot| black.get(spot) != white.get(spot));
    let symbols = spots.map(|spot| {
        let digits = planes.iter().rev().map(|it| usize::from(it.get(spot) == black.get(spot)));
        let point = Point::new(digits.fold(0, |index, digit| 2 * index + digit));
        let symbol = given.get(spot).filter(|symbol| content(**symbol).is_ok());
        Ok((point, *symbol.ok_or_else(|| misdrawn(board, point))?))
    });
    symbols.collect()
}

fn misdrawn(board: &Arc<Board>, point: Point) -> String {
    let (name, empty) = (board.name(point), draw(board, &Stones::new()));
    format!("the picture has no symbol in the place of {name}; draw on a copy of this:\n\n{empty}")
}

/// The characters of some lines by row and column, whatever their common margin.
fn cells(lines: &[String]) -> BTreeMap<(usize, usize), char> {
    let lines = lines.iter().filter(|line| !line.trim().is_empty());
    let margin = lines.clone().filter_map(|line| line.chars().position(|it| !it.is_whitespace()));
    let margin = margin.min().unwrap_or(0);
    let rows = lines.enumerate().flat_map(|(row, line)| {
        line.chars().skip(margin).enumerate().map(move |(column, it)| ((row, column), it))
    });
    rows.collect()
}
