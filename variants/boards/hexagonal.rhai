//! Hexagonal go
//!
//! Stones go on the corners of a honeycomb, where a point has at most three neighbours.

fn define(rule) {
    rule.option("size", 5, "How many cells each side of the hexagon has").range(1, 26);
}

fn board(board) {
    board.honeycomb(board.option("size"));
}
