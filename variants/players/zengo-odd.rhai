//! Zengo for an odd number
//!
//! An odd number of players move in rotation while the colours alternate, so all play both.
//!
//! The winner is a colour, and a player may resign only on their move.

fn define(rule) {
    rule.claims("seats");
    rule.option("players", 3, "How many play: an odd number").range(3, 15);
    for n in 1..=rule.option("players") {
        rule.seat(`p${n}`);
    }
    if rule.option("players") % 2 == 0 {
        rule.reject("`players` must be odd, or each player would keep one colour");
    }
}

fn before_turn(game) {
    let seats = game.seats;
    game.give(game.to_move, seats[game.moves % seats.len]);
    game.give(game.opponent, seats[(game.moves + 1) % seats.len]);
}
