//! Ring go
//!
//! Only the outer lines of the board are left.
//!
//! Steve Bailey's board. With the default width of 4, D4 is an inner corner.

fn define(rule) {
    rule.prefer("size", 19);
    rule.option("width", 4, "How many lines are left").range(1, 26);
}

fn board(board) {
    board.remove(board.inside_line(board.option("width")));
}
