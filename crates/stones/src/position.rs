//! The one type that owns stones, chains and hash, so that they cannot drift apart.

use std::sync::Arc;

use henka_board::{Board, Point, PointSet};
use smallvec::SmallVec;

use crate::chain::Chain;
use crate::{ByColour, Colour};

/// Mixes a number so that every bit of it affects every bit of the result (SplitMix64).
#[inline]
pub fn scramble(number: u64) -> u64 {
    let mut mixed = number.wrapping_add(0x9e37_79b9_7f4a_7c15);
    mixed = (mixed ^ (mixed >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    mixed ^ (mixed >> 31)
}

/// The Zobrist key of a stone.
#[inline]
pub(crate) fn key(point: Point, colour: Colour) -> u64 {
    scramble((point.index() as u64) << 3 | colour as u64)
}

/// One stone coming or going.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Change {
    pub point: Point,
    pub colour: Colour,
    pub placed: bool,
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    pub stone: Option<Colour>,
    /// The stone under which its chain's figures are kept.
    pub head: Point,
    /// The next stone of its chain, in a ring.
    pub next: Point,
    /// Where an empty point stands in the list of empty points.
    slot: u16,
}

/// Stones on a board. Chains without a liberty may stand; removing them is a rule's business.
#[derive(Debug, Clone)]
pub struct Position {
    board: Arc<Board>,
    pub(crate) stones: Stones,
}

/// All that changes, apart from the board so that both can be borrowed at once.
#[derive(Debug, Clone)]
pub(crate) struct Stones {
    pub cells: Vec<Cell>,
    pub chains: Vec<Chain>,
    empty: Vec<Point>,
    by_colour: ByColour<PointSet>,
    hash: u64,
    changes: Vec<Change>,
}

impl Position {
    /// An empty board.
    pub fn new(board: Arc<Board>) -> Self {
        let cell = |at: Point| Cell { stone: None, head: at, next: at, slot: at.index() as u16 };
        let stones = Stones {
            cells: board.points().map(cell).collect(),
            chains: vec![Chain::default(); board.len()],
            empty: board.points().collect(),
            by_colour: ByColour::default(),
            hash: 0,
            changes: Vec::new(),
        };
        Self { board, stones }
    }

    /// A board with these stones on it.
    pub fn with_stones(
        board: Arc<Board>,
        stones: impl IntoIterator<Item = (Point, Colour)>,
    ) -> Self {
        let mut position = Self::new(board);
        for (point, colour) in stones {
            position.set(point, Some(colour));
        }
        position.commit();
        position
    }

    /// The board that it is on.
    #[inline]
    pub fn board(&self) -> &Arc<Board> {
        &self.board
    }

    /// Keeps the stones and their changes, under the edges of a board with the same points.
    pub fn rewire(&mut self, board: Arc<Board>) {
        let changes = std::mem::take(&mut self.stones.changes);
        *self = Self::with_stones(board, self.iter());
        self.stones.changes = changes;
    }

    /// The stone on a point.
    #[inline]
    pub fn at(&self, point: Point) -> Option<Colour> {
        self.stones.cells[point.index()].stone
    }

    /// The stones of one colour.
    #[inline]
    pub fn stones_of(&self, colour: Colour) -> &PointSet {
        &self.stones.by_colour[colour]
    }

    /// The empty points, in no stated order.
    #[inline]
    pub fn empty_points(&self) -> &[Point] {
        &self.stones.empty
    }

    /// A hash of the stones, the same on every machine.
    #[inline]
    pub fn hash(&self) -> u64 {
        self.stones.hash
    }

    /// Puts a stone on an empty point. Nothing is captured.
    #[inline]
    pub fn place(&mut self, point: Point, colour: Colour) {
        debug_assert!(self.at(point).is_none());
        self.stones.note(Change { point, colour, placed: true });
        self.stones.link(&self.board, point, colour);
    }

    /// Takes off the whole chain of the stone on a point, and says how long it was.
    pub fn remove_chain(&mut self, stone: Point) -> usize {
        let Some(colour) = self.at(stone) else { return 0 };
        let size = self.chain_size(stone);
        self.stones.unlink_chain(&self.board, stone, |stones, point| {
            stones.note(Change { point, colour, placed: false });
        });
        size
    }

    /// Takes off whatever stones are on these points. Chains may split.
    pub fn remove(&mut self, points: &PointSet) {
        let mut staying = SmallVec::<[(Point, Colour); 32]>::new();
        for stone in points.iter() {
            let Some(colour) = self.at(stone) else { continue };
            self.stones.unlink_chain(&self.board, stone, |stones, point| {
                if points.contains(point) {
                    stones.note(Change { point, colour, placed: false });
                } else {
                    staying.push((point, colour));
                }
            });
        }
        for (point, colour) in staying {
            self.stones.link(&self.board, point, colour);
        }
    }

    /// Makes a point hold this stone, or none, whatever it held.
    pub fn set(&mut self, point: Point, stone: Option<Colour>) {
        if self.at(point).is_some() {
            self.remove(&PointSet::of(point));
        }
        if let Some(colour) = stone {
            self.place(point, colour);
        }
    }

    /// Every change since the last commit, oldest first.
    #[inline]
    pub fn changes(&self) -> &[Change] {
        &self.stones.changes
    }

    /// Forgets the changes, which can then not be rolled back.
    #[inline]
    pub fn commit(&mut self) {
        self.stones.changes.clear();
    }

    /// Undoes all but the first `kept` changes.
    pub fn roll_back(&mut self, kept: usize) {
        for index in (kept..self.changes().len()).rev() {
            let change = self.changes()[index];
            self.set(change.point, (!change.placed).then_some(change.colour));
        }
        self.stones.changes.truncate(kept);
    }
}

impl Stones {
    /// Keeps all but the chains in step with a change.
    #[inline]
    fn note(&mut self, change: Change) {
        let Change { point, colour, placed } = change;
        self.hash ^= key(point, colour);
        self.changes.push(change);
        if placed {
            self.by_colour[colour].insert(point);
            let slot = self.cells[point.index()].slot;
            self.empty.swap_remove(slot.into());
            if let Some(moved) = self.empty.get(usize::from(slot)) {
                self.cells[moved.index()].slot = slot;
            }
        } else {
            self.by_colour[colour].remove(point);
            self.cells[point.index()].slot = self.empty.len() as u16;
            self.empty.push(point);
        }
    }

    #[inline]
    fn link(&mut self, board: &Board, point: Point, colour: Colour) {
        let mut own = Chain::default();
        own.size = 1;
        let mut has_friend = false;
        for &next in board.neighbours(point) {
            let cell = self.cells[next.index()];
            match cell.stone {
                None => own.gain(next),
                Some(stone) => {
                    self.chains[cell.head.index()].lose(point);
                    has_friend |= stone == colour;
                }
            }
        }
        let cell = &mut self.cells[point.index()];
        (cell.stone, cell.head, cell.next) = (Some(colour), point, point);
        self.chains[point.index()] = own;
        if has_friend {
            for &next in board.neighbours(point) {
                let (cell, head) = (self.cells[next.index()], self.cells[point.index()].head);
                if cell.stone == Some(colour) && cell.head != head {
                    self.merge(cell.head, head);
                }
            }
        }
    }

    /// Renames the shorter chain, so that no stone is renamed more than a few times.
    #[inline]
    fn merge(&mut self, a: Point, b: Point) {
        let shorter = self.chains[a.index()].size < self.chains[b.index()].size;
        let (kept, lost) = if shorter { (b, a) } else { (a, b) };
        let absorbed = self.chains[lost.index()];
        self.chains[kept.index()].absorb(absorbed);
        let mut stone = lost;
        for _ in 0..absorbed.size {
            self.cells[stone.index()].head = kept;
            stone = self.cells[stone.index()].next;
        }
        let (after_kept, after_lost) =
            (self.cells[kept.index()].next, self.cells[lost.index()].next);
        self.cells[kept.index()].next = after_lost;
        self.cells[lost.index()].next = after_kept;
    }

    #[inline]
    fn unlink_chain(
        &mut self,
        board: &Board,
        start: Point,
        mut each: impl FnMut(&mut Self, Point),
    ) {
        let head = self.cells[start.index()].head;
        let mut stone = start;
        for _ in 0..self.chains[head.index()].size {
            self.cells[stone.index()].stone = None;
            for next in board.neighbours(stone) {
                let cell = self.cells[next.index()];
                if cell.stone.is_some() && cell.head != head {
                    self.chains[cell.head.index()].gain(stone);
                }
            }
            each(self, stone);
            stone = self.cells[stone.index()].next;
        }
    }
}
