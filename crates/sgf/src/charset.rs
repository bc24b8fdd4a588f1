//! Bytes to text.

use encoding_rs::{BIG5, Encoding, GB18030, GBK, SHIFT_JIS};

use crate::token::{can_follow_value, leads_to_property};

/// Names that programs write in `CA` and the Encoding Standard lacks, without their punctuation.
const ALIASES: [(&str, &str); 11] = [
    ("cp932", "shift_jis"),
    ("shiftjis", "shift_jis"),
    ("eucjp", "euc-jp"),
    ("cp936", "gbk"),
    ("ms936", "gbk"),
    ("euccn", "gbk"),
    ("cp949", "euc-kr"),
    ("ms949", "euc-kr"),
    ("euckr", "euc-kr"),
    ("cp950", "big5"),
    ("ms950", "big5"),
];

/// The text of a game's file. What it says of its encoding, as SGF does in `CA`, is believed unless
/// the bytes say otherwise.
pub fn decode(bytes: &[u8]) -> String {
    crate::foreign::decode(bytes).unwrap_or_else(|| decode_sgf(bytes))
}

fn decode_sgf(bytes: &[u8]) -> String {
    let encoding = henka_text::guess_encoding(bytes, claimed_encoding(bytes));
    if [SHIFT_JIS, GBK, GB18030, BIG5].contains(&encoding) {
        henka_text::decode_as(&with_whole_characters(bytes, encoding), encoding)
    } else {
        henka_text::decode_as(bytes, encoding)
    }
}

fn claimed_encoding(bytes: &[u8]) -> Option<&'static Encoding> {
    let is_claim = |text: &[u8]| !text[0].is_ascii_uppercase() && text[1..] == *b"CA[";
    let value = &bytes[bytes.windows(4).position(is_claim)? + 4..];
    let label = value.split(|&byte| byte == b']').next()?;
    let mut bare = label.to_ascii_lowercase();
    bare.retain(u8::is_ascii_alphanumeric);
    let alias = ALIASES.iter().find(|(name, _)| name.as_bytes() == bare);
    let label = alias.map_or(label, |(_, standard)| standard.as_bytes());
    Encoding::for_label(label).or_else(|| Encoding::for_label(&bare))
}

/// Undoes the harm done to double-byte characters by programs that see only bytes.
///
/// A second byte may equal `\` or `]`. Some programs escape it and others do not, so what follows
/// has to show which. Others cut a name after a first byte, which would swallow the closing `]`.
fn with_whole_characters(mut rest: &[u8], encoding: &'static Encoding) -> Vec<u8> {
    let is_lead = |byte: u8| match byte {
        0xA0..=0xDF => encoding != SHIFT_JIS,
        _ => (0x81..=0xFE).contains(&byte),
    };
    let mut whole = Vec::with_capacity(rest.len());
    while let Some((&byte, after)) = rest.split_first() {
        rest = after;
        match rest {
            _ if !is_lead(byte) => whole.push(byte),
            [b']', after @ ..] if leads_to_property(after) => whole.push(b'?'),
            _ => {
                let unescaped = if is_escape(rest) { &rest[1..] } else { rest };
                let (trail, after) = unescaped.split_at_checked(1).unwrap_or_default();
                whole.push(byte);
                whole.extend(trail);
                rest = after;
            }
        }
    }
    whole
}

/// Whether what follows a first byte starts with an escape, and not with the second byte itself.
fn is_escape(bytes: &[u8]) -> bool {
    let backslashes = bytes.iter().take_while(|&&byte| byte == b'\\').count();
    let is_even = backslashes % 2 == 0;
    match &bytes[backslashes..] {
        _ if backslashes == 0 => false,
        [b']', after @ ..] => is_even == can_follow_value(after),
        _ => is_even,
    }
}
