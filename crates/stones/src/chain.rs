//! What is kept for each chain.

use henka_board::Point;

/// A chain's size and its pseudo-liberties: an empty point counts once for each stone that it
/// touches. Their count, sum and sum of squares tell exactly whether they are none, or all one
/// point, and each changes in constant time.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Chain {
    pub size: u16,
    count: u16,
    sum: u32,
    squares: u64,
}

impl Chain {
    #[inline]
    pub fn gain(&mut self, liberty: Point) {
        let number = liberty.index() as u32;
        self.count += 1;
        self.sum += number;
        self.squares += u64::from(number * number);
    }

    #[inline]
    pub fn lose(&mut self, liberty: Point) {
        let number = liberty.index() as u32;
        self.count -= 1;
        self.sum -= number;
        self.squares -= u64::from(number * number);
    }

    #[inline]
    pub fn absorb(&mut self, other: Self) {
        self.size += other.size;
        self.count += other.count;
        self.sum += other.sum;
        self.squares += other.squares;
    }

    #[inline]
    pub fn has_liberty(&self) -> bool {
        self.count > 0
    }

    /// Whether it has one liberty or none: the numbers of its pseudo-liberties do not vary.
    #[inline]
    pub fn is_short_of_liberties(&self) -> bool {
        u64::from(self.count) * self.squares == u64::from(self.sum) * u64::from(self.sum)
    }

    #[inline]
    pub fn only_liberty(&self) -> Option<Point> {
        (self.has_liberty() && self.is_short_of_liberties())
            .then(|| Point::new((self.sum / u32::from(self.count)) as usize))
    }
}
