//! Christmas tree go
//!
//! A party board in the shape of a fir tree, played with sweets for stones.
//!
//! It is counted by area, since the prisoners get eaten.

fn define(rule) {
    rule.without("size");
    rule.fix("scoring", "area");
}

fn board(board) {
    board.picture(`
        . . . . . . + . . . . . .
        . . . . . + + + . . . . .
        . . . . + + + + + . . . .
        . . . + + + + + + + . . .
        . . . . + + + + + . . . .
        . . . + + + + + + + . . .
        . . + + + + + + + + + . .
        . + + + + + + + + + + + .
        . . . + + + + + + + . . .
        . . + + + + + + + + + . .
        . + + + + + + + + + + + .
        + + + + + + + + + + + + +
        . . . . . + + + . . . . .
        . . . . . + + + . . . . .
    `);
}
