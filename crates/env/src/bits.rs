//! Writing a set of points as an array, eight points at a time.

use henka_board::PointSet;

/// For each byte, its bits as so many values.
pub struct Expansion<T>([[T; 8]; 256]);

pub static AS_NUMBERS: Expansion<f32> = Expansion::new(0.0, 1.0);
pub static AS_FLAGS: Expansion<bool> = Expansion::new(false, true);

impl<T: Copy> Expansion<T> {
    const fn new(off: T, on: T) -> Self {
        let (mut table, mut place) = ([[off; 8]; 256], 0);
        while place < 256 * 8 {
            if (place / 8) >> (place % 8) & 1 == 1 {
                table[place / 8][place % 8] = on;
            }
            place += 1;
        }
        Self(table)
    }

    /// Sets each value of an array to whether the point of its number is in a set.
    #[inline]
    pub fn write(&self, set: &PointSet, array: &mut [T]) {
        let words = set.words();
        let byte =
            |place: usize| words.get(place / 8).map_or(0, |word| (word >> (place % 8 * 8)) as u8);
        let (eights, rest) = array.as_chunks_mut::<8>();
        rest.copy_from_slice(&self.0[usize::from(byte(eights.len()))][..rest.len()]);
        eights
            .iter_mut()
            .enumerate()
            .for_each(|(place, eight)| *eight = self.0[usize::from(byte(place))]);
    }
}
