//! Counter
//!
//! Counts the moves, and changes nothing.

fn start(game) {
    this.moves = 0;
}

fn after_move(game) {
    this.moves += 1;
}
