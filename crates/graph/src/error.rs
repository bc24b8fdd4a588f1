//! What can be wrong with a graph file.

use henka_board::BoardError;

/// Why a text is not a graph that can be played on.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
pub struct GraphError {
    /// The line, counted from 1, unless the fault is the whole file's.
    pub line: Option<usize>,
    /// What is wrong there.
    pub fault: Fault,
}

/// One kind of thing that is wrong.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum Fault {
    #[error("the graph has no points")]
    Empty,
    #[error("`{0}` is joined to itself, and a board can have no loop edge")]
    Loop(String),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("`{first}` and `{second}` would both be the point `{name}`; rename one of them")]
    Collision { first: String, second: String, name: String },
    #[error("`{0}` is not a position; write two numbers, such as pos=\"1,2\"")]
    Position(String),
    #[error("expected {expected}, but found {found}")]
    Expected { expected: &'static str, found: String },
    #[error("this {0} is never closed")]
    Unclosed(&'static str),
    #[error("subgraphs may be nested at most {0} deep")]
    TooDeep(usize),
    #[error("edges may be given at most {0} times in all, repeats included")]
    TooManyRepeats(usize),
    #[error(
        "an edge is two names and perhaps a weight, but here are {0} fields; put quotes round a \
         name with spaces, or name the columns in a first row such as `from,to,colour`; if these \
         are a point and its neighbours, start the file with the line `# adjacency list`"
    )]
    Fields(usize),
    #[error("this row has a weight but only one end, `{0}`; fill in the other, or delete the row")]
    OneEnd(String),
    #[error(
        "the third number may be a weight or a neighbour; start the file with the line \
         `# edge list` or `# adjacency list`"
    )]
    WeightOrNeighbour,
    #[error("the file holds several graphs, and a board is one; keep only the one that you want")]
    SeveralGraphs,
    #[error("this is not whole graph6: it has a stray character, or a length that does not fit")]
    NotGraph6,
    #[error("this is not well-formed XML: {0}")]
    Xml(String),
    #[error("a board has no hyperedges; give each edge two ends")]
    Hyperedge,
    #[error(
        "this is neither a list of edges or neighbours, nor GraphML, nor whole graph6, nor DOT, \
         which starts with `graph {{` or `digraph {{`"
    )]
    UnknownFormat,
}

impl Fault {
    pub(crate) fn at(self, line: usize) -> GraphError {
        GraphError { line: Some(line), fault: self }
    }
}
