//! Keeping chains up to date as stones come and go.

use std::hint::select_unpredictable;

use henka_board::{Board, Point, PointSet};

use crate::chain::Chain;
use crate::{Colour, Colours};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Cell {
    pub stone: Option<Colour>,
    /// The colours that the stone has besides.
    pub further: Colours,
    /// The stone under which its chain's figures are kept. An empty point is its own head.
    pub head: Point,
    /// The next stone of its chain, in a ring.
    pub next: Point,
    /// Where an empty point stands in the list of empty points.
    pub slot: u16,
}

/// A cell and a chain's figures for each point, and one more for the board's rim.
#[derive(Debug, Clone)]
pub(crate) struct Links {
    pub cells: Vec<Cell>,
    pub chains: Vec<Chain>,
    /// The heads of each two chains that have been merged since the last commit, the one that was
    /// kept first. The other keeps its figures, for if they are parted again.
    pub merges: Vec<(Point, Point)>,
}

/// What a new stone has done to the chains beside it, before any is captured.
pub(crate) struct Pressure {
    /// Whether one of another colour has no liberty left.
    pub smothers: bool,
    /// Whether any, or its own, has one at most.
    pub ataris: bool,
    /// How many chains it has merged into its own.
    pub merges: u16,
}

/// Runs a statement for each padded neighbour of a point, unrolled in the usual case of four.
macro_rules! for_neighbours {
    ($next:ident of $point:expr, $board:expr => $body:block) => {
        match *$board.padded_neighbours($point) {
            [a, b, c, d] => for $next in [a, b, c, d] $body,
            ref others => for &$next in others $body,
        }
    };
}
pub(crate) use for_neighbours;

impl Links {
    pub fn new(board: &Board) -> Self {
        let cell = |at: Point| Cell {
            stone: None,
            further: Colours::default(),
            head: at,
            next: at,
            slot: at.index() as u16,
        };
        let rim = Cell { stone: Some(Colour::Unknown), ..cell(board.rim()) };
        let cells: Vec<Cell> = (0..board.len()).map(Point::new).map(cell).chain([rim]).collect();
        Self { chains: vec![Chain::default(); cells.len()], cells, merges: Vec::new() }
    }

    /// Puts a stone on.
    #[inline(always)]
    pub fn link(&mut self, board: &Board, point: Point, colour: Colour) -> Pressure {
        let (cells, chains, rim) = (&mut self.cells[..], &mut self.chains[..], board.rim());
        let (mut own, mut smothers, mut ataris) = (Chain::STONE, false, false);
        let links_neighbours = board.links_neighbours();
        let (mut friend, mut bridges) = (point, !links_neighbours);
        for_neighbours!(next of point, board => {
            let Cell { stone, head, .. } = cells[next.index()];
            own.add(Chain::liberty(next, stone.is_none()));
            let chain = &mut chains[head.index()];
            chain.subtract(Chain::liberty(point, true));
            let is_own = (stone == Some(colour)) & (next != rim);
            let is_rival = stone.is_some_and(Colour::plays) & !is_own;
            let is_friend = is_own & links_neighbours;
            smothers |= is_rival & !chain.has_liberty();
            ataris |= is_rival & chain.is_short_of_liberties();
            bridges |= is_friend & (friend != point) & (friend != head);
            friend = select_unpredictable(is_friend, head, friend);
        });
        // With no friend beside it, the stone joins its own chain of none.
        chains[point.index()] = Chain::default();
        chains[friend.index()].add(own);
        cells[point.index()].next = point;
        let after = std::mem::replace(&mut cells[friend.index()].next, point);
        let cell = &mut cells[point.index()];
        (cell.stone, cell.head, cell.next) = (Some(colour), friend, after);
        let merges = if bridges { self.bridge(board, point, colour) } else { 0 };
        ataris |= self.chains[self.cells[point.index()].head.index()].is_short_of_liberties();
        Pressure { smothers, ataris, merges }
    }

    fn bridge(&mut self, board: &Board, point: Point, colour: Colour) -> u16 {
        let before = self.merges.len();
        for next in board.linked(point) {
            let (cell, head) = (self.cells[next.index()], self.cells[point.index()].head);
            if (cell.stone == Some(colour)) & (cell.head != head) {
                self.merge(cell.head, head);
            }
        }
        (self.merges.len() - before) as u16
    }

