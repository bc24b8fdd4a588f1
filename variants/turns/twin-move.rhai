//! Twin-move go
//!
//! The first turn is one move, and every later turn is two.
//!
//! Each is a whole move, judged on its own: the first may not be a suicide that the second would
//! rescue, and the second may use a point that the first has cleared.
//!
//! Ruling: a pass gives up the rest of the turn.

fn define(rule) {
    rule.prefer("komi", 0.5);
}

fn next_colour(game) {
    let is_over = game.moves_this_turn >= 2 || game.passed || game.turns == 0;
    if is_over { game.opponent } else { game.to_move }
}
