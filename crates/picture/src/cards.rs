//! A deck, as sheets of cards to cut out.

use henka_board::Shape;

use crate::canvas::{Canvas, GOLD, GREY, HAIRLINE, INK, Paint, Type};
use crate::column::{Block, shrink_to_fit};
use crate::error::check_length;
use crate::path::{ORIGIN, Path, Rect, Xy, xy};
use crate::{Document, MAX_PAGES, Paper, PictureError, board};

/// The size of a playing card, so that the cards fit ordinary sleeves.
const CARD: Xy = xy(63.0, 88.0);
const ABREAST: usize = 3;
const ON_A_PAGE: usize = ABREAST * ABREAST;
/// From a card's edge to its frame, which leaves room for an unsteady cut, and to its text.
const FRAME: f32 = 3.0;
const MARGIN: f32 = 6.5;
/// The largest and the smallest type, in millimetres.
const TYPE_SIZES: (f32, f32) = (3.9, 1.8);

/// One kind of card in a deck.
#[derive(Debug, Clone)]
pub struct Card {
    /// Its name.
    pub title: String,
    /// What its player must do.
    pub sentence: String,
    /// The stones that it lays, if any.
    pub shape: Option<Shape>,
    /// How many of it the deck holds.
    pub count: usize,
}

impl Document {
    /// Every card of a deck, nine to a page, at 63 by 88 mm. Each bears the deck's name.
    pub fn cards(deck: &str, cards: &[Card], paper: Paper) -> Result<Self, PictureError> {
        check_length(cards.iter().flat_map(|card| [&*card.title, &card.sentence]).chain([deck]))?;
        match cards.iter().fold(0, |total: usize, card| total.saturating_add(card.count)) {
            0 => return Err(PictureError::NoCards),
            total if total > MAX_PAGES * ON_A_PAGE => return Err(PictureError::TooManyPages),
            _ => {}
        }
        let mut faces = Vec::new();
        for card in cards.iter().filter(|card| card.count > 0) {
            faces.extend(std::iter::repeat_n(card.face(deck)?, card.count));
        }
        Ok(Self::new(deck, faces.chunks(ON_A_PAGE).map(|faces| sheet(faces, paper))))
    }
}

impl Card {
    fn face(&self, deck: &str) -> Result<Canvas, PictureError> {
        let room = CARD - xy(MARGIN * 2.0, MARGIN * 2.0 + 2.5);
        let content = shrink_to_fit(TYPE_SIZES.0, TYPE_SIZES.1, |em| self.content(em, room));
        let too_long = || PictureError::CardTooLong(henka_text::clipped(&self.title));
        let mut face = Canvas::default();
        let frame = Path::rounded_rect(Rect::new(ORIGIN, CARD).grown(-FRAME), 3.0);
        face.draw(frame, Paint::line(GOLD, 0.6));
        face.place(content.ok_or_else(too_long)?.canvas, xy(MARGIN, MARGIN), 1.0);
        let (deck, style) = (henka_text::clipped(deck), Type::new(2.4).coloured(GREY).centred());
        face.write(&deck, xy(CARD.x / 2.0, CARD.y - MARGIN + 0.5), style.within(room.x, &deck));
        Ok(face)
    }

    fn content(&self, em: f32, room: Xy) -> Option<Block> {
        let mut heading = Type::new(em * 1.45).bold().centred();
        for word in self.title.split_whitespace().filter(|word| word.chars().count() <= 24) {
            heading = heading.within(room.x, word);
        }
        let mut content = Block::text(&self.title, heading, room.x);
        content.skip(em * 0.3);
        let rule = [0.35, 0.65].map(|part| xy(room.x * part, content.size.y));
        content.canvas.draw(Path::line(rule), Paint::line(GOLD, 0.4));

        let size = if self.shape.is_some() { em } else { em * 1.2 };
        let sentence = Block::text(&self.sentence, Type::new(size).centred(), room.x);
        let spare = room.y - content.size.y - sentence.size.y - em * 2.0;
        if spare < if self.shape.is_some() { em * 7.0 } else { 0.0 } {
            return None;
        }
        let shape = self.shape.as_ref().map(|s| board::shape(s).fitted(xy(room.x, spare), 10.0));
        let parts: Vec<Block> = shape.into_iter().chain([sentence]).collect();
        let filled: f32 = parts.iter().map(|part| part.size.y).sum();
        let gap = (room.y - content.size.y - filled) / (parts.len() + 1) as f32;
        for part in parts {
            content.skip(gap);
            content.push(part);
        }
        Some(content)
    }
}

/// Cards edge to edge, so that one cut parts two, with the cuts carried into the margin.
fn sheet(faces: &[Canvas], paper: Paper) -> Block {
    let mut page = Block::blank(paper.size());
    let origin = (page.size - CARD * ABREAST as f32) * 0.5;
    let corner =
        |column: usize, row: usize| origin + xy(CARD.x * column as f32, CARD.y * row as f32);
    for (index, face) in faces.iter().enumerate() {
        page.canvas.place(face.clone(), corner(index % ABREAST, index / ABREAST), 1.0);
    }
    let (columns, rows) = (faces.len().min(ABREAST), faces.len().div_ceil(ABREAST));
    let upright = (0..=columns).map(|column| [corner(column, 0), corner(column, rows)]);
    let level = (0..=rows).map(|row| [corner(0, row), corner(columns, row)]);
    for [start, end] in upright.chain(level) {
        page.canvas.draw(Path::line([start, end]), Paint::line(HAIRLINE, 0.2).dashed(1.5, 1.2));
        let out = (end - start).unit();
        let marks = [[start - out, start - out * 6.0], [end + out, end + out * 6.0]];
        page.canvas.draw(marks.into_iter().map(Path::line).collect(), Paint::line(INK, 0.2));
    }
    page
}
