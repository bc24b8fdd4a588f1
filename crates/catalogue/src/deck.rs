//! Decks and dice: plain files of `KEY: VALUE` lines, in which a shape is a picture.

use henka_board::{MAX_SIDE, Shape};
use henka_game::Value;
use henka_text::{clipped, unknown};

use crate::formats::map;

/// The most cards in a deck, copies included.
const MAX_CARDS: usize = 500;
/// The most stones in a shape, and the most characters in a title or a sentence.
const MAX_STONES: usize = 25;
const MAX_TEXT: usize = 300;

const KEYS: [&str; 9] = ["card", "face", "text", "count", "shape", "do", "whose", "line", "decree"];
/// What a card can have a player do. All but the last are done to stones.
const DEEDS: [&str; 5] = ["lay", "shift", "remove", "convert", "skip"];

/// A card of a deck, or a face of a die.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Card {
    /// Its name, which no other card of the deck has.
    pub title: String,
    /// What it tells the player.
    pub sentence: String,
    /// How many copies the deck holds.
    pub count: usize,
    /// The stones to lay, if it lays any.
    pub shape: Option<Shape>,
    /// Whether it is about an opponent's stones, and not the player's own.
    pub opposing: bool,
    /// What it decrees, after the number of the line that says so.
    pub decree: Option<(usize, String)>,
    deed: &'static str,
    /// The line of the board that its shape must lie on, or 0.
    line: usize,
}

/// What is wrong with a deck, and on which line of its file.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {message}")]
pub struct DeckError {
    /// The line, from 1.
    pub line: usize,
    /// What is wrong there.
    pub message: String,
}

fn fault<T>(line: usize, message: impl Into<String>) -> Result<T, DeckError> {
    Err(DeckError { line, message: message.into() })
}

/// A `KEY: VALUE` line, and the lines that carry its value on.
struct Field {
    key: &'static str,
    line: usize,
    parts: Vec<(usize, String)>,
}

impl Field {
    fn text(&self) -> Result<String, DeckError> {
        let parts: Vec<&str> = self.parts.iter().map(|(_, part)| part.as_str()).collect();
        match parts.join(" ") {
            text if text.is_empty() => fault(self.line, format!("`{}:` is left empty", self.key)),
            text if text.chars().count() > MAX_TEXT => {
                fault(self.line, format!("`{}:` can have at most {MAX_TEXT} characters", self.key))
            }
            text => Ok(text),
        }
    }

    fn number(&self, least: usize, most: usize) -> Result<usize, DeckError> {
        let (key, text) = (self.key, clipped(&self.text()?));
        match text.parse() {
            Ok(number) if (least..=most).contains(&number) => Ok(number),
            _ => fault(self.line, format!("`{key}:` must be {least} to {most}, not `{text}`")),
        }
    }

