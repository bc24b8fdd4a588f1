//! Stones, chains and liberties.

use super::board::{Board, Point, Points};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
    Green,
    Yellow,
}

impl Colour {
    pub const ALL: [Self; 6] =
        [Self::Black, Self::White, Self::Red, Self::Blue, Self::Green, Self::Yellow];

    pub fn name(self) -> &'static str {
        ["black", "white", "red", "blue", "green", "yellow"][self as usize]
    }

    pub fn named(name: &str) -> Self {
        *Self::ALL.iter().find(|colour| colour.name() == name).expect(name)
    }

    /// The opponent in a game of two colours.
    pub fn other(self) -> Self {
        if self == Self::Black { Self::White } else { Self::Black }
    }
}

/// A byte for each point, since bytes compare quickly even in an unoptimised build.
#[derive(Clone, PartialEq)]
pub struct Position(Vec<u8>);

const EMPTY: u8 = u8::MAX;

impl Position {
    pub fn empty(board: &Board) -> Self {
        Self(vec![EMPTY; board.names.len()])
    }

    pub fn at(&self, point: Point) -> Option<Colour> {
        if self.is_empty(point) { None } else { Some(Colour::ALL[self.0[point] as usize]) }
    }

    pub fn is_empty(&self, point: Point) -> bool {
        self.0[point] == EMPTY
    }

    pub fn put(&mut self, point: Point, colour: Colour) {
        self.0[point] = colour as u8;
    }

    pub fn clear(&mut self, point: Point) {
        self.0[point] = EMPTY;
    }

    pub fn stones(&self) -> impl Iterator<Item = (Point, Colour)> {
        (0..self.0.len()).filter_map(|point| Some((point, self.at(point)?)))
    }

    pub fn chain(&self, board: &Board, stone: Point) -> Vec<Point> {
        board.flood(stone, |point| self.0[point] == self.0[stone])
    }

    pub fn liberties(&self, board: &Board, chain: &[Point]) -> usize {
        board.around(chain).filter(|&point| self.is_empty(point)).collect::<Points>().len()
    }

    pub fn in_atari(&self, board: &Board, stone: Point) -> bool {
        !self.is_empty(stone) && self.liberties(board, &self.chain(board, stone)) == 1
    }

    /// The chains without a liberty, among those with a stone on one of these points.
    pub fn smothered(&self, board: &Board, among: impl Iterator<Item = Point>) -> Vec<Vec<Point>> {
        let breathes = |stone: Point| board.neighbours[stone].iter().any(|&to| self.is_empty(to));
        let (mut judged, mut found) = (vec![false; self.0.len()], vec![]);
        for point in among {
            if judged[point] || self.is_empty(point) || breathes(point) {
                continue;
            }
            let chain = self.chain(board, point);
            chain.iter().for_each(|&stone| judged[stone] = true);
            if !chain.iter().any(|&stone| breathes(stone)) {
                found.push(chain);
            }
        }
        found
    }
}
