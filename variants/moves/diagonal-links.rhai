//! Diagonal links
//!
//! Stones of one colour that touch diagonally are one chain.
//!
//! That holds even where two such links cross. Liberties and empty regions still follow the lines.

fn define(rule) {
    rule.needs("lattice");
}

fn links(board) {
    for direction in board.diagonals {
        board.join_along(direction, "link");
    }
}
