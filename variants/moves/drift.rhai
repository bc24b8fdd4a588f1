//! Drifting go
//!
//! After each move all stones shift one step, and those that leave the board come in opposite.
//!
//! The board itself does not wrap, so the sides cut chains apart and take their liberties. A move
//! first captures as in go, and must not be suicide. Then the stones drift, and every chain that
//! is left without a liberty is removed at once, as its opponent's prisoners.
//!
//! Ruling: nothing drifts after a pass. Stones hop over a hole. Ko is judged after the drift.

fn define(rule) {
    rule.option("direction", ["right", "left", "up", "down"], "Which way the stones drift");
    rule.needs("lattice");
    rule.takes_away("stones that stay put");
}

fn aftermath(game) {
    game.cycle_all(game.option("direction"));
    game.capture(game.without_liberty);
}
