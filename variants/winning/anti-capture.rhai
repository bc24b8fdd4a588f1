//! Anti-capture go
//!
//! Nobody may capture or pass, and a player with no legal move loses.
//!
//! This is the computer olympiads' NoGo. Suicide is not allowed either, so no stone ever leaves the
//! board. With more than two colours, the last one left wins.

fn define(rule) {
    rule.claims("winner");
    rule.prefer("size", 9);
    rule.prefer("komi", 0);
    rule.fix("suicide", false);
    rule.needs("turns");
}

fn offer(game, seat) {
    seat.may_not("pass");
}

fn after_captures(game) {
    game.refuse("that would capture, which is not allowed");
}

fn stuck(game, seat) {
    game.lose(seat, "no-move");
}
