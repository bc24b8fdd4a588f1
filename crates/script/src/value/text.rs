//! Text that is cheap to copy and to compare, as colours, verbs and the names of fields must be.

use std::ops::Deref;

use henka_stones::Colour;
use smol_str::SmolStr;

/// A text. A short one is held in place, and a long one is shared.
#[derive(Debug, Clone, Default)]
pub(crate) struct Text {
    /// Its first bytes and, up to one more than those, its length. That tells most words apart,
    /// and all colours.
    head: u64,
    text: SmolStr,
}

const HEAD: usize = 7;

const fn head_of(text: &str) -> u64 {
    let (bytes, mut head, mut index) = (text.as_bytes(), 0, 0);
    while index < bytes.len() && index < HEAD {
        head |= (bytes[index] as u64) << (8 * index + 8);
        index += 1;
    }
    head | if bytes.len() > HEAD { HEAD + 1 } else { bytes.len() } as u64
}

static COLOURS: [Text; Colour::ALL.len()] = [
    Text::word("black"),
    Text::word("white"),
    Text::word("red"),
    Text::word("blue"),
    Text::word("green"),
    Text::word("yellow"),
    Text::word("neutral"),
    Text::word("unknown"),
];

impl Text {
    const fn word(word: &'static str) -> Self {
        Self { head: head_of(word), text: SmolStr::new_static(word) }
    }

    /// The colour whose name it is, in lower case.
    #[inline]
    pub fn colour(&self) -> Option<Colour> {
        COLOURS.iter().position(|name| name.head == self.head).map(|index| Colour::ALL[index])
    }

    /// Whether it is no longer than a colour's name.
    #[inline]
    pub fn is_tiny(&self) -> bool {
        usize::from(self.head as u8) <= HEAD
    }

    #[inline]
    pub fn len(&self) -> usize {
        if self.is_tiny() { usize::from(self.head as u8) } else { self.text.len() }
    }
}

impl From<&str> for Text {
    fn from(text: &str) -> Self {
        Self { head: head_of(text), text: SmolStr::new(text) }
    }
}

impl From<Colour> for Text {
    #[inline]
    fn from(colour: Colour) -> Self {
        COLOURS[colour as usize].clone()
    }
}

impl Deref for Text {
    type Target = str;

    #[inline]
    fn deref(&self) -> &str {
        &self.text
    }
}

impl PartialEq for Text {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.head == other.head && (self.is_tiny() || self.text == other.text)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_colour_is_its_name() {
        for colour in Colour::ALL {
            assert_eq!(&*Text::from(colour), colour.name());
            assert_eq!(Text::from(colour.name()).colour(), Some(colour));
        }
        assert_eq!(Text::from("neutrals").colour(), None);
    }

    #[test]
    fn texts_that_begin_alike_differ() {
        assert_ne!(Text::from("up-left-1"), Text::from("up-left-2"));
        assert_ne!(Text::from("a"), Text::from("a\0"));
    }
}
