//! Wrong colour
//!
//! Once, one player's next stone is of the opposing colour.
//!
//! It is judged as that colour's move, and the player may not pass instead while there is such a
//! move. The turn order is not affected.

fn define(rule) {
    rule.option("who", rule.colours, "Whose next stone it is");
    rule.needs("turns");
}

fn offer(game, seat) {
    if game.to_move == game.option("who") {
        seat.may_not("pass");
    }
}

fn place(game, move) {
    if game.to_move == game.option("who") && move.points.len == 1 && move.lifted.is_empty {
        move.coloured(game.opponent);
        game.retire();
    }
}
