//! A view as the referee protocol writes it.

use std::collections::BTreeMap;

use henka_board::{Board, Point, PointSet, Shape};
use henka_scene::{Figure, Line, Zone};
use henka_stones::Colour;
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use crate::{BoardView, EventView, Outcome, Panel, Seat, Value, View};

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
        map.serialize_entry("phase", self.phase.name())?;
        map.serialize_entry(
            "boards",
            &self.boards.iter().flat_map(BoardView::parts).collect::<Vec<_>>(),
        )?;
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

impl Serialize for BoardView {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let (board, view) = (&*self.graph, self);
        let by_colour = |points: &mut dyn Iterator<Item = (Point, Colour)>,
                         always: &[(Colour, u32)]| {
            let mut lists: BTreeMap<_, _> = always.iter().map(|each| (each.0, vec![])).collect();
            for (point, colour) in points {
                lists.entry(colour).or_default().push(board.name(point));
            }
            Pairs(lists.into_iter().map(|(colour, list)| (colour.name(), list)).collect())
        };
        let prisoners = view.prisoners.iter().map(|(colour, count)| (colour.name(), count));
        let mut map = out.serialize_map(None)?;
        map.serialize_entry(
            "stones",
            &by_colour(&mut view.stones_by_each_colour(), &view.prisoners),
        )?;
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
        if !view.figures.is_empty() {
            let figures: Vec<_> = view.figures.iter().map(|each| On(board, each)).collect();
            map.serialize_entry("figures", &figures)?;
        }
        if !board.missing().is_empty() {
            map.serialize_entry("missing", &names(board, board.missing().iter()))?;
        }
        if !view.dead.is_empty() {
            map.serialize_entry("dead", &names(board, view.dead.iter()))?;
        }
        if !view.territory.is_empty() {
            map.serialize_entry(
                "territory",
                &by_colour(&mut view.territory.clone().into_iter(), &[]),
            )?;
        }
        map.end()
    }
}

impl Serialize for On<'_, Figure> {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let Self(board, figure) = *self;
        let named = |points: &PointSet| {
            (
                "points",
                Value::List(names(board, points.iter()).into_iter().map(Value::from).collect()),
            )
        };
        let fields = match figure {
            Figure::Text(points, text) => {
                vec![("kind", "text".into()), named(points), ("text", text.as_str().into())]
            }
            Figure::Zone(Zone { points, tint, caption }) => vec![
                ("kind", "zone".into()),
                named(points),
                ("tint", Value::Text(tint.to_string())),
                ("caption", caption.as_str().into()),
            ],
            Figure::Line(Line { from, to, tint, is_arrow }) => vec![
                ("kind", if *is_arrow { "arrow" } else { "line" }.into()),
                ("from", board.name(*from).into()),
                ("to", board.name(*to).into()),
                ("tint", Value::Text(tint.to_string())),
            ],
            Figure::Fog(points) => vec![("kind", "fog".into()), named(points)],
            Figure::Backdrop(_) => vec![("kind", "backdrop".into())],
        };
        Pairs(fields).serialize(out)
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
