//! Idle
//!
//! A hook that never runs: a seat that may pass is never stuck.

fn stuck(game, seat) {
    game.lose(seat, "no-move");
}
