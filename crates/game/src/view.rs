//! What one viewer can see. Clients and bots get nothing else.

use std::collections::BTreeMap;
use std::sync::Arc;

use henka_board::{Board, Point, PointSet, Shape};
use henka_stones::Colour;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{Outcome, Roster, Seat, Value, Viewer};

/// A game as one viewer knows it. It serialises as the referee protocol's `view`.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct View {
    /// Whose view it is.
    pub viewer: Viewer,
    /// Who takes part.
    pub roster: Arc<Roster>,
    /// The colour that each seat holds now.
    pub holding: Vec<Option<Colour>>,
    /// The seats that the game is waiting for.
    pub to_act: Vec<Seat>,
    /// `play`, `marking`, `over`, or a rule's own word.
    pub phase: String,
    /// Whether the seats to act choose in secret.
    pub sealed: bool,
    /// Whether a rule is keeping the true position from the seats.
    pub hidden: bool,
    /// The graph that every board has.
    pub board: Arc<Board>,
    /// What is on each board.
    pub boards: Vec<BoardView>,
    /// The moves made, passes included.
    pub moves: u32,
    /// The rules of the game, and those decreed.
    pub rules: Vec<RuleView>,
    /// What the rules publish besides the boards.
    pub panels: Vec<Panel>,
    /// All that this viewer has been told, oldest first.
    pub events: Vec<EventView>,
    /// How the game ended.
    pub result: Option<Outcome>,
    /// The seed, for the referee alone.
    pub seed: Option<i64>,
}

/// One board as one viewer knows it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct BoardView {
    /// The stones.
    pub stones: BTreeMap<Point, Colour>,
    /// How many stones each colour is known to have taken.
    pub prisoners: Vec<(Colour, u32)>,
    /// The colour to move.
    pub to_move: Colour,
    /// What White is given.
    pub komi: f64,
    /// The stones of the last move.
    pub last: PointSet,
    /// The marks that rules have put on stones.
    pub marks: BTreeMap<Point, String>,
    /// The words with which rules point out points, empty or not.
    pub labels: BTreeMap<Point, String>,
    /// The stones that are marked as dead.
    pub dead: PointSet,
    /// Whose territory each point is, in marking and after a count.
    pub territory: BTreeMap<Point, Colour>,
}

impl BoardView {
    /// What is to be drawn on each point: its stone's mark, or else its label.
    pub fn signs(&self) -> BTreeMap<Point, String> {
        self.labels.clone().into_iter().chain(self.marks.clone()).collect()
    }
}

/// An event as one viewer was told it.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct EventView {
    /// A word for programs: `moved`, `captured`.
    pub kind: String,
    /// Its board, from 1, where there are several.
    pub board: Option<usize>,
    /// The seat that did it.
    pub seat: Option<String>,
    /// The colour that did it.
    pub colour: Option<Colour>,
    /// Where, if the viewer may know.
    pub points: Option<Vec<Point>>,
    /// Anything else about it.
    pub fields: Vec<(String, Value)>,
    /// The sentence for people.
    pub text: String,
}

/// A rule of the game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct RuleView {
    /// Its short name.
    pub name: String,
    /// Its name as a heading.
    pub title: String,
    /// The rule in a sentence.
    pub summary: String,
    /// The options that it was decreed with, each as `KEY=VALUE`.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub options: Vec<String>,
    /// Whether it came in by decree.
    pub decreed: bool,
    /// Whether a later decree keeps it out of force.
    pub suspended: bool,
    /// The moves until it expires.
    pub moves_left: Option<u32>,
}

/// Something that a rule shows beside the board: a tally, a hand, a card.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Panel {
    /// What it is.
    pub label: String,
    /// A number, some text, or nothing.
    pub value: Value,
    /// Shapes to draw.
    pub shapes: Vec<Shape>,
}

/// Serialises pairs as a map.
struct Pairs<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Pairs<K, V> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

/// Serialises something whose points need the board for their names.
struct On<'a, T>(&'a Board, &'a T);

