//! Points, and sets of them.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

/// A point of some board, numbered from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u16);

impl Point {
    /// The point with this number, which must be under [`MAX_POINTS`](crate::MAX_POINTS).
    #[inline]
    pub const fn new(index: usize) -> Self {
        Self(index as u16)
    }

    /// Its number, for use as an index.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A set of points, a bit each. Up to 384 points, which covers 19x19, it never allocates.
#[derive(Debug)]
pub struct PointSet(Words);

impl Clone for PointSet {
    #[inline(always)]
    fn clone(&self) -> Self {
        match &self.0 {
            Words::Few(words) => Self(Words::Few(*words)),
            Words::Many(words) => Self::of_many(words),
        }
    }
    #[inline(always)]
    fn clone_from(&mut self, other: &Self) {
        match (&mut self.0, &other.0) {
            (Words::Few(own), Words::Few(other)) => *own = *other,
            _ => *self = other.clone(),
        }
    }
}

/// Sets on ordinary boards all have one length, so that work on them has no loop to mispredict.
#[derive(Debug)]
enum Words {
    Few([u64; FEW]),
    Many(Vec<u64>),
}

const FEW: usize = 6;

impl Default for PointSet {
    #[inline]
    fn default() -> Self {
        Self(Words::Few([0; FEW]))
    }
}

impl PointSet {
    /// The empty set.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    #[cold]
    fn of_many(words: &[u64]) -> Self {
        Self(Words::Many(words.to_vec()))
    }

    /// The set of one point.
    #[inline]
    pub fn of(point: Point) -> Self {
        let mut set = Self::new();
        set.insert(point);
        set
    }

    /// Whether the point is in the set.
    #[inline]
    pub fn contains(&self, point: Point) -> bool {
        let word = self.all_words().get(point.index() / 64);
        word.is_some_and(|word| word >> (point.index() % 64) & 1 == 1)
    }

    /// Adds a point, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, point: Point) -> bool {
        let (index, bit) = (point.index() / 64, 1 << (point.index() % 64));
        let word = &mut self.grown_to(index + 1)[index];
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    /// Takes a point out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        if let Some(word) = self.grown_to(0).get_mut(point.index() / 64) {
            *word &= !(1 << (point.index() % 64));
        }
    }

    /// Takes every point out.
    #[inline]
    pub fn clear(&mut self) {
        *self = Self::new();
    }

    /// How many points it holds.
    #[inline]
    pub fn len(&self) -> usize {
        let count = |words: &[u64]| words.iter().map(|word| word.count_ones() as usize).sum();
        match &self.0 {
            Words::Few(words) => count(words),
            Words::Many(words) => count(words),
        }
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Words::Few(words) => words.iter().fold(0, |any, word| any | word) == 0,
            Words::Many(words) => words.iter().all(|word| *word == 0),
        }
    }

    /// Whether the two sets share a point.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        !(self & other).is_empty()
    }

    /// Whether all its points are in `other`.
    pub fn is_subset(&self, other: &Self) -> bool {
        (self - other).is_empty()
    }

    /// Its lowest point.
    #[inline]
    pub fn first(&self) -> Option<Point> {
        self.iter().next()
    }

    /// The point that has `rank` lower ones in the set.
    #[inline]
    pub fn nth(&self, mut rank: usize) -> Option<Point> {
        for (index, &word) in self.all_words().iter().enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => {
                    let word = (0..rank).fold(word, |word, _| word & (word - 1));
                    return Some(Point::new(index * 64 + word.trailing_zeros() as usize));
                }
            }
        }
        None
    }

    /// Its points, lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let words = self.all_words();
        // A bit for each word that has any points: a board has no more than 64 words.
        let mut filled = match &self.0 {
            Words::Few(words) => filled_of(words),
            Words::Many(words) => filled_of(words),
        };
        let (mut index, mut bits) = (0, 0u64);
        std::iter::from_fn(move || {
            if bits == 0 {
                index = filled.trailing_zeros() as usize;
                bits = *words.get(index)?;
                filled &= filled - 1;
            }
            let point = Point::new(index * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(point)
        })
    }

    #[inline]
    pub(crate) fn all_words(&self) -> &[u64] {
        match &self.0 {
            Words::Few(words) => words,
            Words::Many(words) => words,
        }
    }

    /// Its words, of which there are then at least so many.
    #[inline]
    pub(crate) fn grown_to(&mut self, count: usize) -> &mut [u64] {
        if self.all_words().len() < count {
            self.grow(count);
        }
        match &mut self.0 {
            Words::Few(words) => words,
            Words::Many(words) => words,
        }
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let mut words = self.all_words().to_vec();
        words.resize(count.next_multiple_of(8), 0);
        self.0 = Words::Many(words);
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        match (&mut self.0, &other.0) {
            (Words::Few(own), Words::Few(other)) => {
                *own = std::array::from_fn(|index| operation(own[index], other[index]));
            }
            _ => self.combine_many(other.all_words(), operation),
        }
    }

    #[cold]
    fn combine_many(&mut self, other: &[u64], operation: impl Fn(u64, u64) -> u64) {
        let padded = other.iter().chain(std::iter::repeat(&0));
        for (own, other) in self.grown_to(other.len()).iter_mut().zip(padded) {
            *own = operation(*own, *other);
        }
    }

    /// Its bits, 64 points to a word, up to the last word that has any.
    pub fn words(&self) -> &[u64] {
        let last = self.all_words().iter().rposition(|word| *word != 0);
        &self.all_words()[..last.map_or(0, |last| last + 1)]
    }
}

#[inline]
fn filled_of(words: &[u64]) -> u64 {
    words.iter().rev().fold(0, |filled, word| filled << 1 | u64::from(*word != 0))
}

impl PartialEq for PointSet {
    fn eq(&self, other: &Self) -> bool {
        self.words() == other.words()
    }
}

impl Eq for PointSet {}

impl Hash for PointSet {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.words().hash(state);
    }
}

impl Extend<Point> for PointSet {
    fn extend<I: IntoIterator<Item = Point>>(&mut self, points: I) {
        for point in points {
            self.insert(point);
        }
    }
}

impl FromIterator<Point> for PointSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut set = Self::new();
        set.extend(points);
        set
    }
}

macro_rules! operator {
    ($operator:ident::$method:ident, $assigner:ident::$assign:ident, $operation:expr) => {
        impl $assigner<&Self> for PointSet {
            #[inline]
            fn $assign(&mut self, other: &Self) {
                self.combine(other, $operation);
            }
        }

        impl $operator for &PointSet {
            type Output = PointSet;

            #[inline(always)]
            fn $method(self, other: Self) -> PointSet {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
