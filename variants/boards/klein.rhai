//! Klein bottle go
//!
//! Top joins bottom, and left joins right with a half twist, so the board has no edge.
//!
//! On the default 18x18 board, A1 is next to A18 and to S18. No side can be under 3.

fn define(rule) {
    rule.prefer("size", 18);
}

fn board(board) {
    board.twist("left", "right");
    board.glue("top", "bottom");
}