    /// Renames the shorter chain, so that no stone is renamed more than a few times.
    #[inline]
    fn merge(&mut self, a: Point, b: Point) {
        let (cells, chains) = (&mut self.cells[..], &mut self.chains[..]);
        let shorter = chains[a.index()].size() < chains[b.index()].size();
        let (kept, lost) = select_unpredictable(shorter, (b, a), (a, b));
        self.merges.push((kept, lost));
        let absorbed = chains[lost.index()];
        chains[kept.index()].add(absorbed);
        let mut stone = lost;
        for _ in 0..absorbed.size() {
            cells[stone.index()].head = kept;
            stone = cells[stone.index()].next;
        }
        let after_kept = cells[kept.index()].next;
        cells[kept.index()].next = std::mem::replace(&mut cells[lost.index()].next, after_kept);
    }

    /// Takes a stone off. What is left of its own chain is unsound until it too is off, or mended.
    #[inline(always)]
    pub fn unlink(&mut self, board: &Board, stone: Point) {
        let (cells, chains) = (&mut self.cells[..], &mut self.chains[..]);
        (cells[stone.index()].stone, cells[stone.index()].head) = (None, stone);
        for_neighbours!(next of stone, board => {
            chains[cells[next.index()].head.index()].add(Chain::liberty(stone, true));
        });
    }

    /// Retraces the steps by which a stone was [linked](Self::link), with so many merges, which must
    /// be the last that were made in its colour. It is then to be [unlinked](Self::unlink).
    #[inline]
    pub fn retract(&mut self, board: &Board, stone: Point, merges: u16) {
        let (cells, chains) = (&mut self.cells[..], &mut self.chains[..]);
        for &(kept, lost) in self.merges.iter().rev().take(merges.into()) {
            let after_kept = cells[kept.index()].next;
            cells[kept.index()].next = std::mem::replace(&mut cells[lost.index()].next, after_kept);
            let (absorbed, mut stone) = (chains[lost.index()], lost);
            chains[kept.index()].subtract(absorbed);
            for _ in 0..absorbed.size() {
                cells[stone.index()].head = lost;
                stone = cells[stone.index()].next;
            }
        }
        let Cell { head, next: after, .. } = cells[stone.index()];
        let mut own = Chain::STONE;
        for_neighbours!(next of stone, board => {
            own.add(Chain::liberty(next, cells[next.index()].stone.is_none()));
        });
        cells[head.index()].next = after;
        chains[head.index()].subtract(own);
    }

    /// Takes a stone out of its chain's ring and figures, if it touches just one other stone of
    /// the chain, and says whether it did. What is left then needs no mending.
    pub fn prune(&mut self, board: &Board, stone: Point) -> bool {
        let (cells, rim) = (&mut self.cells[..], board.rim());
        let Cell { stone: colour, head, next: after, .. } = cells[stone.index()];
        let (mut own, mut friends) = (Chain::STONE, 0);
        for_neighbours!(next of stone, board => {
            let beside = cells[next.index()].stone;
            own.add(Chain::liberty(next, beside.is_none()));
            friends += usize::from((beside == colour) & (next != rim));
        });
        if !board.links_neighbours() {
            friends =
                board.linked(stone).iter().filter(|it| cells[it.index()].stone == colour).count();
        }
        if friends != 1 {
            return friends == 0;
        }
        let (mut chain, mut last) = (self.chains[head.index()], after);
        chain.subtract(own);
        let head = if head == stone { after } else { head };
        cells[after.index()].head = head;
        for _ in 1..chain.size() {
            last = cells[last.index()].next;
            cells[last.index()].head = head;
        }
        (cells[last.index()].next, self.chains[head.index()]) = (after, chain);
        true
    }

    /// Works out a stone's chain afresh, and adds its stones to `mended`.
    pub fn mend(&mut self, board: &Board, head: Point, mended: &mut PointSet) {
        // While it is being mended, a stone's head is the rim, which heads no chain.
        let (cells, rim) = (&mut self.cells[..], board.rim());
        let (colour, mut chain) = (cells[head.index()].stone, Chain::default());
        // The ring itself is the queue of the stones that have been reached. Where no stone is
        // reached, the rim's own link is written instead, which saves a branch.
        let (mut stone, mut last) = (head, head);
        cells[head.index()].head = rim;
        loop {
            chain.add(Chain::STONE);
            for_neighbours!(next of stone, board => {
                chain.add(Chain::liberty(next, cells[next.index()].stone.is_none()));
            });
            for &next in board.linked(stone) {
                let cell = &mut cells[next.index()];
                let is_new = (cell.stone == colour) & (cell.head != rim);
                cell.head = select_unpredictable(is_new, rim, cell.head);
                cells[select_unpredictable(is_new, last, rim).index()].next = next;
                last = select_unpredictable(is_new, next, last);
            }
            if stone == last {
                break;
            }
            stone = cells[stone.index()].next;
        }
        cells[last.index()].next = head;
        for _ in 0..chain.size() {
            cells[stone.index()].head = head;
            mended.insert(stone);
            stone = cells[stone.index()].next;
        }
        self.chains[head.index()] = chain;
    }
}
