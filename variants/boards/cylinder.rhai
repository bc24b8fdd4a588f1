//! Cylindrical go
//!
//! The left and right sides of the board are joined, so it has two edges and no corner.
//!
//! The board must be at least 3 wide.

fn board(board) {
    board.glue("left", "right");
}
