//! A diagram's first line, such as `$$Wc13m41 A ko; 45 at 41`.

use henka_stones::Colour;

/// The most words of a title in which moves are looked for.
const LONGEST_TITLE: usize = 400;

pub struct Caption<'a> {
    /// Who makes the first move.
    pub first: Colour,
    pub size: Option<usize>,
    pub title: &'a str,
    /// The number by which the title calls the first move.
    start: usize,
}

/// Where a title says that a move was made.
pub enum Place {
    /// On the point of another move.
    Move(usize),
    Letter(char),
    /// It was a pass, or was played elsewhere.
    Nowhere,
}

impl<'a> Caption<'a> {
    pub fn read(line: &'a str) -> Self {
        let plain = Self { first: Colour::Black, size: None, title: line.trim(), start: 1 };
        Self::with_settings(line).unwrap_or(plain)
    }

    pub fn has_settings(line: &str) -> bool {
        line.starts_with(|c: char| !c.is_whitespace()) && Caption::with_settings(line).is_some()
    }

    /// The settings stand right after `$$`: a colour, `c` for coordinates, the size, and `m` with
    /// the number of the first move. Any may be left out.
    fn with_settings(line: &'a str) -> Option<Self> {
        let (settings, title) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let settings = settings.to_ascii_lowercase();
        let first = if settings.starts_with('w') { Colour::White } else { Colour::Black };
        let rest = settings.strip_prefix(['b', 'w']).unwrap_or(&settings);
        let rest = rest.strip_prefix('c').unwrap_or(rest);
        let (size, start) = rest.split_once('m').unwrap_or((rest, "1"));
        let size = if size.is_empty() { None } else { Some(size.parse().ok()?) };
        Some(Self { first, size, title: title.trim(), start: start.parse::<u16>().ok()?.into() })
    }

    /// Which of the diagram's moves a number means, counted from 1. Under `m41`, both 2 and 42 are
    /// the second.
    pub fn ordinal(&self, number: usize) -> usize {
        match number {
            0 => 10,
            _ if number >= self.start && number > 10 => number - self.start + 1,
            _ => number,
        }
    }

    /// The moves that have no room in the drawing: `5 at 1`, `W8 at a`, `3 tenuki`.
    pub fn further_moves(&self) -> Vec<(usize, Place)> {
        let words = self.title.split(|c: char| !c.is_alphanumeric() && c != '@');
        let words: Vec<&str> = words.filter(|it| !it.is_empty()).take(LONGEST_TITLE).collect();
        let ordinal = |word: &str| {
            let number = word.trim_start_matches(['B', 'W']).parse::<u16>().ok()?;
            Some(self.ordinal(number.into()))
        };
        let further = |words: &[&str]| {
            let place = match words[1..] {
                ["pass" | "passes" | "tenuki" | "elsewhere", ..] => Place::Nowhere,
                ["at" | "@", place, ..]
                | ["connects" | "fills" | "takes" | "retakes" | "recaptures", "at", place, ..] => {
                    ordinal(place).map(Place::Move).or(place.parse().ok().map(Place::Letter))?
                }
                _ => return None,
            };
            Some((ordinal(words[0])?, place))
        };
        (0..words.len()).filter_map(|start| further(&words[start..])).collect()
    }
}
