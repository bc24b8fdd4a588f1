//! Tetris go
//!
//! A move may not leave its own chain with exactly four stones.
//!
//! A chain of three can therefore grow only by joining another. Chains of four that are on the
//! board already, as when this rule is decreed, may stay.
//!
//! Ruling: a capture is no excuse.

fn veto(game) {
    for chain in game.played.chains {
        if chain.len == 4 { game.refuse("that would make a chain of exactly four stones"); }
    }
}
