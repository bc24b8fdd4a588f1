//! Toroidal go
//!
//! Opposite edges of the board are joined, so it has no edge and no corner.
//!
//! The default size of 18 is a 19x19 board whose outer lines are one line. No side can be under 3.

fn define(rule) {
    rule.prefer("size", 18);
}

fn board(board) {
    board.glue("left", "right");
    board.glue("top", "bottom");
}
