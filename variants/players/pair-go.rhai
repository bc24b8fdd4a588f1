//! Pair go
//!
//! Rengo for two pairs, whose partners take their colour's moves in turn.
//!
//! Tournaments ask that each pair be mixed. That is a condition of entry, which Henka does not ask
//! about.

fn define(rule) {
    rule.builds_on("rengo");
    rule.fix("players", "2v2");
}
