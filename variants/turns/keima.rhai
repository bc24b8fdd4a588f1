//! Keima go
//!
//! A turn is two stones a knight's move apart.
//!
//! Each is a whole move, judged on its own, but the first is legal only if a second then is. A
//! player may pass in place of the first, which gives up the turn, and not in place of the second.
//!
//! Ruling: if another rule takes the last second stone away after all, the turn ends.

fn define(rule) {
    rule.needs("lattice");
}

fn partners(game) {
    game.played.leaps([[2, 1]])
}

fn permit(game) {
    // A player who has not seen the first stone may try anywhere.
    if is_half_done(game) {
        game.restrict(partners(game), "the second stone must be a knight's move from the first");
    }
}

fn offer(game, seat) {
    if game.moves_this_turn > 0 { seat.may_not("pass"); }
}

fn is_half_done(game) {
    game.moves_this_turn == 1 && !game.played.is_empty
}

fn after_move(game) {
    if is_half_done(game) && !game.any_legal(game.playable) {
        game.refuse("no second stone could be played a knight's move from there");
    }
}

fn next_colour(game) {
    if is_half_done(game) { game.to_move } else { game.opponent }
}

fn stuck(game, seat) {
    if game.moves_this_turn > 0 { game.end_turn(); }
}
