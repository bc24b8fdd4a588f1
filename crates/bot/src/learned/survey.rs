//! A position as a model reads it, from the side of the seat that is to act.

use std::sync::LazyLock;

use henka_board::{Board, Point};
use henka_game::{Seat, Simulation};
use henka_stones::{Colour, Position, scramble};
use smallvec::SmallVec;

use crate::mcts::Shapes;

/// What is on a point, in two bits.
pub(super) const EMPTY: u8 = 0;
pub(super) const OWN: u8 = 1;
pub(super) const OTHER: u8 = 2;
const NOBODYS: u8 = 3;

/// For each ring of eight points with two bits each, the least of its turns and mirror images.
static UPRIGHT: LazyLock<Vec<u16>> = LazyLock::new(|| {
    let mirrored = |ring: u16| {
        (0..8).fold(0, |image, at| image | (ring >> (2 * at) & 3) << (2 * ((8 - at) % 8)))
    };
    let least = |ring: u16| (0..4).fold(ring, |least, turn| least.min(ring.rotate_left(4 * turn)));
    (0..=u16::MAX).map(|ring| least(ring).min(least(mirrored(ring)))).collect()
});

/// One point.
#[derive(Clone, Copy, Default)]
pub(super) struct Cell {
    pub owner: u8,
    /// Its chain's liberties, up to four.
    pub liberties: u8,
    /// Its chain's place in the survey's list.
    pub chain: u16,
    /// A hash of the owners and liberties of its neighbours, in any order.
    pub neighbours: u32,
    /// A bit for each owner that one of them has.
    pub beside: u8,
    /// On a lattice, the owners of the eight points round it, as they lie and turned upright.
    pub ring: [u16; 2],
}

/// The least and the greatest column and row of some stones.
#[derive(Clone, Copy)]
pub(super) struct Extent([[u8; 2]; 2]);

impl Extent {
    fn of(board: &Board, point: Point) -> Self {
        let (column, row) = board.grid().map_or((0, 0), |grid| grid.coordinates(point));
        Self([[column as u8; 2], [row as u8; 2]])
    }

    pub fn with(self, other: Self) -> Self {
        let both = |[a, b]: [u8; 2], [c, d]: [u8; 2]| [a.min(c), b.max(d)];
        Self([both(self.0[0], other.0[0]), both(self.0[1], other.0[1])])
    }

    /// Its length the longer way, and whether it touches a side that way.
    pub fn reach(self, size: [u8; 2]) -> u64 {
        let along = |axis: usize| {
            let [least, most] = self.0[axis];
            u64::from(most - least) * 2 + u64::from(least == 0 || most + 1 == size[axis])
        };
        along(0).max(along(1))
    }

    /// The steps from one point to another, across and up together.
    pub fn distance(self, other: Self) -> u8 {
        self.0[0][0].abs_diff(other.0[0][0]) + self.0[1][0].abs_diff(other.0[1][0])
    }
}

#[derive(Clone, Copy)]
pub(super) struct Chain {
    pub owner: u8,
    pub stones: u16,
    pub liberties: u16,
    pub extent: Extent,
}

/// It is filled again for each position, to spare the allocator.
#[derive(Default)]
pub(crate) struct Survey {
    /// One for each point's number, and one for the rim.
    pub(super) cells: Vec<Cell>,
    pub(super) points: Vec<Point>,
    pub(super) chains: Vec<Chain>,
    /// For each point, where it lies and which chains it touches.
    pub(super) places: Vec<(Extent, SmallVec<[u16; 4]>)>,
    /// The lattice's width and height, or zeros.
    pub(super) size: [u8; 2],
    pub(super) last: Option<Point>,
    /// A hash of the phase, and of how far the turn has come.
    pub(super) turn: u64,
    pub(super) side: u64,
    pub(super) passes: u64,
    /// How many eighths of the board are filled.
    pub(super) stage: u64,
    /// The seat's lead in awards and komi.
    pub(super) head_start: f32,
    /// The stones that it has taken, less those that the others have.
    pub(super) prisoners: f32,
}

