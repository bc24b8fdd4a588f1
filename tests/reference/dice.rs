//! Seeded chance (SplitMix64), so that every game can be played again.

pub struct Dice(u64);

impl Dice {
    /// The same title and number always give the same throws.
    pub fn new(title: &str, number: u64) -> Self {
        Self(title.bytes().fold(number, |seed, byte| Self(seed ^ u64::from(byte)).throw()))
    }

    fn throw(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.throw() % limit as u64) as usize
    }

    pub fn percent(&mut self, chance: usize) -> bool {
        self.below(100) < chance
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    pub fn pick_weighted<'a, T>(&mut self, items: &'a [T], weight: impl Fn(&T) -> usize) -> &'a T {
        let mut ticket = self.below(items.iter().map(&weight).sum());
        for item in items {
            if ticket < weight(item) {
                return item;
            }
            ticket -= weight(item);
        }
        unreachable!("the ticket is below the sum of the weights")
    }
}
