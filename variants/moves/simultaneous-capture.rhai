//! Simultaneous capture
//!
//! After each stone, every chain without a liberty is removed at once, the mover's own too.
//!
//! John Tromp's rule. Each chain is its opponent's prisoner. Nothing is suicide, so only the ko
//! rule can bar an empty point: a lone stone that removes only itself leaves the board as it was,
//! and is refused.

fn captures(game) {
    game.capture(game.without_liberty);
}
