//! {{title}}
//!
//! The board is a cross, with a hole in the middle.
//!
//! These lines are the variant's page: its title, the rule in a sentence, and then any details.
//! Write your own here.

fn define(rule) {
    // The picture decides how large the board is, so players cannot set a size.
    rule.without("size");
}

// Henka calls this once, to make the board. `henka board {{file}}` draws it.
fn board(board) {
    // A plus is a point, and a dot is a gap. Points that touch are neighbours.
    board.picture(`
        . . + + + . .
        . . + + + . .
        + + + + + + +
        + + + . + + +
        + + + + + + +
        . . + + + . .
        . . + + + . .
    `);

    // Other things that you could say here:
    //
    //   board.remove("C1 E1");          take points away
    //   board.cut("C3", "C4");          take away the line between two points
    //   board.join("A4", "G4");         make any two points neighbours
    //   board.glue("left", "right");    join two opposite sides
    //
    // Without a picture, these change the usual square board. `henka manual board` has more.
}
