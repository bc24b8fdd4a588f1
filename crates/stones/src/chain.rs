//! What is kept for each chain.

use henka_board::Point;

/// A chain's size and its pseudo-liberties: an empty point counts once for each stone that it
/// touches. Their count, sum and sum of squares tell exactly whether they are none, or all one
/// point, and each changes in constant time.
///
/// The figures of empty points and of the rim are junk that may wrap round. Updating them anyway
/// is cheaper than a branch that cannot be predicted.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Chain {
    /// From the low end: the count in 16 bits, the size in 16, and the sum in 32.
    packed: u64,
    squares: u64,
}

impl Chain {
    /// One stone with no liberty.
    pub const STONE: Self = Self { packed: 1 << 16, squares: 0 };

    /// What a point adds to a chain that it touches: a liberty if it is empty, and else nothing.
    #[inline(always)]
    pub fn liberty(point: Point, is_empty: bool) -> Self {
        let number = point.index() as u64;
        Self { packed: number << 32 | 1, squares: number * number }.only_if(is_empty)
    }

    /// These figures, or else nothing.
    #[inline(always)]
    pub fn only_if(self, condition: bool) -> Self {
        let mask = u64::from(condition).wrapping_neg();
        Self { packed: self.packed & mask, squares: self.squares & mask }
    }

    #[inline(always)]
    pub fn add(&mut self, other: Self) {
        self.packed = self.packed.wrapping_add(other.packed);
        self.squares = self.squares.wrapping_add(other.squares);
    }

    #[inline(always)]
    pub fn subtract(&mut self, other: Self) {
        self.packed = self.packed.wrapping_sub(other.packed);
        self.squares = self.squares.wrapping_sub(other.squares);
    }

    #[inline(always)]
    pub fn size(&self) -> usize {
        (self.packed >> 16) as u16 as usize
    }

    #[inline(always)]
    fn count(&self) -> u64 {
        self.packed & 0xffff
    }

    #[inline(always)]
    fn sum(&self) -> u64 {
        self.packed >> 32
    }

    #[inline(always)]
    pub fn has_liberty(&self) -> bool {
        self.count() > 0
    }

    /// Whether it has one liberty or none: the numbers of its pseudo-liberties do not vary.
    #[inline(always)]
    pub fn is_short_of_liberties(&self) -> bool {
        self.count().wrapping_mul(self.squares) == self.sum() * self.sum()
    }

    #[inline]
    pub fn only_liberty(&self) -> Option<Point> {
        (self.has_liberty() && self.is_short_of_liberties())
            .then(|| Point::new((self.sum() as u32 / self.count() as u32) as usize))
    }
}
