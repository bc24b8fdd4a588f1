//! Quantum go
//!
//! Every move is played on two boards, and a stone that is captured on one takes its twin along.
//!
//! A stone's twin is the one on the same point of the other board, except on the points of the
//! first two stones. Those are each other's twins for the whole game, also once the stones are
//! gone, so that the boards differ. A move must be legal on both boards before any twin is removed.
//!
//! Ruling: both boards are counted and komi is given once. Dead stones are marked on board 1, and
//! their twins go with them. Any other rule judges a move on board 1. If either of the first two
//! moves has several stones, nothing changes places.

fn define(rule) {
    rule.use_boards(2);
    rule.prefer("size", 9);
    rule.needs("turns");
    rule.needs("stones that stay put");
}

fn start(game) {
    let other = game.on_board(2);
    other.komi = 0;
    this.first_moves = [];
    this.swapped = no_points();
}

fn twins(stones, swapped) {
    if (stones & swapped).len == 1 { stones ^ swapped } else { stones }
}

fn aftermath(game) {
    let other = game.on_board(2);
    let placed = game.placed;
    if placed != game.played { game.refuse("a stone that has a twin cannot be moved"); }
    other.put(placed.colour ?? game.mover, twins(placed, this.swapped));
    if this.first_moves.len < 2 { this.open(game, placed); }
    if !other.without_liberty.is_empty || !game.captured.is_empty { this.capture_twins(game); }
}

fn open(game, placed) {
    this.first_moves.push(placed);
    let pair = (this.first_moves[0] | placed) & game.stones;
    if pair.len != 2 || this.first_moves.some(|stones| stones.len != 1) { return; }
    this.swapped = pair;
    for stone in pair { game.on_board(2).recolour(stone, (pair - stone).colour); }
}

fn capture_twins(game) {
    let other = game.on_board(2);
    let doomed = twins(game.captured, this.swapped);
    other.capture(other.without_liberty - other.stones_of(game.mover));
    if !(other.without_liberty - doomed).is_empty {
        game.refuse("suicide", "that is suicide on board 2");
    }
    game.capture(twins(other.captured, this.swapped));
    other.capture(doomed);
}

fn score(game) {
    if game.board_number == 1 { game.on_board(2).capture(twins(game.dead, this.swapped)); }
}
