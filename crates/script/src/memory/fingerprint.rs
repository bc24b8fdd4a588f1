//! A hash of plain data, which also finds out whether a value is that and within the limits.

use std::hash::{Hash, Hasher};

use henka_stones::scramble;

use crate::convert::type_of;
use crate::engine::{MAX_DEPTH, MAX_ITEMS, MAX_TEXT};
use crate::stop::{Reply, misuse};
use crate::value::Value;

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
    fn add(&mut self, value: &Value, depth: usize) -> Reply {
        self.items += 1;
        if self.items > MAX_ITEMS || self.text > MAX_TEXT || depth > MAX_DEPTH {
            return Err(misuse(format!(
                "a rule can keep {MAX_ITEMS} items and {MAX_TEXT} bytes of text, {MAX_DEPTH} deep"
            )));
        }
        match value {
            Value::Nothing => {}
            Value::Whole(whole) => self.add_words(1, &[*whole as u64]),
            Value::Flag(flag) => self.add_words(2, &[u64::from(*flag)]),
            Value::Map(map) => {
                self.write_u8(3);
                for (key, item) in map.fields() {
                    self.add_text(key);
                    self.add(item, depth + 1)?;
                }
            }
            Value::Array(array) => {
                self.add_words(4, &[array.items().len() as u64]);
                array.items().iter().try_for_each(|item| self.add(item, depth + 1))?;
            }
            Value::Text(text) => {
                self.write_u8(5);
                self.add_text(text);
            }
            Value::Points(points) => self.add_words(6, points.words()),
            Value::Number(number) => self.add_words(7, &[number.to_bits()]),
            Value::Shape(shape) => (8_u8, shape).hash(self),
            Value::Seat(seat) => (9_u8, seat).hash(self),
            Value::Direction(direction) => (10_u8, direction).hash(self),
            Value::Other(other) if other.is_shared() => {
                return Err(misuse("a value that a closure has captured cannot be kept"));
            }
            Value::Other(other) if other.is_char() => {
                (11_u8, other.as_char().unwrap_or_default()).hash(self)
            }
            _ => {
                let found = type_of(value);
                return Err(misuse(format!("only plain data can be kept, and {found} is not")));
            }
        }
        self.write_u8(0);
        Ok(())
    }

    fn add_words(&mut self, kind: u8, words: &[u64]) {
        self.write_u8(kind);
        words.iter().for_each(|word| self.write_u64(*word));
    }
}

/// Hashes a value, if it is plain data within the limits.
pub(crate) fn fingerprint(value: &Value) -> Reply<u64> {
    let mut fingerprint = Fingerprint { hash: 0, items: 0, text: 0 };
    fingerprint.add(value, 0)?;
    Ok(fingerprint.finish())
}
