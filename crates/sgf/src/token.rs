//! Text to tokens. Whatever is valid SGF is read as the specification says; the guesses here
//! apply only where it is not.

use std::rc::Rc;

/// Properties whose values hold no text, so that the first `]` ends them.
const POINT_PROPERTIES: [&str; 5] = ["B", "W", "AB", "AW", "AE"];

pub(crate) enum Token<'a> {
    Open,
    Close,
    Node,
    Name(Rc<str>),
    /// What stands between brackets, with its escapes.
    Value {
        raw: &'a str,
        has_bare_bracket: bool,
    },
    /// A value that the text ends in.
    Unfinished,
    /// Text that has no place in the grammar.
    Stray(&'a str),
}

/// A place in the text.
pub(crate) struct Lexer<'a> {
    pub rest: &'a str,
    pub line: usize,
    reads_points: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, reads_points: false }
    }

    /// Moves on by so many bytes, and gives them.
    pub fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.line += taken.bytes().filter(|&byte| byte == b'\n').count();
        self.rest = rest;
        taken
    }

    pub fn skip_space(&mut self) {
        self.take(self.rest.len() - after_space(self.rest.as_bytes()).len());
    }

    /// The next token and the line on which it starts.
    pub fn next_token(&mut self) -> Option<(Token<'a>, usize)> {
        self.skip_space();
        let (bytes, line) = (self.rest.as_bytes(), self.line);
        let (token, length) = match bytes.first()? {
            b'(' => (Token::Open, 1),
            b')' => (Token::Close, 1),
            b';' => (Token::Node, 1),
            b'[' => self.value(),
            _ => self.word(),
        };
        self.take(length);
        Some((token, line))
    }

    fn word(&mut self) -> (Token<'a>, usize) {
        let bytes = self.rest.as_bytes();
        let length = name_length(bytes);
        if length > 0 && matches!(after_space(&bytes[length..]), [] | [b'[', ..]) {
            let name = short_name(&self.rest[..length]);
            self.reads_points = POINT_PROPERTIES.contains(&&*name);
            return (Token::Name(name), length);
        }
        let starts_token = |byte: &u8| byte.is_ascii_alphabetic() || b"();[".contains(byte);
        let length = length + bytes[length..].iter().take_while(|byte| !starts_token(byte)).count();
        (Token::Stray(self.rest[..length].trim_end()), length)
    }

    fn value(&self) -> (Token<'a>, usize) {
        let bytes = self.rest.as_bytes();
        let (mut open, mut is_escaped, mut has_bare_bracket) = (0_usize, false, false);
        for (at, &byte) in bytes.iter().enumerate().skip(1) {
            if byte == b']' && !is_escaped {
                if self.reads_points || ends_text(&bytes[at + 1..], open) {
                    return (Token::Value { raw: &self.rest[1..at], has_bare_bracket }, at + 1);
                }
                has_bare_bracket = true;
            }
            match byte {
                b'[' => open += 1,
                b']' => open = open.saturating_sub(1),
                _ => {}
            }
            is_escaped = byte == b'\\' && !is_escaped;
        }
        (Token::Unfinished, bytes.len())
    }
}

/// Whether an unescaped `]` ends its text, given what comes after it and how many `[` are open in
/// the text. Some servers escape nothing, and write `C[Kit [4k]: hello]`.
fn ends_text(after: &[u8], open: usize) -> bool {
    let next_bracket = || after.iter().find(|byte| b"[]".contains(byte));
    can_follow_value(after) || (open == 0 && next_bracket() != Some(&b']'))
}

/// Whether the grammar lets this text, or as much as there is of it, come after a value.
pub(crate) fn can_follow_value(bytes: &[u8]) -> bool {
    let rest = after_punctuation(bytes);
    let (name, after) = rest.split_at(name_length(rest));
    let is_name = name.len() <= 2 || name.iter().any(u8::is_ascii_uppercase);
    // Any text may follow the `)` that ends a game.
    let may_end_game = bytes[..bytes.len() - rest.len()].contains(&b')');
    may_end_game || (is_name && matches!(after_space(after), [] | [b'[', ..]))
}

/// Whether a property comes next, perhaps in a new node or variation.
pub(crate) fn leads_to_property(bytes: &[u8]) -> bool {
    let rest = after_punctuation(bytes);
    let (name, after) = rest.split_at(name_length(rest));
    !name.is_empty() && after_space(after).starts_with(b"[")
}

/// What is left after any white space, parentheses and semicolons.
pub(crate) fn after_punctuation(mut bytes: &[u8]) -> &[u8] {
    loop {
        match after_space(bytes) {
            [b'(' | b')' | b';', rest @ ..] => bytes = rest,
            rest => return rest,
        }
    }
}

/// What is left after any white space. That includes what web pages and editors leave in its
/// place (no-break and ideographic spaces, byte order marks), and Fox's spelt-out `\r\n`.
pub(crate) fn after_space(mut bytes: &[u8]) -> &[u8] {
    loop {
        match bytes {
            [b'\t'..=b'\r' | b' ', rest @ ..]
            | [b'\\', b'r' | b'n', rest @ ..]
            | [0xC2, 0xA0, rest @ ..]
            | [0xE3, 0x80, 0x80, rest @ ..]
            | [0xEF, 0xBB, 0xBF, rest @ ..] => bytes = rest,
            _ => return bytes,
        }
    }
}

/// Private properties have digits too, and `LZ2` must not be taken for `LZ`.
fn name_length(bytes: &[u8]) -> usize {
    if !bytes.first().is_some_and(u8::is_ascii_alphabetic) {
        return 0;
    }
    bytes.iter().take_while(|&&byte| byte.is_ascii_alphanumeric() || byte == b'_').count()
}

/// Before FF\[4\] a name could be padded with small letters: `AddBlack` is `AB`.
fn short_name(name: &str) -> Rc<str> {
    if !name.contains(|c: char| c.is_ascii_lowercase()) {
        name.into()
    } else if name.contains(|c: char| c.is_ascii_uppercase()) {
        name.replace(|c: char| c.is_ascii_lowercase(), "").into()
    } else {
        name.to_ascii_uppercase().into()
    }
}
