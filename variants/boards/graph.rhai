//! Go on any graph
//!
//! The board comes from a file: Graphviz DOT, or a list of edges.
//!
//! Points without a position are laid out automatically. Without a `file` the board is a small
//! spider's web.

fn define(rule) {
    rule.without("size");
    rule.option("file", "web", "The graph").file("graph");
}

fn board(board) {
    board.graph_from("file");
}