fn names(board: &Board, points: impl IntoIterator<Item = Point>) -> Vec<&str> {
    points.into_iter().map(|point| board.name(point)).collect()
}

impl Serialize for View {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let name = |seat: Seat| self.roster.name(seat);
        let holding = self.roster.seats().zip(&self.holding);
        let holding = holding.filter_map(|(seat, colour)| Some((name(seat), (*colour)?.name())));
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("seats", &self.roster.seats().map(name).collect::<Vec<_>>())?;
        map.serialize_entry("colours", &Pairs(holding.collect()))?;
        map.serialize_entry("to_act", &self.to_act.iter().copied().map(name).collect::<Vec<_>>())?;
        map.serialize_entry("phase", &self.phase)?;
        let boards: Vec<_> = self.boards.iter().map(|each| On(&self.board, each)).collect();
        map.serialize_entry("boards", &boards)?;
        map.serialize_entry("rules", &self.rules)?;
        map.serialize_entry("panels", &self.panels)?;
        let events: Vec<_> = self.events.iter().map(|each| On(&self.board, each)).collect();
        map.serialize_entry("events", &events)?;
        map.serialize_entry("result", &self.result)?;
        if let Some(seed) = self.seed {
            map.serialize_entry("seed", &seed)?;
        }
        map.end()
    }
}

impl Serialize for On<'_, BoardView> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(board, view) = *self;
        let by_colour = |points: &BTreeMap<Point, Colour>, always: &[(Colour, u32)]| {
            let mut lists: BTreeMap<_, _> = always.iter().map(|each| (each.0, vec![])).collect();
            for (point, colour) in points {
                lists.entry(*colour).or_default().push(board.name(*point));
            }
            Pairs(lists.into_iter().map(|(colour, list)| (colour.name(), list)).collect())
        };
        let prisoners = view.prisoners.iter().map(|(colour, count)| (colour.name(), count));
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("stones", &by_colour(&view.stones, &view.prisoners))?;
        map.serialize_entry("prisoners", &Pairs(prisoners.collect()))?;
        map.serialize_entry("to_move", view.to_move.name())?;
        map.serialize_entry("komi", &Value::Number(view.komi))?;
        map.serialize_entry("last", &names(board, view.last.iter()))?;
        for (key, words) in [("marks", &view.marks), ("labels", &view.labels)] {
            if !words.is_empty() {
                let words = words.iter().map(|(point, word)| (board.name(*point), word));
                map.serialize_entry(key, &Pairs(words.collect()))?;
            }
        }
        if !view.dead.is_empty() {
            map.serialize_entry("dead", &names(board, view.dead.iter()))?;
        }
        if !view.territory.is_empty() {
            map.serialize_entry("territory", &by_colour(&view.territory, &[]))?;
        }
        map.end()
    }
}

impl Serialize for On<'_, EventView> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(board, event) = *self;
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("kind", &event.kind)?;
        if let Some(board) = event.board {
            map.serialize_entry("board", &board)?;
        }
        if let Some(seat) = &event.seat {
            map.serialize_entry("seat", seat)?;
        }
        if let Some(colour) = event.colour {
            map.serialize_entry("colour", colour.name())?;
        }
        if let Some(points) = &event.points {
            map.serialize_entry("points", &names(board, points.iter().copied()))?;
        }
        for (name, value) in &event.fields {
            map.serialize_entry(name, value)?;
        }
        map.serialize_entry("text", &event.text)?;
        map.end()
    }
}

impl Serialize for Panel {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("label", &self.label)?;
        map.serialize_entry("value", &self.value)?;
        map.serialize_entry("shapes", &self.shapes.iter().map(Shape::picture).collect::<Vec<_>>())?;
        map.end()
    }
}

impl Serialize for Outcome {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let mut map = out.serialize_map(None)?;
        map.serialize_entry("winners", &self.winners)?;
        if !self.scores.is_empty() {
            let scores = self.scores.iter().map(|(side, score)| (side, Value::Number(*score)));
            map.serialize_entry("scores", &Pairs(scores.collect()))?;
        }
        map.serialize_entry("reason", &self.reason)?;
        map.end()
    }
}
