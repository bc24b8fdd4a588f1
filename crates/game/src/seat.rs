//! Seats, sides and viewers. A seat acts, a colour is a kind of stone, and a side wins.

use std::ops::{BitAnd, BitOr};

use henka_stones::{Colour, Colours};
use henka_text::unknown;

use crate::Refusal;

/// Someone who acts in a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat(pub(crate) u8);

impl Seat {
    /// The most seats that a game can have.
    pub const MOST: usize = 31;

    /// Its place in the list of seats.
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Someone who looks at a game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Viewer {
    /// A seat, which sees what it was told.
    Seat(Seat),
    /// The public, which sees what it was told.
    Spectator,
    /// The referee, who sees everything.
    Referee,
}

/// Some seats, and perhaps the spectators. The referee is in every audience.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Audience(u32);

impl Audience {
    /// Only the referee.
    pub const NOBODY: Self = Self(0);
    /// The spectators.
    pub const SPECTATORS: Self = Self(1 << Seat::MOST);
    /// All seats and the spectators.
    pub const EVERYONE: Self = Self(u32::MAX);

    /// Whether a viewer is in it.
    pub fn includes(self, viewer: Viewer) -> bool {
        match viewer {
            Viewer::Seat(seat) => self.has(seat),
            Viewer::Spectator => self & Self::SPECTATORS != Self::NOBODY,
            Viewer::Referee => true,
        }
    }

    /// Whether a seat is in it.
    #[inline]
    pub fn has(self, seat: Seat) -> bool {
        self.0 >> seat.0 & 1 == 1
    }

    /// Whether it holds only the referee.
    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NOBODY
    }

    /// Its seats, in order.
    #[inline]
    pub fn seats(self) -> impl Iterator<Item = Seat> {
        let mut bits = self.0 & !Self::SPECTATORS.0;
        std::iter::from_fn(move || {
            let seat = (bits != 0).then(|| Seat(bits.trailing_zeros() as u8))?;
            bits &= bits - 1;
            Some(seat)
        })
    }

    pub(crate) fn bits(self) -> u32 {
        self.0
    }

    /// The seat whose turn it is after so many turns, if its seats take them in order.
    #[inline(always)]
    pub(crate) fn in_turn(self, turns: impl FnOnce() -> u32) -> Option<Seat> {
        match self.0 {
            0 => None,
            bits if bits & (bits - 1) == 0 => Some(Seat(bits.trailing_zeros() as u8)),
            bits => self.seats().nth((turns() % bits.count_ones()) as usize),
        }
    }

    #[inline]
    pub(crate) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl From<Seat> for Audience {
    #[inline]
    fn from(seat: Seat) -> Self {
        Self(1 << seat.0)
    }
}

impl FromIterator<Seat> for Audience {
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NOBODY, |all, seat| all | seat.into())
    }
}

impl BitOr for Audience {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for Audience {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

/// Some seats, named outright or by the colours that they hold when it matters.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct Party {
    pub seats: Audience,
    pub colours: Colours,
}

impl From<Seat> for Party {
    fn from(seat: Seat) -> Self {
        Self { seats: seat.into(), ..Self::default() }
    }
}

/// A seat as a rule declares it.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SeatSpec {
    /// What it is called.
    pub name: String,
    /// The colour that it holds from the start.
    pub colour: Option<Colour>,
    /// The board at which it sits, from 0.
    pub board: usize,
    /// The side that it wins with, if that is not its colour.
    pub side: Option<String>,
    /// Whether it only officiates: it never holds a colour, and may act at any time in play.
    pub official: bool,
}

/// Who takes part in a game. It never changes once the game has begun.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Roster {
    pub(crate) seats: Vec<SeatSpec>,
    pub(crate) sides: Vec<String>,
    /// Whether the sides are the seats' own, and not the colours.
    pub(crate) named_sides: bool,
    pub(crate) colours: Colours,
    pub(crate) boards: usize,
    /// The seats at each board.
    seated: [Audience; Self::MOST_BOARDS],
}

