//! Progressive go
//!
//! The first turn is one move, the second two, the third three, and so on.
//!
//! Each is a whole move, judged on its own.
//!
//! Ruling: a pass gives up the rest of the turn, and the next turn is one longer all the same.

fn define(rule) {
    rule.prefer("komi", 0.5);
}

fn next_colour(game) {
    if game.passed || game.moves_this_turn > game.turns { game.opponent } else { game.to_move }
}

fn panels(game) {
    game.panel("Moves left in this turn", max(1, game.turns + 1 - game.moves_this_turn));
}
