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
///
/// Sets on ordinary boards all have one length, so that work on them has no loop to mispredict.
/// Their words come first, so that a copy reads them in the same pieces as they were written in: a
/// processor stalls on any other read of what it has just stored.
#[derive(Debug, Default)]
#[repr(C)]
pub struct PointSet {
    few: [u64; FEW],
    /// All the words, in place of those, once a point lies beyond them.
    many: Option<Box<Many>>,
}

#[derive(Debug, Clone)]
struct Many(Vec<u64>);

const FEW: usize = 6;

/// For each bit, a word that has it between empty words. The set of one point is a window on that.
static SINGLES: [[u64; 2 * FEW - 1]; 64] = {
    let (mut rows, mut bit) = ([[0; 2 * FEW - 1]; 64], 0);
    while bit < 64 {
        rows[bit][FEW - 1] = 1 << bit;
        bit += 1;
    }
    rows
};

#[inline(always)]
fn words_of(point: Point) -> Option<&'static [u64; FEW]> {
    SINGLES[point.index() % 64].get((FEW - 1).checked_sub(point.index() / 64)?..)?.first_chunk()
}

impl Clone for PointSet {
    #[inline(always)]
    fn clone(&self) -> Self {
        #[cold]
        fn copy(many: &Many) -> Box<Many> {
            Box::new(many.clone())
        }

        let many = self.many.as_deref().map(copy);
        Self { few: self.few, many }
    }
}

impl PointSet {
    /// The empty set.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }

    /// The set of one point.
    #[inline(always)]
    pub fn of(point: Point) -> Self {
        match words_of(point) {
            Some(few) => Self { few: *few, many: None },
            None => Self { few: [0; FEW], many: Self::new().with_many(point, []) },
        }
    }

    /// Its words once a point beyond the few has been added, and others after that.
    #[cold]
    fn with_many(mut self, far: Point, more: impl IntoIterator<Item = Point>) -> Option<Box<Many>> {
        self.insert(far);
        self.extend(more);
        self.many
    }

    /// Whether it holds memory of its own, as only a set on a large board does.
    #[inline(always)]
    pub fn is_on_heap(&self) -> bool {
        self.many.is_some()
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
        match &self.many {
            None => count(&self.few),
            Some(many) => count(&many.0),
        }
    }

    /// Whether it holds none.
    #[inline]
    pub fn is_empty(&self) -> bool {
        match &self.many {
            None => self.few.iter().fold(0, |any, word| any | word) == 0,
            Some(many) => many.0.iter().all(|word| *word == 0),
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

    /// Its point, if it has just one.
    #[inline]
    pub fn only(&self) -> Option<Point> {
        let filled = self.filled();
        let index = filled.trailing_zeros() as usize;
        let word = *self.all_words().get(index)?;
        (filled & (filled - 1) | word & (word - 1) == 0)
            .then(|| Point::new(index * 64 + word.trailing_zeros() as usize))
    }

    /// The point that has `rank` lower ones in the set.
    #[inline]
    pub fn nth(&self, mut rank: usize) -> Option<Point> {
        for (index, &word) in self.all_words().iter().enumerate() {
            match rank.checked_sub(word.count_ones() as usize) {
                Some(rest) => rank = rest,
                None => return Some(Point::new(index * 64 + nth_bit(word, rank))),
            }
        }
        None
    }

    /// Its points, lowest first.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Point> + '_ {
        let (words, mut filled) = (self.all_words(), self.filled());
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

    /// A bit for each word that has any points: a board has no more than 64 words.
    #[inline(always)]
    fn filled(&self) -> u64 {
        let filled_of = |words: &[u64]| {
            words.iter().rev().fold(0, |filled, word| filled << 1 | u64::from(*word != 0))
        };
        match &self.many {
            None => filled_of(&self.few),
            Some(many) => filled_of(&many.0),
        }
    }

    #[inline]
    pub(crate) fn all_words(&self) -> &[u64] {
        self.many.as_ref().map_or(&self.few, |many| &many.0)
    }

    /// Its words, of which there are then at least so many.
    #[inline(always)]
    pub(crate) fn grown_to(&mut self, count: usize) -> &mut [u64] {
        if self.all_words().len() < count {
            self.grow(count);
        }
        self.many.as_mut().map_or(&mut self.few, |many| &mut many.0)
    }

    #[cold]
    fn grow(&mut self, count: usize) {
        let mut words = self.all_words().to_vec();
        words.resize(count.next_multiple_of(8), 0);
        self.many = Some(Box::new(Many(words)));
    }

    #[inline]
    fn combine(&mut self, other: &Self, operation: impl Fn(u64, u64) -> u64) {
        if self.is_on_heap() | other.is_on_heap() {
            return self.combine_many(other.all_words(), operation);
        }
        self.few = std::array::from_fn(|index| operation(self.few[index], other.few[index]));
    }

    #[inline(always)]
    fn combined(&self, other: &Self, operation: impl Fn(u64, u64) -> u64) -> Self {
        #[cold]
        fn of_many(a: &PointSet, b: &PointSet, op: impl Fn(u64, u64) -> u64) -> Option<Box<Many>> {
            let mut result = a.clone();
            result.combine_many(b.all_words(), op);
            result.many
        }

        let is_large = self.is_on_heap() | other.is_on_heap();
        let many = if is_large { of_many(self, other, &operation) } else { None };
        Self { few: std::array::from_fn(|at| operation(self.few[at], other.few[at])), many }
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

/// The place of the set bit that has `rank` lower ones, found with no branch to mispredict.
#[inline]
fn nth_bit(word: u64, rank: usize) -> usize {
    const ONES: u64 = u64::MAX / 255;
    // How many bytes of some rising counts are no more than a number.
    let at_most = |counts: u64, number: u64| {
        ((((number * ONES) | (ONES << 7)) - counts) >> 7 & ONES).wrapping_mul(ONES) >> 56
    };
    let pairs = word - (word >> 1 & (0x55 * ONES));
    let nibbles = (pairs & (0x33 * ONES)) + (pairs >> 2 & (0x33 * ONES));
    let by_byte = ((nibbles + (nibbles >> 4)) & (0x0f * ONES)).wrapping_mul(ONES);
    let start = at_most(by_byte, rank as u64) * 8;
    let rest = rank as u64 - (by_byte << 8 >> start & 0xff);
    // Each bit of the byte that holds it goes to a byte of its own.
    let spread = ((word >> start & 0xff) * ONES) & 0x8040_2010_0804_0201;
    let by_bit = ((spread + 0x7f * ONES) >> 7 & ONES).wrapping_mul(ONES);
    (start + at_most(by_bit, rest)) as usize
}

impl PartialEq for PointSet {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.combined(other, |a, b| a ^ b).is_empty()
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
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let (mut few, mut points) = ([0; FEW], points.into_iter());
        while let Some(point) = points.next() {
            let Some(words) = words_of(point) else {
                return Self { few, many: Self { few, many: None }.with_many(point, points) };
            };
            few = std::array::from_fn(|index| few[index] | words[index]);
        }
        Self { few, many: None }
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
                self.combined(other, $operation)
            }
        }
    };
}

operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);
