//! N plus one
//!
//! Making a straight or diagonal line of exactly N of your own stones earns another move.
//!
//! The line must be unbroken and hold the stone just played. A longer line earns nothing.
//!
//! Ruling: several lines at once earn just one move. The extra move can earn another, and may be
//! a pass.

fn define(rule) {
    rule.option("n", 4, "How many stones make a line").range(2, 52);
    rule.needs("lattice");
    rule.needs("turns");
}

fn after_move(game) {
    if game.option("n") in game.played.run_lengths {
        game.say("line", "{who} makes a line, and moves again");
        game.move_again();
    }
}
