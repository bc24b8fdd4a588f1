//! The types of property values: text, sizes, points and colours.

use henka_board::{MAX_SIDE, column_name};
use henka_stones::Colour;
use henka_text::narrow;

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

    /// Some programs write the colours as 1 and 2.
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

    /// The points of one value in a list: a point, or a rectangle given by two corners. Some
    /// programs put several points in one value, with commas.
    pub fn points(self, property: &Property<'_>) -> Result<Vec<Spot>, SgfError> {
        let text = property.compact();
        let Some((first, last)) = text.split_once(':') else {
            let words = text.split(',').filter(|word| !self.is_nowhere(word));
            return words.map(|word| self.spot(word, property)).collect();
        };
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
        match self.lettered(text).or_else(|| numbered(text)) {
            Some((column, row)) if column < width && row < height => Ok((column, row)),
            Some(_) => Err(SgfError::OffBoard { line, found: property.to_string(), width, height }),
            None => Err(SgfError::NotAPoint { line, found: property.to_string() }),
        }
    }

    /// A point such as `pd`. A row below the board wraps round to one far above it.
    fn lettered(self, text: &str) -> Option<Spot> {
        let &[column, row] = text.as_bytes() else { return None };
        // Where capitals are not needed for a large board, they are the small letters.
        let has_capitals = self.width.max(self.height) > 26;
        let index = |letter: u8| {
            let letter = if has_capitals { letter } else { letter.to_ascii_lowercase() };
            LETTERS.iter().position(|&known| known == letter)
        };
        Some((index(column)?, (self.height - 1).wrapping_sub(index(row)?)))
    }
}

/// What players call a point: `Q16`.
pub fn point_name((column, row): Spot) -> String {
    format!("{}{}", column_name(column), row + 1)
}

/// A point as players name it, such as `Q16`, which some files have instead.
fn numbered(text: &str) -> Option<Spot> {
    let (letter, number) = text.split_at_checked(1)?;
    let row = number.parse::<usize>().ok()?.checked_sub(1)?;
    let column = (0..MAX_SIDE).find(|&column| column_name(column).eq_ignore_ascii_case(letter))?;
    Some((column, row))
}
