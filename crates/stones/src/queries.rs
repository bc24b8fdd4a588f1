//! Questions about a position.

use henka_board::{Point, PointSet};

use crate::chain::Chain;
use crate::links::for_neighbours;
use crate::position::key;
use crate::{Colour, Colours, Position};

/// What an ordinary go move would do, worked out without making it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Forecast {
    /// Whether it takes the last liberty of a chain of another colour.
    pub captures: bool,
    /// Whether its own chain has a liberty once those are off.
    pub breathes: bool,
    /// Whether the point has neighbours, and all hold stones of its own colour.
    pub fills_eye: bool,
    /// Whether all its neighbours are stones of one colour and none is in atari, so that it is an
    /// eye to that colour and suicide to every other until one of them is.
    pub is_dormant: bool,
}

impl Position {
    #[inline]
    fn chain_at(&self, stone: Point) -> &Chain {
        &self.links.chains[self.links.cells[stone.index()].head.index()]
    }

    /// Every stone with its colour, in point order.
    pub fn iter(&self) -> impl Iterator<Item = (Point, Colour)> + '_ {
        self.board().points().filter_map(|point| Some((point, self.at(point)?)))
    }

    /// The stones of every colour.
    #[inline]
    pub fn occupied(&self) -> PointSet {
        let usual = Colours::from_iter([Colour::Black, Colour::White]);
        let stones = self.stones_of(Colour::Black) | self.stones_of(Colour::White);
        if usual.contains_all(self.colours) {
            return stones;
        }
        self.colours.iter().fold(stones, |all, colour| &all | self.stones_of(colour))
    }

    /// The empty points.
    #[inline]
    pub fn empty(&self) -> PointSet {
        self.board().all() - &self.occupied()
    }

    /// The stones of the chain that holds this stone.
    #[inline]
    pub fn chain(&self, stone: Point) -> impl Iterator<Item = Point> + '_ {
        let next = |point: &Point| Some(self.links.cells[point.index()].next);
        std::iter::successors(Some(stone), next).take(self.chain_size(stone))
    }

    /// A point that stands for this stone's chain until the position changes.
    #[inline]
    pub fn chain_head(&self, stone: Point) -> Point {
        self.links.cells[stone.index()].head
    }

    /// How many stones this stone's chain has.
    #[inline]
    pub fn chain_size(&self, stone: Point) -> usize {
        self.chain_at(stone).size()
    }

    /// Every chain that has a stone among these points, whole. Stones count by their first colour.
    pub fn chains_at(&self, points: &PointSet) -> PointSet {
        let mut chains = PointSet::new();
        for point in points.iter() {
            if self.at(point).is_some() && !chains.contains(point) {
                chains |= &self.chain(point).collect();
            }
        }
        chains
    }

    /// Whether this stone's chain has a liberty.
    #[inline]
    pub fn has_liberty(&self, stone: Point) -> bool {
        self.chain_at(stone).has_liberty()
    }

    /// The liberty of this stone's chain, if it is in atari.
    #[inline]
    pub fn only_liberty(&self, stone: Point) -> Option<Point> {
        self.chain_at(stone).only_liberty()
    }

    /// The empty points next to any of these.
    pub fn liberties(&self, stones: &PointSet) -> PointSet {
        &self.board().around(stones) - &self.occupied()
    }

    /// Whether an empty point has neighbours, and all hold stones of this colour.
    #[inline]
    pub fn is_eye(&self, point: Point, colour: Colour) -> bool {
        let neighbours = self.board().neighbours(point);
        !neighbours.is_empty() && neighbours.iter().all(|next| self.at(*next) == Some(colour))
    }

    /// Every point that [is an eye](Self::is_eye) of this colour.
    pub fn eyes(&self, colour: Colour) -> PointSet {
        let (board, own) = (self.board(), self.stones_of(colour));
        &(&self.empty() & &board.beside(own)) - &board.beside(&(board.all() - own))
    }

    /// What a stone on this empty point would do.
    #[inline(always)]
    pub fn forecast(&self, point: Point, colour: Colour) -> Forecast {
        let (cells, chains, rim) =
            (&self.links.cells[..], &self.links.chains[..], self.board().rim());
        // A bit for each colour beside the point, and one for no stone.
        let bit = |stone: Option<Colour>| 1u32 << stone.map_or(8, |colour| colour as u32);
        let (mut short, mut ample) = (0, 0);
        for_neighbours!(next of point, self.board() => {
            let cell = cells[next.index()];
            let seen = bit(cell.stone) * u32::from(next != rim);
            let is_short = u32::from(chains[cell.head.index()].is_short_of_liberties());
            short |= seen * is_short;
            ample |= seen * (1 - is_short);
        });
        let (own, seen, playing) =
            (bit(Some(colour)), short | ample, (1 << Colour::MOST_PLAYING) - 1);
        let captures = short & playing & !own != 0;
        Forecast {
            captures,
            breathes: captures | (seen & bit(None) | ample & own != 0),
            fills_eye: seen == own,
            is_dormant: (short == 0)
                & (ample & playing).is_power_of_two()
                & (ample & !playing == 0),
        }
    }

    /// How many stones a stone on this empty point would leave in atari or worse, itself included.
    /// None, if it captures.
    #[inline(always)]
    pub fn self_atari(&self, point: Point, colour: Colour) -> usize {
        match *self.board().padded_neighbours(point) {
            [a, b, c, d] => self.self_atari_among(point, colour, &[a, b, c, d]),
            ref others => self.self_atari_among(point, colour, others),
        }
    }

    #[inline(always)]
    fn self_atari_among(&self, point: Point, colour: Colour, neighbours: &[Point]) -> usize {
        let (cells, mut joined, mut captures) = (&self.links.cells[..], Chain::STONE, false);
        for (index, &next) in neighbours.iter().enumerate() {
            let cell = cells[next.index()];
            let (chain, is_own) =
                (self.links.chains[cell.head.index()], cell.stone == Some(colour));
            let earlier = neighbours[..index].iter();
            let is_new =
                earlier.fold(is_own, |new, at| new & (cells[at.index()].head != cell.head));
            joined.add(chain.only_if(is_new));
            joined.add(Chain::liberty(next, cell.stone.is_none()));
            joined.subtract(Chain::liberty(point, is_own));
            captures |=
                cell.stone.is_some_and(Colour::plays) & !is_own & chain.is_short_of_liberties();
        }
        joined.size() * usize::from(joined.is_short_of_liberties() & !captures)
    }

    /// The hash of the position with a stone on this empty point, and its captures off.
    #[inline(always)]
    pub fn hash_after(&self, point: Point, colour: Colour, forecast: Forecast) -> u64 {
        let hash = self.hash() ^ key(point, colour);
        if forecast.captures { hash ^ self.hash_of_captures(point, colour) } else { hash }
    }

    fn hash_of_captures(&self, point: Point, colour: Colour) -> u64 {
        let doomed = self.rival_ataris_near(point, colour);
        let (mut heads, mut hash) = (smallvec::SmallVec::<[Point; 8]>::new(), 0);
        for head in doomed.map(|stone| self.chain_head(stone)) {
            if let Some(owner) = self.at(head).filter(|_| !heads.contains(&head)) {
                heads.push(head);
                hash = self.chain(head).fold(hash, |hash, stone| hash ^ key(stone, owner));
            }
        }
        hash
    }
}
