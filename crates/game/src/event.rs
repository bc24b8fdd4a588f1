//! Events: templates with typed fields, filtered for each viewer before they are worded.

use std::borrow::Cow;

use henka_board::{Board, Point};
use henka_stones::Colour;
use henka_text::capitalised;

use crate::{Audience, EventView, Mark, Roster, Seat, Value, Viewer};

/// Something that happened.
#[derive(Debug, Clone, Default)]
pub struct Event {
    /// A word for programs: `moved`, `captured`.
    pub kind: Cow<'static, str>,
    /// A sentence, in which `{points}`, `{colour}`, `{seat}`, `{who}` and any field's name in
    /// braces are filled in.
    pub template: Cow<'static, str>,
    /// The sentence for those who may not know the points, if it differs.
    pub(crate) vague: Option<Cow<'static, str>>,
    /// The board on which it happened, if on one.
    pub board: Option<usize>,
    /// The seat that did it.
    pub seat: Option<Seat>,
    /// The colour that did it.
    pub colour: Option<Colour>,
    /// Where it happened.
    pub points: Vec<Point>,
    /// Anything else about it.
    pub fields: Vec<(Cow<'static, str>, Value)>,
}

impl Event {
    /// An event with no fields yet.
    pub fn new(kind: impl Into<Cow<'static, str>>, template: impl Into<Cow<'static, str>>) -> Self {
        Self { kind: kind.into(), template: template.into(), ..Self::default() }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.retain(|(known, _)| known != name);
        self.fields.push((name.into(), value.into()));
        self
    }

    /// The value of a field.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(crate) fn word(&self, with_points: bool, board: &Board, roster: &Roster) -> EventView {
        let points = (with_points && !self.points.is_empty()).then(|| self.points.clone());
        let seat = self.seat.map(|seat| roster.name(seat).to_owned());
        let colour = self.colour.map(|colour| capitalised(colour.name()));
        let lookup = |name: &str| match (name, &seat, &colour) {
            ("points", ..) => Some(points.as_ref().map_or("a hidden point".to_owned(), |points| {
                points.iter().map(|point| board.name(*point)).collect::<Vec<_>>().join(" ")
            })),
            ("who", Some(seat), Some(colour)) if !seat.eq_ignore_ascii_case(colour) => {
                Some(format!("{colour} ({seat})"))
            }
            ("colour" | "who", _, Some(colour)) => Some(colour.clone()),
            ("seat" | "who" | "colour", Some(seat), _) => Some(seat.clone()),
            _ => self.field(name).map(Value::to_string),
        };
        let template = self.vague.as_ref().filter(|_| !with_points).unwrap_or(&self.template);
        let mut text = fill(template, lookup);
        let board = self.board.filter(|_| roster.boards() > 1).map(|board| board + 1);
        if let Some(board) = board {
            text = format!("Board {board}: {text}");
        }
        let fields = self.fields.iter().map(|(name, value)| (name.to_string(), value.clone()));
        let (kind, colour) = (self.kind.to_string(), self.colour);
        EventView { kind, board, seat, colour, points, fields: fields.collect(), text }
    }
}

/// Fills in a template in one pass, so that braces in a field's value stay as they are.
fn fill(template: &str, lookup: impl Fn(&str) -> Option<String>) -> String {
    let mut pieces = template.split('{');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        match piece.split_once('}').and_then(|(name, rest)| Some((lookup(name)?, rest))) {
            Some((value, rest)) => text.extend([value.as_str(), rest]),
            None => text.extend(["{", piece]),
        }
    }
    text
}

/// What an event does to the board of one who is shown it. All its stones have one colour.
#[derive(Debug, Clone)]
pub(crate) struct Edit {
    pub owner: Colour,
    pub gone: Vec<Point>,
    pub come: Vec<(Point, Option<Mark>)>,
    /// The points to which other stones have come at the same moment, and been told of already.
    pub refilled: Vec<Point>,
    /// Whose prisoners the stones that are gone become.
    pub taker: Option<Colour>,
    /// The colour in which the stones come, if it is not their owner's.
    pub turned_to: Option<Colour>,
    pub is_move: bool,
}

impl Edit {
    pub fn of(owner: Colour) -> Self {
        let (gone, come, refilled) = Default::default();
        Self { owner, gone, come, refilled, taker: None, turned_to: None, is_move: false }
    }
}

/// An event on its way to the viewers. While a rule hides anything, it decides the audiences.
#[derive(Debug, Clone)]
pub struct Notice {
    /// What happened.
    pub event: Event,
    /// Those who hear of it, without its points.
    pub announced: Audience,
    /// Those who hear all of it, and see what it does to the board.
    pub shown: Audience,
    /// Those who see it with the stones' colour hidden, and only until the next move.
    pub disguised: Audience,
    /// For a refused try, the reason that the seat is given.
    pub reply: Option<String>,
    /// For a refused try, the stone that it ran into.
    pub obstacle: Option<Point>,
    pub(crate) edit: Option<Edit>,
    /// Where it sends whatever is on each point, on everybody's board.
    pub(crate) carries: Option<Vec<Option<Point>>>,
    /// Whether its audiences stand whatever a sight rule would say.
    pub(crate) settled: bool,
}

impl Notice {
    /// A notice that nobody gets unless a sight rule says so, or there is none.
    pub(crate) fn secret(event: Event) -> Self {
        Self {
            event,
            announced: Audience::NOBODY,
            shown: Audience::NOBODY,
            disguised: Audience::NOBODY,
            reply: None,
            obstacle: None,
            edit: None,
            carries: None,
            settled: false,
        }
    }

    /// A notice of which everybody hears, though perhaps not its points.
    pub(crate) fn announced(event: Event) -> Self {
        Self { announced: Audience::EVERYONE, ..Self::secret(event) }
    }

    /// A notice for just this audience.
    pub(crate) fn to(shown: Audience, event: Event) -> Self {
        Self { shown, settled: true, ..Self::secret(event) }
    }

    /// The colour of the stones that it is about.
    pub fn owner(&self) -> Option<Colour> {
        self.edit.as_ref().map(|edit| edit.owner)
    }
}

/// An event that has been told, and to whom.
#[derive(Debug, Clone)]
pub(crate) struct Told {
    pub event: Event,
    pub announced: Audience,
    pub shown: Audience,
    pub disguised: Audience,
    /// How many moves had been made.
    pub moves: u32,
}

impl Told {
    /// Whether a viewer hears of it, and if so whether with its points. `hiding_at` is the
    /// number of moves made, while a rule hides anything.
    pub fn reaches(&self, viewer: Viewer, hiding_at: Option<u32>) -> Option<bool> {
        if self.shown.includes(viewer) {
            Some(true)
        } else if self.disguised.includes(viewer) {
            hiding_at.is_none_or(|moves| moves == self.moves).then_some(true)
        } else {
            self.announced.includes(viewer).then_some(false)
        }
    }
}
