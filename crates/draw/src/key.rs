//! The notes under a drawing, which say whatever one character a point cannot.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{Board, Point};

use crate::canvas::{on_wood, width};
use crate::{Diagram, Style, look};

const LINE_LENGTH: usize = 78;

/// The notes of a drawing, followed by those on what the diagram shows.
pub fn write(diagram: &Diagram, style: Style, mut notes: Vec<String>) -> String {
    let name = |point: Point| diagram.board.name(point).to_owned();
    let mut marked = BTreeMap::<&str, Vec<String>>::new();
    for (point, mark) in &diagram.marks {
        marked.entry(mark).or_default().push(name(*point));
    }
    for (mark, points) in marked {
        notes.extend(list(&format!("< > {}", henka_text::clipped(mark)), points));
    }
    if diagram.last.iter().any(|p| diagram.marks.contains_key(&p) || diagram.dead.contains(p)) {
        notes.extend(list("Last move", diagram.last.iter().map(name)));
    }
    let dead = if style == Style::Plain { "[ ] dead" } else { "× dead" };
    notes.extend(list(dead, diagram.dead.iter().map(name)));
    let owners: BTreeSet<_> = diagram.territory.values().collect();
    let owners: Vec<String> = owners
        .into_iter()
        .map(|owner| match (look::territory(*owner, style), style) {
            ((letter, _), Style::Plain) => format!("{letter} {owner}"),
            (glyph, Style::Coloured) => format!("{} {owner}", on_wood([glyph])),
        })
        .collect();
    notes.extend((!owners.is_empty()).then(|| format!("Territory: {}", owners.join(", "))));
    let moves: BTreeSet<_> = diagram.numbers.iter().map(|(point, n)| (*n, *point)).collect();
    notes.extend(list("Moves", moves.into_iter().map(|(n, at)| format!("{n}={}", name(at)))));
    notes.into_iter().map(|note| note + "\n").collect()
}

/// A note that lists edges, unless there are none.
pub fn edges(heading: &str, board: &Board, edges: &[(Point, Point)]) -> Option<String> {
    list(heading, edges.iter().map(|(a, b)| format!("{}--{}", board.name(*a), board.name(*b))))
}

/// A heading and its words, wrapped, unless there are no words.
pub fn list(heading: &str, words: impl IntoIterator<Item = String>) -> Option<String> {
    let mut words = words.into_iter().peekable();
    words.peek()?;
    let (mut note, mut length) = (format!("{heading}:"), width(heading) + 1);
    for word in words {
        if length + 1 + width(&word) > LINE_LENGTH {
            note += "\n ";
            length = 1;
        }
        length += 1 + width(&word);
        note += " ";
        note += &word;
    }
    Some(note)
}
