//! Points, and sets of them.

use std::hash::{Hash, Hasher};
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, Sub, SubAssign};

use smallvec::SmallVec;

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
#[derive(Debug, Default)]
pub struct PointSet {
    pub(crate) words: SmallVec<[u64; 6]>,
}

impl PointSet {
    /// The empty set.
    #[inline]
    pub fn new() -> Self {
        Self::default()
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
        let word = self.words.get(point.index() / 64);
        word.is_some_and(|word| word >> (point.index() % 64) & 1 == 1)
    }

    /// Adds a point, and says whether it was new.
    #[inline]
    pub fn insert(&mut self, point: Point) -> bool {
        let (index, bit) = (point.index() / 64, 1 << (point.index() % 64));
        self.grow_to(index + 1);
        let word = &mut self.words[index];
        let new = *word & bit == 0;
        *word |= bit;
        new
    }

    /// Takes a point out.
    #[inline]
    pub fn remove(&mut self, point: Point) {
        if let Some(word) = self.words.get_mut(point.index() / 64) {
            *word &= !(1 << (point.index() % 64));
        }
    }

    /// Takes every point out.
    #[inline]
    pub fn clear(&mut self) {
        self.words.clear();
    }

    /// How many points it holds.
    #[inline]
    pub fn len(&self) -> usize {
        self.words.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words.iter().all(|word| *word == 0)
    }

    /// Whether the two sets share a point.
    #[inline]
    pub fn intersects(&self, other: &Self) -> bool {
        self.words.iter().zip(&other.words).any(|(a, b)| a & b != 0)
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
        for (index, &word) in self.words.iter().enumerate() {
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
        let words = self.words.as_slice();
        let (mut next, mut bits) = (0, 0u64);
        std::iter::from_fn(move || {
            while bits == 0 {
                bits = *words.get(next)?;
                next += 1;
            }
            let point = Point::new((next - 1) * 64 + bits.trailing_zeros() as usize);
            bits &= bits - 1;
            Some(point)
        })
    }

    #[inline]
    pub(crate) fn grow_to(&mut self, words: usize) {
        while self.words.len() < words {
            self.words.push(0);
        }
    }

    /// Its bits, 64 points to a word, up to the last word that has any.
    pub fn words(&self) -> &[u64] {
        let last = self.words.iter().rposition(|word| *word != 0);
        &self.words[..last.map_or(0, |last| last + 1)]
    }
}

impl Clone for PointSet {
    #[inline]
    fn clone(&self) -> Self {
        Self { words: SmallVec::from_slice(&self.words) }
    }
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

impl BitOrAssign<&Self> for PointSet {
    #[inline]
    fn bitor_assign(&mut self, other: &Self) {
        self.grow_to(other.words.len());
        self.words.iter_mut().zip(&other.words).for_each(|(a, b)| *a |= b);
    }
}

impl BitAndAssign<&Self> for PointSet {
    #[inline]
    fn bitand_assign(&mut self, other: &Self) {
        self.words.truncate(other.words.len());
        self.words.iter_mut().zip(&other.words).for_each(|(a, b)| *a &= b);
    }
}

impl SubAssign<&Self> for PointSet {
    #[inline]
    fn sub_assign(&mut self, other: &Self) {
        self.words.iter_mut().zip(&other.words).for_each(|(a, b)| *a &= !b);
    }
}

macro_rules! operator {
    ($operator:ident, $method:ident, $assign:ident) => {
        impl $operator for &PointSet {
            type Output = PointSet;

            #[inline]
            fn $method(self, other: Self) -> PointSet {
                let mut result = self.clone();
                result.$assign(other);
                result
            }
        }
    };
}

operator!(BitOr, bitor, bitor_assign);
operator!(BitAnd, bitand, bitand_assign);
operator!(Sub, sub, sub_assign);
