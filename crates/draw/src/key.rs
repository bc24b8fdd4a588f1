//! The notes under a drawing, which say whatever one character a point cannot.

use std::collections::{BTreeMap, BTreeSet};

use henka_board::{Board, Point};
use henka_scene::fits_a_point;

use crate::canvas::{on_wood, width};
use crate::look::{self, Look};
use crate::{Style, printable};

const LINE_LENGTH: usize = 78;

/// The notes of a drawing, followed by those on what the diagram shows.
pub fn write(look: &Look, mut notes: Vec<String>) -> String {
    let Look { diagram, style, .. } = *look;
    let name = |point: Point| diagram.board.name(point).to_owned();
    if henka_scene::undrawn(&diagram.board).next().is_some() {
        notes.push("Some neighbours have no line between them".to_owned());
    }
    let signs = diagram.signs.iter().map(|(point, sign)| (*point, sign.name()));
    let texts = diagram.texts.iter().filter(|(_, text)| !fits_a_point(text));
    let mut marked = BTreeMap::<String, Vec<String>>::new();
    for (point, words) in signs.chain(texts.map(|(point, text)| (*point, printable(text)))) {
        marked.entry(words).or_default().push(name(point));
    }
    for (words, points) in marked {
        notes.extend(list(&format!("< > {}", henka_text::clipped(&words)), points));
    }
    notes.extend(look.ground.notes(diagram));
    for (heading, is_arrow, shaft) in [("Lines", false, "--"), ("Arrows", true, "->")] {
        let lines = diagram.lines.iter().filter(|line| line.is_arrow == is_arrow);
        notes.extend(list(heading, lines.map(|it| [name(it.from), name(it.to)].join(shaft))));
    }
    if diagram.backdrop.is_some() {
        notes.push("A picture lies behind the board, in the browser and in exports".to_owned());
    }
    let bracketed = look.bracketed();
    if diagram.last.iter().any(|point| bracketed.contains(point) || diagram.dead.contains(point)) {
        notes.extend(list("Last move", diagram.last.iter().map(name)));
    }
    let dead = if style == Style::Plain { "[ ] dead" } else { "× dead" };
    notes.extend(list(dead, diagram.dead.iter().map(name)));
    let owners: BTreeSet<_> = diagram.territory.values().collect();
    let owners: Vec<String> = owners
        .into_iter()
        .map(|owner| match (look::territory(*owner, style), style) {
            ((letter, _), Style::Plain) => format!("{letter} {owner}"),
            (glyph, Style::Coloured) => format!("{} {owner}", on_wood(glyph)),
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
