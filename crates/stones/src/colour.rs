//! Kinds of stone.

use std::fmt;
use std::ops::{BitOr, Index, IndexMut};

/// A kind of stone.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs)]
pub enum Colour {
    Black,
    White,
    Red,
    Blue,
    Green,
    Yellow,
    /// Nobody's stone, which needs no liberty.
    Neutral,
    /// A stone whose colour the viewer has not been shown.
    Unknown,
}

impl Colour {
    /// Every colour, those that can play first and in their order of play.
    pub const ALL: [Self; 8] = [
        Self::Black,
        Self::White,
        Self::Red,
        Self::Blue,
        Self::Green,
        Self::Yellow,
        Self::Neutral,
        Self::Unknown,
    ];
    /// How many colours can play.
    pub const MOST_PLAYING: usize = 6;

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["black", "white", "red", "blue", "green", "yellow", "neutral", "unknown"][self as usize]
    }

    /// The colour of this name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|colour| colour.name().eq_ignore_ascii_case(name))
    }

    /// Whether somebody can play it.
    #[inline]
    pub fn plays(self) -> bool {
        (self as usize) < Self::MOST_PLAYING
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(self.name())
    }
}

/// A value for each colour.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct ByColour<T>(pub [T; 8]);

impl<T> Index<Colour> for ByColour<T> {
    type Output = T;

    #[inline]
    fn index(&self, colour: Colour) -> &T {
        &self.0[colour as usize]
    }
}

impl<T> IndexMut<Colour> for ByColour<T> {
    #[inline]
    fn index_mut(&mut self, colour: Colour) -> &mut T {
        &mut self.0[colour as usize]
    }
}

/// A set of colours.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Colours(u8);

impl FromIterator<Colour> for Colours {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Self {
        Self(colours.into_iter().fold(0, |bits, colour| bits | 1 << colour as u8))
    }
}

impl BitOr for Colours {
    type Output = Self;
    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Colours {
    /// The first `count` colours in the order of play.
    pub fn first(count: usize) -> Self {
        Self((1 << count.min(Colour::MOST_PLAYING)) - 1)
    }

    /// A bit for each colour.
    #[inline]
    pub fn bits(self) -> u8 {
        self.0
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the colour is in the set.
    #[inline]
    pub fn contains(self, colour: Colour) -> bool {
        self.0 >> colour as u8 & 1 == 1
    }

    /// Whether all of `other` is in the set.
    #[inline]
    pub fn contains_all(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Adds a colour.
    #[inline]
    pub fn insert(&mut self, colour: Colour) {
        self.0 |= 1 << colour as u8;
    }

    /// Takes a colour out.
    #[inline]
    pub fn remove(&mut self, colour: Colour) {
        self.0 &= !(1 << colour as u8);
    }

    /// Its colours, in the order of play.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Colour> {
        std::iter::from_fn(move || {
            let lowest = Colour::ALL.get(self.0.trailing_zeros() as usize).copied();
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }

    /// The member that follows a colour in the order of play, wrapping round.
    #[inline]
    pub fn after(self, colour: Colour) -> Colour {
        let later = self.0 & (0xfe << colour as u8);
        let next = if later == 0 { self.0 } else { later };
        Colour::ALL.get(next.trailing_zeros() as usize).copied().unwrap_or(colour)
    }
}
