//! Triangular go
//!
//! The board is a hexagon cut into triangles, where a point has up to six neighbours.

fn define(rule) {
    rule.option("size", 7, "How many points each side of the hexagon has").range(1, 37);
}

fn board(board) {
    board.triangles(board.option("size"));
}
