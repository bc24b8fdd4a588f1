//! Adjacency lists as networkx writes them: a point and its neighbours on one line or, in the
//! multiline form, a point and their number, and then a line for each with its `{…}`.

use std::collections::BTreeSet;

use super::row::{self, is_number};
use crate::collector::{Collector, MOST_JOINS};
use crate::{Fault, Graph, GraphError};

/// A point, and then its neighbours.
struct Entry {
    line: usize,
    names: Vec<String>,
}

pub fn read(text: &str) -> Result<Graph, GraphError> {
    let entries = entries(text)?;
    let mut collector = Collector::new(|a, b| a.to_uppercase() == b.to_uppercase());
    let entries = gathered(&entries, text).unwrap_or(entries);
    // The points keep the order of their lines.
    for Entry { line, names } in &entries {
        collector.point(&names[0]).map_err(|fault| fault.at(*line))?;
    }
    for Entry { line, names } in &entries {
        let join = |next: &String| collector.join_named(&names[0], next);
        names[1..].iter().try_for_each(join).map_err(|fault| fault.at(*line))?;
    }
    collector.finish()
}

/// Whether a text is an adjacency list and no edge list. `0 1 2` could be either, with 2 as a
/// weight, so the other lines have to tell, and it is an error if they do not.
pub fn recognises(text: &str) -> Result<bool, GraphError> {
    // networkx puts the time in the heading of an adjacency list, and of no edge list.
    if text.lines().take(3).any(|line| line.starts_with("# GMT ")) {
        return Ok(true);
    }
    let Ok(entries) = entries(text) else { return Ok(false) };
    if gathered(&entries, text).is_some() {
        return Ok(true);
    }
    let widths = || entries.iter().map(|entry| entry.names.len());
    let Some(long) = entries.iter().find(|entry| entry.names.len() > 2) else { return Ok(false) };
    let heads: BTreeSet<&String> = entries.iter().map(|entry| &entry.names[0]).collect();
    let is_simple = |entry: &Entry| BTreeSet::from_iter(&entry.names).len() == entry.names.len();
    if heads.len() < entries.len() || !entries.iter().all(is_simple) {
        return Ok(false);
    }
    // A program gives each point a line. A person may leave out those that would be bare.
    let is_closed = entries.iter().flat_map(|entry| &entry.names).all(|name| heads.contains(name));
    let thirds = || entries.iter().filter_map(|entry| entry.names.get(2));
    let may_be_weights = widths().all(|width| width <= 3) && thirds().all(|name| is_number(name));
    let has_bare_pair = widths().any(|width| width == 2);
    let is_ambiguous = match (is_closed, has_bare_pair) {
        (true, false) => may_be_weights && edges(&entries, 2) != edges(&entries, 3),
        (false, true) => {
            let ends = BTreeSet::from_iter(entries.iter().flat_map(|it| it.names.iter().take(2)));
            may_be_weights && thirds().all(|name| ends.contains(name))
        }
        _ => false,
    };
    if is_ambiguous { Err(Fault::WeightOrNeighbour.at(long.line)) } else { Ok(is_closed) }
}

/// The edges that the first so many fields of each line give.
fn edges(entries: &[Entry], fields: usize) -> BTreeSet<[&String; 2]> {
    let edges = entries.iter().flat_map(|Entry { names, .. }| {
        names.iter().take(fields).skip(1).map(|next| [next.min(&names[0]), next.max(&names[0])])
    });
    edges.collect()
}

fn entries(text: &str) -> Result<Vec<Entry>, GraphError> {
    let (mut entries, usual) = (Vec::new(), row::usual_separator(text));
    for (text, line) in text.lines().zip(1..) {
        let names = row::names(text, usual).map_err(|fault| fault.at(line))?;
        if entries.len() == MOST_JOINS {
            return Err(Fault::TooManyRepeats(MOST_JOINS).at(line));
        }
        entries.extend((!names.is_empty()).then_some(Entry { line, names }));
    }
    Ok(entries)
}

/// The entries of the multiline form as those of the plain one, if the text is in that form.
fn gathered(lines: &[Entry], text: &str) -> Option<Vec<Entry>> {
    text.contains('{').then_some(())?;
    let (mut entries, mut rest) = (Vec::new(), lines);
    while let Some((Entry { line, names }, after)) = rest.split_first() {
        let [point, count] = &names[..] else { return None };
        let (neighbours, after) = after.split_at_checked(count.parse().ok()?)?;
        let mut names = vec![point.clone()];
        for neighbour in neighbours {
            let [name] = &neighbour.names[..] else { return None };
            names.push(name.clone());
        }
        entries.push(Entry { line: *line, names });
        rest = after;
    }
    // An edge list such as `1 0 {}` has no line for a neighbour.
    (entries.len() < lines.len()).then_some(entries)
}
