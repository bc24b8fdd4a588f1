//! One-eyed go
//!
//! A stone must have a liberty before anything is captured, so one eye is enough to live.
//!
//! The liberty may be that of a chain which the stone joins. A move without one is refused as
//! suicide, whatever it would take. No ko can be taken either.

fn define(rule) {
    rule.fix("suicide", false);
    rule.needs("turns");
}

// A stone that captures nothing is judged as in go.
fn after_captures(game) {
    let own = game.stones_of(game.mover) | game.captured_from(game.mover);
    for chain in game.played.spread(own).parts {
        if (chain.liberties - game.captured).is_empty {
            game.refuse("suicide", "that is suicide: a stone needs a liberty before it captures");
        }
    }
}
