//! Möbius go
//!
//! The left and right sides of the board are joined with a half twist, so it has just one edge.
//!
//! The bottom of the left side meets the top of the right: on 19x19, A1 is next to T19. A stone
//! shows on both faces of the strip. The board must be at least 3 wide.

fn board(board) {
    board.twist("left", "right");
}
