//! Cylindrical go
//!
//! The left and right sides of the board are joined, so it has two edges and no corner.
//!
//! `join=top-bottom` joins the other two. The board must be at least 3 points round.

fn define(rule) {
    rule.option("join", ["left-right", "top-bottom"], "Which sides are joined");
}

fn board(board) {
    if board.option("join") == "left-right" {
        board.glue("left", "right");
    } else {
        board.glue("top", "bottom");
    }
}
