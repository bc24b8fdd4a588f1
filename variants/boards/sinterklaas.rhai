//! Sinterklaas go
//!
//! A party board in the shape of a bishop's mitre, played with sweets for stones.
//!
//! The cross on the mitre is a hole. It is counted by area, since the prisoners get eaten.

fn define(rule) {
    rule.without("size");
    rule.fix("scoring", "area");
}

fn board(board) {
    board.picture(`
        . . . . . . + . . . . . .
        . . . . . + + + . . . . .
        . . . + + + + + + + . . .
        . . + + + + + + + + + . .
        . + + + + + . + + + + + .
        + + + + + . . . + + + + +
        + + + + + + . + + + + + +
        + + + + + + . + + + + + +
        . + + + + + + + + + + + .
        . + + + + + + + + + + + .
        . . + + + + + + + + + . .
        . . + + + + + + + + + . .
    `);
}
