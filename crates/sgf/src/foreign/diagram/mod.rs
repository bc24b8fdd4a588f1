//! The text diagrams of Sensei's Library: a heading, then rows of symbols, each line after `$$`.

mod caption;
mod grid;
mod write;

use std::collections::BTreeMap;

use henka_stones::Colour;

use super::transcript::Transcript;
use super::{after, lines};
use crate::{MainLine, Marker, Setup, SgfError, Spot, Step};
use caption::{Caption, Place};
use grid::{Grid, Symbol};
pub use write::write_diagram;

/// What follows the `$$` of a line, with the line's number.
type Line<'a> = (&'a str, usize);

pub(super) fn is_sign(line: &str) -> bool {
    content(line).is_some()
}

/// What follows `$$`. Forums put a diagram between `[go]` tags, and quote it after `>`.
fn content(line: &str) -> Option<&str> {
    let line = line.trim_start_matches(['>', ' ']);
    let line = after(line, "[go]").unwrap_or(line).trim_start().strip_prefix("$$")?;
    Some(line.strip_suffix("[/go]").unwrap_or(line).trim_end())
}

pub(super) fn read(text: &str, wanted: usize) -> Result<MainLine, SgfError> {
    let diagrams = diagrams(text);
    let games = diagrams.len();
    let lines =
        diagrams.get(wanted.wrapping_sub(1)).ok_or(SgfError::NoSuchGame { wanted, games })?;
    let (first, line) = lines[0];
    let has_heading = !grid::is_drawing(first);
    let caption = Caption::read(if has_heading { first } else { "" });
    let grid = Grid::read(&lines[usize::from(has_heading)..], caption.size, line)?;
    let mut game = Transcript::new(grid.size);
    game.note("GN", caption.title);
    if grid.is_adrift {
        let side = grid.size.width;
        game.warnings.add(
            line,
            format_args!(
                "the diagram lacks the edges that would show where it lies, so it is centred on a \
             {side}x{side} board"
            ),
        );
    }
    game.steps.push(Step::Setup(Setup { to_move: Some(caption.first), ..Setup::default() }));
    let mut gaps = Vec::new();
    for (spot, symbol, _) in &grid.points {
        match symbol {
            Symbol::Stone(colour) => game.put(*colour, *spot),
            Symbol::Gap => gaps.push(*spot),
            Symbol::Empty | Symbol::Letter(_) | Symbol::Number(_) => {}
        }
    }
    play(moves(&grid, &caption, line)?, caption.first, &mut game);
    Ok(MainLine { games, markers: Vec::from_iter(Marker::gaps(&gaps, line)), ..game.finish() })
}

/// Other text divides two diagrams, and so does a heading.
fn diagrams(text: &str) -> Vec<Vec<Line<'_>>> {
    let (mut diagrams, mut is_open) = (Vec::<Vec<Line>>::new(), false);
    let mut previous = 0;
    for (line, number) in lines(text) {
        let follows_gap = std::mem::replace(&mut previous, number) + 1 < number;
        let Some(content) = content(line) else {
            is_open = false;
            continue;
        };
        let is_heading =
            Caption::has_settings(content) || follows_gap && !grid::is_drawing(content);
        match diagrams.last_mut() {
            Some(diagram) if is_open && !is_heading => diagram.push((content, number)),
            _ => diagrams.push(vec![(content, number)]),
        }
        is_open = true;
    }
    diagrams
}

/// Each move by its number, with its point, unless it is a pass, and its line.
type Moves = BTreeMap<usize, (Option<Spot>, usize)>;

fn moves(grid: &Grid, caption: &Caption, line: usize) -> Result<Moves, SgfError> {
    let mut moves = Moves::new();
    for &(spot, symbol, line) in &grid.points {
        if let Symbol::Number(number) = symbol
            && moves.insert(caption.ordinal(number), (Some(spot), line)).is_some()
        {
            return Err(SgfError::NumberedTwice { line, number });
        }
    }
    for (number, place) in caption.further_moves() {
        let point = match place {
            Place::Nowhere => Some(None),
            Place::Move(other) => moves.get(&other).map(|(point, _)| *point),
            Place::Letter(letter) => {
                let lettered = grid.points.iter().find(|it| it.1 == Symbol::Letter(letter));
                lettered.map(|(spot, ..)| Some(*spot))
            }
        };
        if let Some(point) = point {
            moves.entry(number).or_insert((point, line));
        }
    }
    Ok(moves)
}

/// The odd moves are of one colour and the even ones of the other, even where one is missing.
fn play(moves: Moves, first: Colour, game: &mut Transcript) {
    let second = if first == Colour::Black { Colour::White } else { Colour::Black };
    let mut expected = 1;
    for (number, (point, line)) in moves {
        let colour = if number % 2 == 1 { first } else { second };
        if number != expected {
            game.warnings.add(line, format_args!("the diagram does not show its move {expected}"));
            game.steps.push(Step::Setup(Setup { to_move: Some(colour), ..Setup::default() }));
        }
        game.play(colour, point, line);
        expected = number + 1;
    }
}
