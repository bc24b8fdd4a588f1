//! Holed go
//!
//! The middle of the board is missing.
//!
//! Jim Bonomo's board. The other points keep their names, and the rim of the hole is an edge.
//! Where the hole cannot be centred exactly, it lies half a point towards A1.

fn define(rule) {
    rule.prefer("size", 19);
    rule.option("hole", 5, "How wide the square hole is").range(1, 50);
    rule.option("gaps", [], "Points to take away instead, such as C3,G7").list_of([]);
}

fn board(board) {
    if !board.option("gaps").is_empty { return board.remove(board.option("gaps")); }
    let hole = board.option("hole");
    if hole + 2 > min(board.width, board.height) {
        board.reject(`a hole of ${hole} needs a board of at least ${hole + 2} a side`);
    }
    let left = (board.width - hole) / 2;
    let below = (board.height - hole) / 2;
    board.remove(board.block(left + 1, below + 1, left + hole, below + hole));
}
