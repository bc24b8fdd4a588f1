//! Capture go
//!
//! The first to capture a stone wins.
//!
//! Also called atari go. The openings are those of Mindy McAdams's 9x9 lesson, where Black has E6,
//! D4 and F4: in `triangle` White starts, in `ladder` White has E4, and in `ladder-high` E5.
//!
//! Ruling: there is no passing, and a player with no legal move loses. With `passing=true`, two
//! passes lead to an ordinary count. If one move brings two colours to the target, the mover wins;
//! where stones go down together, that is a draw.

fn define(rule) {
    rule.claims("winner");
    rule.prefer("size", 9);
    rule.option("target", 1, "How many stones must be taken").range(1, 10000);
    rule.option("passing", false, "Whether a player may pass");
    rule.option("opening", ["none", "triangle", "ladder", "ladder-high"], "The first stones");
    if rule.option("opening") != "none" { rule.fix("size", 9); }
    if rule.option("opening") == "triangle" { rule.prefer("first", "white"); }
}

fn setup(game) {
    let opening = game.option("opening");
    if opening != "none" { game.put("black", "E6 D4 F4"); }
    if opening == "ladder" { game.put("white", "E4"); }
    if opening == "ladder-high" { game.put("white", "E5"); }
}

fn offer(game, seat) {
    if !game.option("passing") { seat.may_not("pass"); }
}

fn stuck(game, seat) {
    if !game.option("passing") { game.lose(seat, "no-move"); }
}

fn after_move(game) {
    if game.captured.is_empty { return; }
    let home = game.colours.filter(|colour| game.prisoners_of(colour) >= game.option("target"));
    if home.len > 1 && !game.provides("turns") {
        game.stop("draw");
    } else if !home.is_empty {
        game.win(if game.mover in home { game.mover } else { home[0] }, "capture");
    }
}
