//! Events: templates with typed fields, filtered for each viewer before they are worded.

use std::borrow::Cow;

use henka_board::{Board, Point};
use henka_stones::Colour;
use henka_text::capitalised;

use crate::state::State;
use crate::{EventKind, EventView, Seat, Value};

/// Something that happened.
#[derive(Debug, Clone, Default)]
pub struct Event {
    /// What it is about.
    pub kind: EventKind,
    /// A sentence, in which `{points}`, `{colour}`, `{seat}`, `{who}`, `{side:NAME}` and any
    /// field's name in braces are filled in.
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
    /// An event of a rule's own kind, with no fields yet.
    pub fn new(kind: impl Into<String>, template: impl Into<Cow<'static, str>>) -> Self {
        Self::of(EventKind::Script(kind.into()), template)
    }

    pub(crate) fn of(kind: EventKind, template: impl Into<Cow<'static, str>>) -> Self {
        Self { kind, template: template.into(), ..Self::default() }
    }

    /// The same, as done by a seat with the colour that it holds.
    pub(crate) fn by(self, state: &State, seat: Seat) -> Self {
        Self { seat: Some(seat), colour: state.holding(seat), ..self }
    }

    pub(crate) fn with(mut self, name: &'static str, value: impl Into<Value>) -> Self {
        self.fields.retain(|(known, _)| known != name);
        self.fields.push((name.into(), value.into()));
        self
    }

    /// The same, with what a rule need not say filled in: where it is said, and for whose action.
    pub(crate) fn said_at(self, state: &State, board: usize, actor: Option<Seat>) -> Self {
        Self {
            board: Some(board).filter(|_| actor.is_some() || state.course.moves > 0),
            seat: self.seat.or(actor),
            colour: self.colour.or(actor.and_then(|seat| state.holding(seat))),
            vague: without_points(&self.template, state.graph(board)).map(Into::into),
            ..self
        }
    }

    /// The value of a field.
    pub fn field(&self, name: &str) -> Option<&Value> {
        self.fields.iter().find(|(known, _)| known == name).map(|(_, value)| value)
    }

    pub(crate) fn word(&self, with_points: bool, state: &State) -> EventView {
        self.word_with(with_points, state, &|_| None)
    }

    pub(super) fn word_with(
        &self,
        with_points: bool,
        state: &State,
        words_for: &dyn Fn(&str) -> Option<String>,
    ) -> EventView {
        let (graph, roster) = (state.graph(self.board.unwrap_or(0)), &state.roster);
        let points = (with_points && !self.points.is_empty()).then(|| self.points.clone());
        let seat = self.seat.map(|seat| roster.name(seat).to_owned());
        let colour = self.colour.map(|colour| capitalised(colour.name()));
        let lookup = |name: &str| match (name, &seat, &colour) {
            ("points", ..) => {
                Some(points.as_ref().map_or("a hidden point".to_owned(), |it| names(graph, it)))
            }
            ("who", Some(seat), Some(colour)) if !seat.eq_ignore_ascii_case(colour) => {
                Some(format!("{colour} ({seat})"))
            }
            ("colour" | "who", _, Some(colour)) => Some(colour.clone()),
            ("seat" | "who" | "colour", Some(seat), _) => Some(seat.clone()),
            _ if name.starts_with("side:") => name.strip_prefix("side:").map(str::to_owned),
            _ => self.field(name).map(Value::to_string),
        };
        let template = self.vague.as_ref().filter(|_| !with_points).unwrap_or(&self.template);
        let mut text = fill(template, |name| words_for(name).or_else(|| lookup(name)));
        let board = self.board.filter(|_| roster.boards() > 1).map(|board| board + 1);
        if let Some(board) = board {
            text = format!("Board {board}: {text}");
        }
        let fields = self.fields.iter().map(|(name, value)| (name.to_string(), value.clone()));
        let (kind, colour) = (self.kind.clone(), self.colour);
        EventView { kind, board, seat, colour, points, fields: fields.collect(), text }
    }
}

/// Some points' names, with spaces between.
pub(super) fn names(graph: &Board, points: &[Point]) -> String {
    points.iter().map(|point| graph.name(*point)).collect::<Vec<_>>().join(" ")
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

/// A sentence with any point that a rule wrote straight into it taken out, if there is one.
fn without_points(sentence: &str, graph: &Board) -> Option<String> {
    const HIDDEN: &str = "{points}";
    let mut words: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        let name = word.trim_matches(|letter: char| letter.is_ascii_punctuation());
        let is_name = name.contains(char::is_uppercase) && name == name.to_uppercase();
        if !is_name || graph.point(name).is_err() {
            words.push(word.to_owned());
        } else {
            words.pop_if(|last| last.starts_with(HIDDEN));
            words.push(word.replace(name, HIDDEN));
        }
    }
    Some(words.join(" ")).filter(|vague| vague != sentence)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn braces_in_a_value_are_not_filled_in_again() {
        let lookup = |name: &str| (name == "words").then(|| "{words}".to_owned());
        assert_eq!(fill("{words} and {other}", lookup), "{words} and {other}");
    }

    #[test]
    fn points_that_are_written_into_a_sentence_are_kept_from_those_who_may_not_know() {
        let graph = Board::rectangle(9, 9).unwrap();
        assert_eq!(without_points("A mine at C3 D4.", &graph).unwrap(), "A mine at {points}.");
        assert_eq!(without_points("A mine", &graph), None);
    }

    #[test]
    fn a_rules_own_event_never_passes_for_a_built_in_one() {
        let kind = Event::new("leg", "A leg of lamb").kind;
        assert_eq!((kind.name(), kind == EventKind::Leg), ("leg", false));
    }
}
