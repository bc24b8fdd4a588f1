//! Redstone
//!
//! A stone that captures turns neutral and stays for ever. Win by clearing the opponent away.
//!
//! Mark Steere's game, whose red stones are marked neutral ones. Whenever a stone would leave any
//! chain without a liberty, the mover's own too, it is a neutral stone instead. Every chain that
//! then has no liberty is removed, all at once. Nobody may pass.
//!
//! A player whose last stones are captured loses, even to their own move. A move that clears both
//! colours off the board wins.
//!
//! Ruling: a neutral stone that would take nothing is refused as suicide, so two eyes live until
//! their owner has to fill one. A player with no legal move loses.

fn define(rule) {
    rule.claims("winner");
    rule.prefer("size", 9);
    rule.prefer("komi", 0);
    rule.needs("turns");
}

fn offer(game, seat) {
    seat.may_not("pass");
}

fn captures(game) {
    if game.without_liberty.is_empty { return; }
    game.recolour(game.played, "neutral");
    game.mark(game.played, "red");
    game.capture(game.without_liberty);
    if game.captured.is_empty { game.refuse("suicide", "that is suicide, and would take nothing"); }
}

fn after_captures(game) {
    let mover = game.mover;
    for colour in game.colours.filter(|colour| colour != mover) + [mover] {
        let is_cleared = game.stones_of(colour).is_empty && !game.captured_from(colour).is_empty;
        if is_cleared { game.lose(colour, "cleared"); }
    }
}

fn stuck(game, seat) {
    game.lose(seat, "no-move");
}
