//! Sesquito
//!
//! A player may make two moves in a turn, unless their previous turn had two.
//!
//! Nick Wedd's game. After the first stone of such a turn the player either plays again or says
//! `done`, which is not a pass.
//!
//! Ruling: two moves are allowed on a player's first turn, and after a turn that was a pass.

fn define(rule) {
    rule.verb("done", [], "End the turn after one stone");
}

fn next_colour(game) {
    let may_go_on = game.moves_this_turn == 1 && !game.passed && game.moves_last_turn < 2;
    if may_go_on { game.to_move } else { game.opponent }
}

fn offer(game, seat) {
    if game.moves_this_turn > 0 {
        seat.may("done");
        seat.may_not("pass");
    }
}

fn on_done(game, seat) {
    game.say("done", "{who} ends the turn");
    game.end_turn();
}
