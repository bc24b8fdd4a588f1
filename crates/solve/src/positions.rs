//! Counting the positions in which every chain has a liberty.
//!
//! Points are filled in one at a time. All that matters of those so far is the border, the ones
//! that still have a neighbour to come: what is on each, and which belong to one chain that has yet
//! to find a liberty. So positions are counted by their borders, and never listed.

use henka_board::{Board, Point, PointSet};
use num_bigint::BigUint;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::{Budget, Error};

/// The most borders that are held at once, which bounds the memory.
const MAX_BORDERS: usize = 2_000_000;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Cell {
    /// 0 for an empty point.
    colour: u8,
    /// 0 once it has a liberty, and until then a number that is its chain's.
    lacking: u8,
}

type Border = SmallVec<[Cell; 12]>;

/// How many ways there are to put stones of so many colours on a board, each chain with a liberty.
pub fn count_positions(board: &Board, colours: u8, budget: u64) -> Result<BigUint, Error> {
    let mut budget = Budget::new(budget);
    let mut counts = FxHashMap::from_iter([(Border::new(), BigUint::from(1_u8))]);
    let (mut points, mut to_come) = (Vec::new(), board.all().clone());
    while let Some(point) = narrowest(board, &points, &to_come) {
        to_come.remove(point);
        points.push(point);
        let is_beside = |place: &usize| board.neighbours(point).contains(&points[*place]);
        let beside: Vec<usize> = (0..points.len()).filter(is_beside).collect();
        let stays: Vec<bool> = points.iter().map(|it| waits(board, *it, &to_come) > 0).collect();
        let mut next = FxHashMap::<Border, BigUint>::default();
        for (border, count) in counts {
            budget.spend(u64::from(colours) + 1)?;
            for colour in 0..=colours {
                if let Some(border) = trimmed(&extended(&border, colour, &beside), &stays) {
                    *next.entry(border).or_default() += &count;
                }
            }
            if next.len() > MAX_BORDERS || points.len() >= u8::MAX.into() {
                return Err(Error::Unfit("the board is too wide to count its positions".into()));
            }
        }
        points.retain(|it| waits(board, *it, &to_come) > 0);
        counts = next;
    }
    Ok(counts.into_values().sum())
}

/// How many of a point's neighbours are still to come.
fn waits(board: &Board, point: Point, to_come: &PointSet) -> usize {
    board.neighbours(point).iter().filter(|next| to_come.contains(**next)).count()
}

/// The next point to fill in: the one that leaves the shortest border, beside the oldest.
fn narrowest(board: &Board, border: &[Point], to_come: &PointSet) -> Option<Point> {
    to_come.iter().min_by_key(|&point| {
        let beside = || border.iter().filter(|it| board.neighbours(point).contains(it));
        let closed = beside().filter(|it| waits(board, **it, to_come) == 1).count();
        let opened = usize::from(waits(board, point, to_come) > 0);
        let oldest = border.iter().position(|it| Some(it) == beside().next());
        (border.len() + opened - closed, oldest.unwrap_or(usize::MAX), waits(board, point, to_come))
    })
}

/// A border with one more point, which is next to those at some of its places.
fn extended(border: &Border, colour: u8, beside: &[usize]) -> Border {
    let neighbours = || beside.iter().map(|place| border[*place]);
    let breathes = colour == 0
        || neighbours().any(|it| it.colour == 0 || it.colour == colour && it.lacking == 0);
    let lacking = if breathes { 0 } else { u8::MAX };
    let is_joined = |cell: Cell| {
        cell.lacking > 0
            && (colour == 0 || colour == cell.colour)
            && neighbours().any(|it| it == cell)
    };
    let updated = |&cell: &Cell| if is_joined(cell) { Cell { lacking, ..cell } } else { cell };
    border.iter().map(updated).chain([Cell { colour, lacking }]).collect()
}

/// The cells that stay, with their chains numbered in order, unless one has left with no liberty.
fn trimmed(border: &Border, stays: &[bool]) -> Option<Border> {
    let mut kept: Border = border.iter().zip(stays).filter(|it| *it.1).map(|it| *it.0).collect();
    if border.iter().any(|cell| cell.lacking > 0 && !kept.contains(cell)) {
        return None;
    }
    let mut chains = SmallVec::<[u8; 16]>::new();
    for cell in kept.iter_mut().filter(|cell| cell.lacking > 0) {
        let known = chains.iter().position(|it| *it == cell.lacking);
        chains.extend(known.is_none().then_some(cell.lacking));
        cell.lacking = known.map_or(chains.len(), |index| index + 1) as u8;
    }
    Some(kept)
}
