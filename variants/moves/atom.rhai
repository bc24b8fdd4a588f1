//! Atom go
//!
//! A capture also blows up every stone next to the captured ones, the stone just played included.
//!
//! Thomas Hillebrand's game.
//!
//! Ruling: the stones that are blown up do not set off their own neighbours, unless
//! `cascade=true`. Each is a prisoner of its colour's opponent.

fn define(rule) {
    rule.claims("captures");
    rule.option("cascade", false, "Whether a stone that is blown up sets off its neighbours");
}

fn after_captures(game) {
    let hole = game.captured;
    game.capture(if game.option("cascade") { hole.spread(game.stones) } else { hole.neighbours });
}
