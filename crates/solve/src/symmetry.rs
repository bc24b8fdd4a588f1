//! The turns and mirror images of a board.
//!
//! A script need not treat them alike, so they are never part of a proof. They say only what to try
//! first, and what is not worth trying.

use std::array::from_fn;

use henka_board::{Board, Point};
use henka_game::{Seat, Simulation};
use henka_stones::scramble;

/// What stands for a possible ko on a point, where a smaller number is a stone's colour.
const KO: usize = 15;

pub(crate) struct Symmetries {
    /// For each, where it takes each point.
    maps: Vec<Vec<Point>>,
    /// For each point and each thing that can be on it, its key under every symmetry.
    keys: Vec<[[u64; 8]; KO + 1]>,
}

/// What a position has in common with its images.
#[derive(Clone, Copy)]
pub(crate) struct Likeness {
    pub key: u64,
    /// The symmetry that turns this one upright.
    turn: usize,
}

impl Symmetries {
    pub fn of(board: &Board) -> Self {
        let mut maps = vec![(0..board.len()).map(Point::new).collect()];
        maps.extend((1..8).filter_map(|which| map(board, which)));
        let keys = (0..board.len()).map(|at| from_fn(|what| keys(&maps, Point::new(at), what)));
        Self { keys: keys.collect(), maps }
    }

    /// That of a position in which a seat is to act.
    pub fn likeness(&self, world: &Simulation, seat: Seat) -> Likeness {
        let (position, turn) = (world.position(0), world.turn(0));
        // A lone stone in atari that has just been played may be a ko.
        let is_lone = |at: &Point| position.at(*at).is_some() && position.chain_size(*at) == 1;
        let ko = world
            .played(0)
            .first()
            .filter(|at| is_lone(at) && position.only_liberty(*at).is_some());
        let stones = position.iter().map(|(at, colour)| (at, colour as usize));
        let keys = stones.chain(ko.map(|at| (at, KO))).fold([0; 8], |all, (point, what)| {
            let known = self.keys.get(point.index()).map(|it| it[what]);
            let own = known.unwrap_or_else(|| keys(&self.maps, point, what));
            from_fn(|turn| all[turn] ^ own[turn])
        });
        let upright = (0..self.maps.len()).min_by_key(|it| keys[*it]).unwrap_or(0);
        let course = [seat.index() as u32, turn.passes, turn.moves_this_turn, turn.to_move as u32];
        let key = course
            .iter()
            .fold(keys[upright] ^ world.notes(), |all, it| scramble(all ^ u64::from(*it)));
        Likeness { key, turn: upright }
    }

    /// Where a point of a position is once that has been turned upright.
    pub fn upright(&self, likeness: Likeness, point: Point) -> Point {
        self.maps[likeness.turn].get(point.index()).copied().unwrap_or(point)
    }
}

/// The keys of a thing on a point. A point that play has added stays where it is.
fn keys(maps: &[Vec<Point>], point: Point, what: usize) -> [u64; 8] {
    from_fn(|turn| {
        let image = maps.get(turn).and_then(|map| map.get(point.index())).unwrap_or(&point);
        scramble((image.index() as u64 + 1) << 4 | what as u64)
    })
}

/// One of the eight symmetries of a square, if the board has it.
fn map(board: &Board, which: usize) -> Option<Vec<Point>> {
    let grid = board.grid().filter(|_| board.all().len() == board.len())?;
    let image = |point| {
        let (column, row) = grid.coordinates(point);
        let column = if which & 1 == 1 { grid.width().checked_sub(column + 1)? } else { column };
        let row = if which & 2 == 2 { grid.height().checked_sub(row + 1)? } else { row };
        if which & 4 == 4 { grid.at(row, column) } else { grid.at(column, row) }
    };
    let map: Vec<Point> = board.points().map(image).collect::<Option<_>>()?;
    let is_kept =
        |(a, b): (Point, Point)| board.neighbours(map[a.index()]).contains(&map[b.index()]);
    board.edges().all(is_kept).then_some(map)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_square_has_eight_and_an_oblong_four() {
        let count =
            |width, height| Symmetries::of(&Board::rectangle(width, height).unwrap()).maps.len();
        assert_eq!([count(4, 4), count(3, 4)], [8, 4]);
    }
}
