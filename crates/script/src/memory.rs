//! A rule's state, which is plain data so that a game can be copied and rolled back.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use henka_board::{Offset, Shape};
use henka_game::{Halt, Memory};
use henka_stones::scramble;
use rhai::{Array, Dynamic, ImmutableString, Map};

use crate::api::{Points, Seat};
use crate::engine::{MAX_ITEMS, MAX_TEXT};
use crate::stage::misuse;

const MAX_DEPTH: usize = 32;

/// A rule's `this`, with its fingerprint.
pub(crate) struct Kept(Dynamic, u64);

impl Kept {
    pub fn keep(this: Dynamic) -> Result<Memory, Halt> {
        let digest = fingerprint(&this)?;
        Ok(Arc::new(Self(this, digest)))
    }

    pub fn state(memory: &Memory) -> Option<&Dynamic> {
        memory.downcast_ref::<Self>().map(|kept| &kept.0)
    }

    pub fn digest(memory: &Memory) -> u64 {
        memory.downcast_ref::<Self>().map_or(0, |kept| kept.1)
    }
}

/// A hasher whose results no release of Rust can change, fed the same on every machine.
struct Fingerprint {
    hash: u64,
    items: usize,
    text: usize,
}

impl Hasher for Fingerprint {
    fn finish(&self) -> u64 {
        self.hash
    }

    fn write(&mut self, bytes: &[u8]) {
        let word = |bytes: &[u8]| bytes.iter().fold(1, |word, byte| word << 8 | u64::from(*byte));
        bytes.chunks(7).for_each(|chunk| self.write_u64(word(chunk)));
    }

    fn write_u64(&mut self, number: u64) {
        self.hash = scramble(self.hash ^ number);
    }
}

impl Fingerprint {
    fn add_text(&mut self, text: &str) {
        self.text += text.len();
        self.write(text.as_bytes());
        self.write_u8(0);
    }

    /// Each value begins with its type and has an end, so that no two are fed alike.
    fn add(&mut self, value: &Dynamic, depth: usize) -> Result<(), Halt> {
        self.items += 1;
        if self.items > MAX_ITEMS || self.text > MAX_TEXT || depth > MAX_DEPTH {
            return Err(misuse(format!(
                "a rule can keep {MAX_ITEMS} items and {MAX_TEXT} bytes of text, {MAX_DEPTH} deep"
            )));
        }
        if value.is_shared() {
            return Err(misuse("a value that a closure has captured cannot be kept"));
        } else if let Ok(whole) = value.as_int() {
            self.write_u8(1);
            self.write_u64(whole as u64);
        } else if let Ok(flag) = value.as_bool() {
            self.write_u8(2);
            self.write_u64(flag.into());
        } else if let Some(map) = value.read_lock::<Map>() {
            self.write_u8(3);
            for (key, item) in map.iter() {
                self.add_text(key);
                self.add(item, depth + 1)?;
            }
        } else if let Some(items) = value.read_lock::<Array>() {
            self.write_u8(4);
            self.write_u64(items.len() as u64);
            items.iter().try_for_each(|item| self.add(item, depth + 1))?;
        } else if let Some(text) = value.read_lock::<ImmutableString>() {
            self.write_u8(5);
            self.add_text(&text);
        } else if let Some(points) = value.read_lock::<Points>() {
            self.write_u8(6);
            points.0.words().iter().for_each(|word| self.write_u64(*word));
        } else if let Ok(number) = value.as_float() {
            self.write_u8(7);
            self.write_u64(number.to_bits());
        } else if let Some(shape) = value.read_lock::<Shape>() {
            self.write_u8(8);
            shape.hash(self);
        } else if let Some(seat) = value.read_lock::<Seat>() {
            self.write_u8(9);
            seat.0.hash(self);
        } else if let Some(direction) = value.read_lock::<Offset>() {
            self.write_u8(10);
            direction.hash(self);
        } else if let Ok(letter) = value.as_char() {
            self.write_u8(11);
            letter.hash(self);
        } else if !value.is_unit() {
            let found = crate::convert::type_of(value);
            return Err(misuse(format!("only plain data can be kept, and {found} is not")));
        }
        self.write_u8(0);
        Ok(())
    }
}

/// Hashes a value, if it is plain data within the limits.
pub(crate) fn fingerprint(value: &Dynamic) -> Result<u64, Halt> {
    let mut fingerprint = Fingerprint { hash: 0, items: 0, text: 0 };
    fingerprint.add(value, 0)?;
    Ok(fingerprint.finish())
}