impl Roster {
    /// The most boards that a game can have.
    pub const MOST_BOARDS: usize = 8;

    pub(crate) fn new(seats: Vec<SeatSpec>, colours: Colours, boards: usize) -> Self {
        let mut sides: Vec<String> =
            seats.iter().filter(|it| !it.official).filter_map(|it| it.side.clone()).collect();
        sides.sort();
        sides.dedup();
        let named_sides = !sides.is_empty();
        if !named_sides {
            sides.extend(colours.iter().map(|colour| colour.to_string()));
        }
        let numbered = || (0..Seat::MOST as u8).map(Seat).zip(&seats);
        let seated = std::array::from_fn(|board| {
            numbered().filter(|it| it.1.board == board).map(|it| it.0).collect()
        });
        Self { seats, sides, named_sides, colours, boards, seated }
    }

    #[inline(always)]
    pub(crate) fn at_board(&self, board: usize) -> Audience {
        self.seated[board]
    }

    /// A board at which nobody sits is an annex of the first. It has no turns and no moves of its own:
    /// its stones belong to the first board's seats, and only rules change them.
    #[inline]
    pub(crate) fn is_annex(&self, board: usize) -> bool {
        board > 0 && self.seated[board].is_empty()
    }

    /// The annexes of a board.
    pub(crate) fn annexes(&self, board: usize) -> impl Iterator<Item = usize> + use<> {
        let seated = self.seated;
        (1..self.boards).filter(move |other| board == 0 && seated[*other].is_empty())
    }

    /// The board whose seats and turns a board goes by.
    #[inline]
    pub(crate) fn seated_board(&self, board: usize) -> usize {
        if self.is_annex(board) { 0 } else { board }
    }

    /// Every seat, in order.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.seats.len() as u8).map(Seat)
    }

    /// The seats that play, as opposed to officiate.
    pub fn players(&self) -> impl Iterator<Item = Seat> {
        self.seats().filter(|seat| !self.spec(*seat).official)
    }

    /// How a seat was declared.
    #[inline]
    pub fn spec(&self, seat: Seat) -> &SeatSpec {
        &self.seats[seat.index()]
    }

    /// What a seat is called.
    pub fn name(&self, seat: Seat) -> &str {
        &self.spec(seat).name
    }

    /// The names of the sides.
    pub fn sides(&self) -> &[String] {
        &self.sides
    }

    /// The colours that play.
    #[inline]
    pub fn colours(&self) -> Colours {
        self.colours
    }

    /// How many boards there are.
    #[inline]
    pub fn boards(&self) -> usize {
        self.boards
    }

    /// The seat of this name, in either letter case.
    pub fn seat(&self, name: &str) -> Result<Seat, Refusal> {
        self.find(name).ok_or_else(|| Refusal::bad_input(unknown("seat", name, self.names())))
    }

    /// The seat of this name, or `spectator`, or `referee`.
    pub fn viewer(&self, name: &str) -> Result<Viewer, Refusal> {
        match name.to_lowercase().as_str() {
            "spectator" => Ok(Viewer::Spectator),
            "referee" => Ok(Viewer::Referee),
            _ => self.find(name).map(Viewer::Seat).ok_or_else(|| {
                let names = self.names().chain(["spectator", "referee"]);
                Refusal::bad_input(unknown("seat", name, names))
            }),
        }
    }

    /// The seat of this name, if there is one.
    pub fn find(&self, name: &str) -> Option<Seat> {
        self.seats().find(|seat| self.name(*seat).eq_ignore_ascii_case(name)).or_else(|| {
            let name = (!name.is_ascii()).then(|| name.to_lowercase())?;
            self.seats().find(|seat| self.name(*seat).to_lowercase() == name)
        })
    }

    fn names(&self) -> impl Iterator<Item = &str> {
        self.seats.iter().map(|seat| seat.name.as_str())
    }
}
