//! Graphs read from Graphviz DOT, GraphML, graph6, edge lists and adjacency lists.
//!
//! This crate knows the formats and what a board may be. It opens no file.

mod collector;
mod dot;
mod error;
mod format;
mod graph6;
mod graphml;
mod list;
mod position;

use henka_board::{BoardError, Builder, Place, Point};

pub use error::{Fault, GraphError};
use format::Format;

/// A simple graph that is within a board's limits.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Graph {
    /// Each point's name and its position, if it has one, in the order of first mention.
    pub points: Vec<(String, Option<Place>)>,
    /// Each edge once, as two indices into `points`.
    pub edges: Vec<(usize, usize)>,
}

impl Graph {
    /// A board under construction with these points and edges.
    pub fn builder(&self) -> Result<Builder, BoardError> {
        let mut builder = Builder::new();
        let points = self.points.iter().map(|(name, place)| builder.point(name, *place));
        let points: Vec<Point> = points.collect::<Result<_, _>>()?;
        self.edges.iter().try_for_each(|(a, b)| builder.join(points[*a], points[*b]))?;
        Ok(builder)
    }
}

/// Reads a graph in whichever format its text shows.
pub fn read(text: &str) -> Result<Graph, GraphError> {
    read_named("", text)
}

/// Like [`read`], for a file whose name may settle what its text leaves open.
pub fn read_named(name: &str, text: &str) -> Result<Graph, GraphError> {
    let text = &cleaned(text);
    match Format::of(name, text)? {
        Format::Dot => dot::read(text),
        Format::GraphMl => graphml::read(text),
        Format::EdgeList => list::read(text),
        Format::AdjacencyList => list::adjacency::read(text),
        Format::Graph6 => graph6::read(text),
    }
}

/// The first line that a record gives a file, so that no later guess at its format changes the
/// game. In a record, a list without such a line is an edge list.
pub fn label_to_record(name: &str, text: &str) -> Option<&'static str> {
    let text = &cleaned(text);
    let format = Format::of(name, text).ok().filter(|format| *format != Format::EdgeList)?;
    format.label().filter(|_| Format::stated(text).is_none())
}

/// The first line that a file out of a record needs, if it would now be taken for anything but the
/// edge list that it was.
pub fn label_to_replay(name: &str, text: &str) -> Option<&'static str> {
    let text = &cleaned(text);
    let is_open = |format: Format| format != Format::EdgeList && format.label().is_some();
    let is_in_doubt =
        Format::stated(text).is_none() && Format::of(name, text).map_or(true, is_open);
    Format::EdgeList.label().filter(|_| is_in_doubt)
}

fn cleaned(text: &str) -> String {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    // Text that was copied from a chat or a page may still be in its code fence. A line of graph6
    // that starts in the same way is longer.
    let is_fence = |line: &str| line.starts_with("```") && line.len() < 80;
    let lines = text.split('\n').map(|line| if is_fence(line) { "" } else { line });
    lines.collect::<Vec<_>>().join("\n")
}
