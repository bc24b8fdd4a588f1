//! The colours of zones and lines.

use std::fmt;
use std::str::FromStr;

/// Shades that stand out on wood and from each other.
const NAMED: [(&str, [u8; 3]); 14] = [
    ("black", [0x16, 0x16, 0x18]),
    ("white", [0xff, 0xff, 0xff]),
    ("red", [0xd6, 0x28, 0x28]),
    ("blue", [0x1f, 0x66, 0xe0]),
    ("green", [0x12, 0x9a, 0x55]),
    ("yellow", [0xff, 0xee, 0x1f]),
    ("orange", [0xf5, 0x6a, 0x00]),
    ("purple", [0x86, 0x36, 0xc9]),
    ("pink", [0xff, 0x5f, 0xb0]),
    ("teal", [0x00, 0xa3, 0xad]),
    ("brown", [0x70, 0x3e, 0x12]),
    ("gold", [0xd9, 0xa4, 0x00]),
    ("grey", [0x70, 0x74, 0x7a]),
    ("gray", [0x70, 0x74, 0x7a]),
];

/// A colour to draw in, as red, green and blue. It is written by its name, or as `#rrggbb`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Tint(pub [u8; 3]);

impl Tint {
    /// The tint of a line that is given none.
    pub const RED: Self = Self(NAMED[2].1);
    /// The tint of a chosen point's neighbours.
    pub const TEAL: Self = Self(NAMED[9].1);

    /// The tint of this name, in either letter case.
    pub fn named(name: &str) -> Option<Self> {
        NAMED.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|it| Self(it.1))
    }

    /// As `#rrggbb`.
    pub fn hex(self) -> String {
        let [red, green, blue] = self.0;
        format!("#{red:02x}{green:02x}{blue:02x}")
    }
}

impl FromStr for Tint {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_hex =
            |digits: &&str| digits.len() == 6 && digits.bytes().all(|it| it.is_ascii_hexdigit());
        let number =
            text.strip_prefix('#').filter(is_hex).and_then(|it| u32::from_str_radix(it, 16).ok());
        let mixed = number.map(u32::to_be_bytes).map(|[_, rgb @ ..]| Self(rgb));
        mixed.or_else(|| Self::named(text)).ok_or_else(|| {
            let unknown = henka_text::unknown("tint", text, NAMED.map(|(name, _)| name));
            format!("{unknown} (any other is written as in `#20a0ff`)")
        })
    }
}

impl fmt::Display for Tint {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match NAMED.iter().find(|(_, shade)| *shade == self.0) {
            Some((name, _)) => out.write_str(name),
            None => out.write_str(&self.hex()),
        }
    }
}