    fn word(&self, words: &[&'static str]) -> Result<&'static str, DeckError> {
        let text = self.text()?;
        match words.iter().find(|word| word.eq_ignore_ascii_case(&text)) {
            Some(word) => Ok(word),
            None => fault(self.line, unknown("choice", &text, words)),
        }
    }

    fn shape(&self) -> Result<Shape, DeckError> {
        let mut rows: Vec<String> = Vec::new();
        for (line, part) in &self.parts {
            // A word processor turns three dots into one character.
            let part = part.replace('…', "...").replace(char::is_whitespace, "").to_uppercase();
            for row in part.split('/') {
                if let Some(other) = row.chars().find(|letter| !matches!(letter, 'X' | '.')) {
                    return fault(*line, format!("draw a shape with `X` and `.`, not `{other}`"));
                }
                if rows.first().is_some_and(|first| first.len() != row.len()) {
                    return fault(*line, "a shape's rows must be equally long; fill gaps with `.`");
                }
                if row.len().max(rows.len() + 1) > MAX_SIDE {
                    return fault(
                        *line,
                        format!("a shape can be at most {MAX_SIDE} points a side"),
                    );
                }
                rows.push(row.to_owned());
            }
        }
        match Shape::from_picture(&rows.join("/")) {
            Ok(shape) if shape.cells().len() <= MAX_STONES => Ok(shape),
            _ => fault(self.line, format!("a shape needs 1 to {MAX_STONES} stones, each an `X`")),
        }
    }
}

/// Reads the text of a deck or a die.
pub fn read_deck(text: &str) -> Result<Vec<Card>, DeckError> {
    let (fields, mut cards) = (fields(text)?, Vec::<Card>::new());
    for fields in fields.chunk_by(|_, next| next.key != "card") {
        let (card, line) = (card(fields)?, fields[0].line);
        if cards.iter().any(|other| other.title.to_lowercase() == card.title.to_lowercase()) {
            let title = clipped(&card.title);
            return fault(line, format!("there is a card `{title}` already; raise its `count:`"));
        }
        cards.push(card);
        if cards.iter().map(|card| card.count.max(1)).sum::<usize>() > MAX_CARDS {
            return fault(line, format!("a deck can hold at most {MAX_CARDS} cards"));
        }
    }
    cards.retain(|card| card.count > 0);
    if cards.is_empty() {
        return fault(1, "there are no cards here; each begins with `card: TITLE`");
    }
    Ok(cards)
}

fn fields(text: &str) -> Result<Vec<Field>, DeckError> {
    let mut fields: Vec<Field> = Vec::new();
    for (written, line) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let written = written.replace(char::is_control, " ");
        let written = written.trim();
        // Stones that are drawn as `#` must not be dropped as a comment.
        let in_picture = fields.last().is_some_and(|field| {
            field.key == "shape" && field.parts.last().map_or(field.line, |it| it.0) + 1 == line
        });
        let is_row = in_picture && written.chars().all(|letter| "#.Xx ".contains(letter));
        if written.is_empty() || written.starts_with('#') && !is_row {
            continue;
        }
        let keyed = written.split_once([':', '：']).map(|(key, value)| (key.trim(), value.trim()));
        match (keyed.filter(|(key, _)| !key.contains(' ')), fields.last_mut()) {
            (Some((key, value)), _) => {
                let key = match KEYS.into_iter().find(|known| known.eq_ignore_ascii_case(key)) {
                    Some("face") => "card",
                    Some(key) => key,
                    None => return fault(line, unknown("key", key, KEYS)),
                };
                let parts = (!value.is_empty()).then(|| (line, value.to_owned()));
                fields.push(Field { key, line, parts: parts.into_iter().collect() });
            }
            (None, Some(field)) if matches!(field.key, "text" | "shape") => {
                field.parts.push((line, written.to_owned()));
            }
            _ => {
                let written = clipped(written);
                return fault(line, format!("`{written}` is not `KEY: VALUE`, or a `#` comment"));
            }
        }
    }
    Ok(fields)
}

fn card(fields: &[Field]) -> Result<Card, DeckError> {
    let find = |key: &str| fields.iter().find(|field| field.key == key);
    let Some(head) = find("card") else {
        return fault(fields[0].line, "a card begins with `card: TITLE`");
    };
    let is_repeated = |field: &&Field| find(field.key).is_some_and(|it| it.line < field.line);
    if let Some(Field { key, line, .. }) = fields.iter().find(is_repeated) {
        return fault(*line, format!("this card has `{key}:` already; is a `card:` missing?"));
    }
    let deed = match (find("do"), find("shape"), find("decree")) {
        (Some(field), ..) => field.word(&DEEDS)?,
        (None, Some(_), _) => "lay",
        (None, None, Some(_)) => "decree",
        _ => return fault(head.line, "this card needs a `shape:`, a `do:` or a `decree:`"),
    };
    let fits = |field: &&Field| match field.key {
        "shape" | "line" => deed == "lay",
        "decree" => deed == "decree",
        "whose" => !matches!(deed, "skip" | "decree"),
        _ => true,
    };
    if let Some(Field { key, line, .. }) = fields.iter().find(|field| !fits(field)) {
        return fault(*line, format!("`{key}:` does not go with what this card does, `{deed}`"));
    }
    let needed =
        |key| find(key).map_or_else(|| fault(head.line, format!("`{key}:` is missing")), Ok);
    let whose = find("whose").map(|field| field.word(&["own", "opponent"])).transpose()?;
    Ok(Card {
        title: head.text()?,
        sentence: needed("text")?.text()?,
        count: find("count").map_or(Ok(1), |field| field.number(0, MAX_CARDS))?,
        shape: (deed == "lay").then(|| needed("shape")?.shape()).transpose()?,
        opposing: whose == Some("opponent"),
        deed,
        line: find("line").map_or(Ok(0), |field| field.number(1, MAX_SIDE / 2))?,
        decree: find("decree").map(|field| Ok((field.line, field.text()?))).transpose()?,
    })
}

/// A deck as a script gets it: an array with a map for each copy of each card.
pub(crate) fn data(cards: &[Card]) -> Value {
    let copies = cards.iter().flat_map(|card| std::iter::repeat_n(card, card.count));
    let copies = copies.enumerate().map(|(place, card)| {
        let picture = card.shape.as_ref().map(|shape| shape.picture().join("/"));
        map([
            ("place", place.into()),
            ("title", card.title.as_str().into()),
            ("sentence", card.sentence.as_str().into()),
            ("deed", card.deed.into()),
            ("shape", Value::Text(picture.unwrap_or_default())),
            ("opposing", Value::Flag(card.opposing)),
            ("line", card.line.into()),
            ("decree", card.decree.as_ref().map_or("", |(_, text)| text).into()),
        ])
    });
    Value::List(copies.collect())
}
