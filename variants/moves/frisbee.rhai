//! Frisbee go
//!
//! By lot a stone lands where it was aimed or on a neighbour. If that is illegal, the move is lost.
//!
//! A lost move is not a pass.
//!
//! Ruling: the aim must itself be a legal move. A miss goes to any of the point's neighbours with
//! the same chance, and never off the board. Only a single new stone is thrown.

fn define(rule) {
    rule.option("accuracy", 50, "How many stones in 100 land where they are aimed").range(0, 100);
    rule.needs("turns");
}

fn place(game, move) {
    let aim = move.placed;
    if aim.len != 1 { return; }
    move.check();
    if !game.chance(game.option("accuracy")) {
        game.say("missed", "{who} aims at {points} and misses", #{ points: aim });
        move.onto(game.lot(aim.neighbours)).or_skip();
    }
}
