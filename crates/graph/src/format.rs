//! Telling which format a text is in.

use crate::list::{self, adjacency};
use crate::{Fault, GraphError, dot, graph6};

/// A way to write a graph down.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Format {
    Dot,
    GraphMl,
    EdgeList,
    AdjacencyList,
    /// With its kin, sparse6 and digraph6.
    Graph6,
}

/// The formats that can pass for each other, each with the first line that settles the matter and
/// with the endings that do.
const LABELLED: [(Format, &str, &[&str]); 3] = [
    (Format::EdgeList, "# edge list", &["edgelist"]),
    (Format::AdjacencyList, "# adjacency list", &["adjlist", "adj"]),
    (Format::Graph6, "# graph6", &["g6", "s6", "d6", "graph6", "sparse6"]),
];

impl Format {
    /// The format of a file. What it says of itself comes first, then its name, then its shape.
    pub fn of(name: &str, text: &str) -> Result<Self, GraphError> {
        let ending = name.rsplit_once('.').map_or(String::new(), |(_, it)| it.to_lowercase());
        let named = LABELLED.iter().find(|(_, _, endings)| endings.contains(&ending.as_str()));
        let start = text.trim_start();
        match Self::stated(text).or(named.map(|(format, ..)| *format)) {
            _ if dot::recognises(text) => Ok(Self::Dot),
            _ if start.starts_with('<') && text.contains("graphml") => Ok(Self::GraphMl),
            Some(format) => Ok(format),
            None if graph6::recognises(text) => Ok(Self::Graph6),
            None if list::is_another_format(text) => Err(Fault::UnknownFormat.at(1)),
            None if adjacency::recognises(text)? => Ok(Self::AdjacencyList),
            None => Ok(Self::EdgeList),
        }
    }

    /// The format that a text's first line names.
    pub fn stated(text: &str) -> Option<Self> {
        let bare = |line: &str| line.to_lowercase().replace(char::is_whitespace, "");
        let first = bare(text.trim_start().lines().next()?);
        LABELLED.iter().find(|(_, label, _)| bare(label) == first).map(|(format, ..)| *format)
    }

    /// The first line that names it, if it needs one.
    pub fn label(self) -> Option<&'static str> {
        LABELLED.iter().find(|(format, ..)| *format == self).map(|(_, label, _)| *label)
    }
}
