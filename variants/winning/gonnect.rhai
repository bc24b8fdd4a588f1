//! Gonnect
//!
//! Nobody may pass. Win by joining two opposite sides, or by leaving the opponent no legal move.
//!
//! Either pair of sides will do for either player, and the chain may be in atari. By the pie rule,
//! White may answer the first move with `swap`: that stone becomes White's, and Black moves again.
//!
//! Ruling: if one move connects several colours, as moving stones can, the game is a draw.

fn define(rule) {
    rule.claims("winner");
    rule.prefer("size", 13);
    rule.prefer("komi", 0);
    rule.option("pie", true, "Whether the second player may take the first move over");
    rule.verb("swap", [], "Make the first stone your own, in place of a move");
    rule.needs("sides");
}

fn offer(game, seat) {
    seat.may_not("pass");
    let is_first_reply = game.moves == 1 && game.to_move != game.mover && game.provides("turns");
    if is_first_reply && game.option("pie") { seat.may("swap"); }
}

fn on_swap(game, seat) {
    let stone = game.played & game.stones;
    game.say("swapped", "{who} takes the first move over");
    game.play(stone).lifting(stone);
}

fn after_move(game) {
    let across = game.side_to_side;
    if across.is_empty { return; }
    if across !in game.stones_of(across.colour) { return game.stop("draw"); }
    game.win(across.colour, "connection");
}

fn stuck(game, seat) {
    game.lose(seat, "no-move");
}
