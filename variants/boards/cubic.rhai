//! Cubic go
//!
//! The board is a lattice in three dimensions, on which a point has up to six neighbours.
//!
//! The layers are drawn side by side. No line is drawn between them, but each point is a neighbour
//! of the same point in the layers to its left and its right.
//!
//! Ruling: rules that go by rows and columns do not combine with it.

fn define(rule) {
    rule.option("size", 4, "How many points there are each way").range(1, 6);
    rule.takes_away("lattice");
    rule.takes_away("sides");
}

fn board(board) {
    let size = board.option("size");
    let pitch = size + 1;
    board.lattice(size * pitch - 1, size);
    for gap in 1..size { board.remove(board.column(gap * pitch)); }
    board.join_along([pitch, 0], "undrawn");
}
