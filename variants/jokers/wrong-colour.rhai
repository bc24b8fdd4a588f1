//! Wrong colour
//!
//! Once, one player's next stone is of the opposing colour.
//!
//! It is judged as that colour's move, and the player may not pass instead while there is such a
//! move. The turn order is not affected.
//!
//! Ruling: any single new stone counts, a dagger or a joker too. A larger shape does not, and nor
//! does a stone that only moves. With more than two colours, the stone is of the next one.

fn define(rule) {
    rule.option("who", rule.colours, "Whose next stone it is");
    rule.needs("turns");
}

fn offer(game, seat) {
    if game.to_move == game.option("who") && game.any_legal(game.playable) { seat.may_not("pass"); }
}

fn place(game, move) {
    if game.to_move == game.option("who") && move.colour == game.to_move && move.placed.len == 1 {
        move.coloured(game.opponent);
        game.retire();
    }
}
