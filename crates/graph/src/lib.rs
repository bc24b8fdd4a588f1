//! Graphs read from Graphviz DOT and from edge lists.
//!
//! This crate knows the two formats and what a board may be. It opens no file.

mod collector;
mod dot;
mod error;
mod list;

use henka_board::{BoardError, Builder, Place, Point};

pub use error::{Fault, GraphError};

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

/// Reads DOT, if the text starts as DOT does, and otherwise an edge list.
pub fn read(text: &str) -> Result<Graph, GraphError> {
    let text = text.replace('\u{feff}', "").replace("\r\n", "\n").replace('\r', "\n");
    // Text that was copied from a chat or a page may still be in its code fence.
    let lines = text.split('\n').map(|line| if line.starts_with("```") { "" } else { line });
    let text = lines.collect::<Vec<_>>().join("\n");
    if dot::recognises(&text) { dot::read(&text) } else { list::read(&text) }
}
