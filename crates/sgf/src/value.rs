//! The types of property values: text, sizes, points and colours.

use henka_board::MAX_SIDE;
use henka_stones::Colour;

use crate::tree::Property;
use crate::{SgfError, Spot};

/// Columns from the left and rows from the top.
const LETTERS: &[u8; MAX_SIDE] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

impl Property<'_> {
    /// The value without its escapes and soft line breaks, and with no control code but LF.
    pub fn text(&self) -> String {
        let raw = self.raw.replace("\r\n", "\n").replace('\r', "\n");
        let mut characters = raw.chars();
        let mut text = String::new();
        while let Some(character) = characters.next() {
            match character {
                '\\' => text.extend(characters.next().filter(|&next| next != '\n').map(printable)),
                _ => text.push(printable(character)),
            }
        }
        text.trim().to_owned()
    }

    /// The value as one line of text.
    pub fn simple_text(&self) -> String {
        self.text().replace('\n', " ")
    }

    /// The value with no white space, and with ASCII for the wide forms of East Asian keyboards.
    pub fn compact(&self) -> String {
        self.text().chars().filter(|c| !c.is_whitespace()).map(narrow).collect()
    }

    pub fn is_blank(&self) -> bool {
        self.raw.trim().is_empty()
    }

    /// Before FF\[3\] the colours were also written 1 and 2.
    pub fn colour(&self) -> Option<Colour> {
        match self.compact().to_lowercase().as_str() {
            "b" | "black" | "1" => Some(Colour::Black),
            "w" | "white" | "2" => Some(Colour::White),
            _ => None,
        }
    }
}

pub(crate) fn printable(character: char) -> char {
    if character.is_control() && character != '\n' { ' ' } else { character }
}

pub(crate) fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from_u32(u32::from(character) - 0xFEE0).unwrap_or(character),
        _ => character,
    }
}

/// The size of a board, each side from 1 to [`MAX_SIDE`].
#[derive(Clone, Copy)]
pub(crate) struct Size {
    pub width: usize,
    pub height: usize,
}

impl Size {
    pub const USUAL: Self = Self { width: 19, height: 19 };

    pub fn new(width: usize, height: usize) -> Option<Self> {
        let fits = |side| (1..=MAX_SIDE).contains(&side);
        (fits(width) && fits(height)).then_some(Self { width, height })
    }

    pub fn read(property: &Property<'_>) -> Result<Self, SgfError> {
        let text = property.compact();
        let (width, height) = text.split_once([':', 'x', 'X', '×', '*']).unwrap_or((&text, &text));
        let sides = width.parse().ok().zip(height.parse().ok());
        sides
            .and_then(|(width, height)| Self::new(width, height))
            .ok_or_else(|| SgfError::Size { line: property.line, found: property.to_string() })
    }

    /// Where a move is played; nowhere for a pass.
    pub fn point(self, property: &Property<'_>) -> Result<Option<Spot>, SgfError> {
        let text = property.compact();
        if self.is_nowhere(&text) { Ok(None) } else { self.spot(&text, property).map(Some) }
    }

    /// The points of one value in a list: a point, or a rectangle given by two corners.
    pub fn points(self, property: &Property<'_>) -> Result<Vec<Spot>, SgfError> {
        let text = property.compact();
        if self.is_nowhere(&text) {
            return Ok(Vec::new());
        }
        let (first, last) = text.split_once(':').unwrap_or((&text, &text));
        let (first, last) = (self.spot(first, property)?, self.spot(last, property)?);
        let between = |a: usize, b: usize| a.min(b)..=a.max(b);
        let column = |column| between(first.1, last.1).map(move |row| (column, row));
        Ok(between(first.0, last.0).flat_map(column).collect())
    }

    /// The two letters of a point, if it is on the board.
    pub fn letters(self, (column, row): Spot) -> Option<String> {
        let letter = |index: usize| char::from(LETTERS[index]);
        (column < self.width && row < self.height)
            .then(|| String::from_iter([letter(column), letter(self.height - 1 - row)]))
    }

    fn is_nowhere(self, text: &str) -> bool {
        let has_tt = self.width > 19 && self.height > 19;
        let is = |word| text.eq_ignore_ascii_case(word);
        text.is_empty() || is("pass") || (is("tt") && !has_tt)
    }

    fn spot(self, text: &str, property: &Property<'_>) -> Result<Spot, SgfError> {
        let (Self { width, height }, line) = (self, property.line);
        // Where capitals are not needed for a large board, they are the small letters.
        let fold =
            |letter: u8| if width.max(height) <= 26 { letter.to_ascii_lowercase() } else { letter };
        let index = |letter: u8| LETTERS.iter().position(|&known| known == fold(letter));
        let indices = match *text.as_bytes() {
            [column, row] => index(column).zip(index(row)),
            _ => None,
        };
        match indices {
            Some((column, row)) if column < width && row < height => Ok((column, height - 1 - row)),
            Some(_) => Err(SgfError::OffBoard { line, found: property.to_string(), width, height }),
            None => Err(SgfError::NotAPoint { line, found: property.to_string() }),
        }
    }
}