impl Survey {
    pub fn take(&mut self, world: &Simulation, seat: Seat, shapes: &Shapes) {
        let board = world.roster().spec(seat).board;
        let (position, turn) = (world.position(board), world.turn(board));
        let (own, graph) = (world.holding(seat).unwrap_or(turn.to_move), position.board());
        self.find_chains(position, own);
        self.describe_points(graph, shapes);

        let phase =
            world.phase(board).name().bytes().fold(0, |all, it| all * 31 % 65_521 + u64::from(it));
        let others = || world.roster().colours().iter().filter(|colour| *colour != own);
        let lead = |of: &dyn Fn(Colour) -> f64| of(own) - others().map(of).sum::<f64>();
        self.size = graph.grid().map_or([0; 2], |it| [it.width() as u8, it.height() as u8]);
        self.last = world.played(board).first();
        self.turn = phase << 3
            | u64::from(turn.moves_this_turn.min(3)) << 1
            | u64::from(turn.to_move == own);
        self.side = world.side_of(seat).map_or(0, |side| side as u64 + 1);
        self.passes = turn.passes.min(2).into();
        self.stage = (8 - 8 * position.empty_points().len() / graph.len()) as u64;
        self.head_start = lead(&|colour| world.head_start(board, colour)) as f32;
        self.prisoners = lead(&|colour| world.prisoners(board)[colour].into()) as f32;
    }

    fn find_chains(&mut self, position: &Position, own: Colour) {
        let graph = position.board();
        self.cells.clear();
        self.cells.resize(graph.len() + 1, Cell { owner: NOBODYS, ..Cell::default() });
        self.points.clear();
        self.points.extend(graph.points());
        self.places.clear();
        self.places.extend(
            (0..graph.len()).map(|it| (Extent::of(graph, Point::new(it)), SmallVec::new())),
        );
        self.chains.clear();
        for &point in &self.points {
            let Some(colour) = position.at(point) else {
                self.cells[point.index()].owner = EMPTY;
                continue;
            };
            if position.chain_head(point) != point {
                continue;
            }
            let owner = if colour == own {
                OWN
            } else if colour.plays() {
                OTHER
            } else {
                NOBODYS
            };
            let mut chain =
                Chain { owner, stones: 0, liberties: 0, extent: self.places[point.index()].0 };
            for stone in position.chain(point) {
                chain.stones += 1;
                chain.extent = chain.extent.with(self.places[stone.index()].0);
                self.cells[stone.index()] =
                    Cell { owner, chain: self.chains.len() as u16, ..Cell::default() };
            }
            self.chains.push(chain);
        }
        for &point in position.empty_points() {
            let touched = &mut self.places[point.index()].1;
            for next in graph.neighbours(point).iter().map(|next| self.cells[next.index()]) {
                if matches!(next.owner, OWN | OTHER) && !touched.contains(&next.chain) {
                    touched.push(next.chain);
                    self.chains[usize::from(next.chain)].liberties += 1;
                }
            }
        }
    }

    fn describe_points(&mut self, graph: &Board, shapes: &Shapes) {
        for cell in self.cells.iter_mut().filter(|cell| matches!(cell.owner, OWN | OTHER)) {
            cell.liberties = self.chains[usize::from(cell.chain)].liberties.min(4) as u8;
        }
        let (upright, cells) = (&*UPRIGHT, &mut self.cells);
        for &point in &self.points {
            let (mut neighbours, mut beside) = (0u32, 0);
            for next in graph.neighbours(point).iter().map(|next| cells[next.index()]) {
                let kind = u64::from(next.owner << 3 | next.liberties) + 1;
                neighbours = neighbours.wrapping_add(scramble(kind) as u32);
                beside |= 1 << next.owner;
            }
            let owner = |at: &Point| cells.get(at.index()).map_or(NOBODYS, |cell| cell.owner);
            let ring = shapes.ring(point).map_or(0, |ring| {
                ring.iter().rfold(0, |code, at| code << 2 | u16::from(owner(at)))
            });
            let cell = &mut cells[point.index()];
            (cell.neighbours, cell.beside) = (neighbours, beside);
            cell.ring = [ring, upright[usize::from(ring)]];
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_and_mirroring_leave_the_known_number_of_rings() {
        // By Burnside's lemma, four colours on the eight points round a square.
        let count = (4usize.pow(8) + 2 * 4usize.pow(2) + 4usize.pow(4) + 4 * 4usize.pow(5)) / 8;
        assert_eq!(UPRIGHT.iter().collect::<std::collections::BTreeSet<_>>().len(), count);
    }
}
