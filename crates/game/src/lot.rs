//! Chance. The arithmetic is our own, so that no library upgrade changes a recorded game.

use henka_stones::scramble;
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A game's draws by lot: a place in the ChaCha8 stream whose key is the seed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Lot {
    seed: u64,
    drawn: u64,
}

impl Lot {
    pub fn new(seed: u64) -> Self {
        Self { seed, drawn: 0 }
    }

    /// Makes all later draws follow another seed.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = seed;
    }

    /// How many draws there have been.
    pub fn drawn(&self) -> u64 {
        self.drawn
    }

    /// Whether anything has been drawn.
    pub fn was_drawn(&self) -> bool {
        self.drawn > 0
    }

    /// A number under `count`.
    pub fn below(&mut self, count: usize) -> usize {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&self.seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_word_pos(u128::from(self.drawn) * 2);
        self.drawn += 1;
        scaled(stream.next_u64(), count)
    }
}

/// Quick seeded chance for bots and playouts. It decides nothing within a game.
#[derive(Debug, Clone)]
pub struct Dice(u64);

impl Dice {
    /// Dice that always fall the same way for one seed.
    pub fn new(seed: u64) -> Self {
        Self(scramble(seed))
    }

    /// Any 64 bits.
    #[inline]
    pub fn roll(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        scramble(self.0)
    }

    /// A number under `count`.
    #[inline]
    pub fn below(&mut self, count: usize) -> usize {
        scaled(self.roll(), count)
    }
}

/// The bias is under `count` in 2⁶⁴, which no game can show.
#[inline]
fn scaled(bits: u64, count: usize) -> usize {
    ((u128::from(bits) * count as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seed_zero_follows_the_published_chacha8_stream() {
        // With a zero key the stream begins 3e00ef2f895f40d6 7f5bb8e81f09a5a1, little-endian.
        let mut lot = Lot::new(0);
        assert_eq!([lot.below(256), lot.below(256)], [0xd6, 0xa1]);
    }
}
