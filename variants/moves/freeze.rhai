//! Freeze go
//!
//! The reply to a move that gives atari may not capture.
//!
//! A move gives atari if an opposing chain that touches it is left with one liberty. The ban lasts
//! for one move, and covers every capture on the board.
//!
//! Ruling: a player who moves twice running is not frozen by their own atari.

fn define(rule) {
    rule.needs("turns");
}

fn start(game) {
    this.attacker = ();
}

fn after_move(game) {
    this.attacker = if game.put_in_atari.is_empty { () } else { game.mover };
}

fn after_captures(game) {
    if this.attacker != () && this.attacker != game.mover {
        game.refuse("the last move gave atari, so this one may not capture");
    }
}

fn panels(game) {
    if this.attacker != () && this.attacker != game.to_move {
        game.panel("Frozen", `${game.to_move} may not capture with this move`);
    }
}
