//! Lighthouse go
//!
//! You see only along the four lines from each of your stones, as far as the next stone.
//!
//! What you have seen stays on your board until you see otherwise. Spectators see no stones until
//! play ends, when the true board is shown to all for marking.
//!
//! Ruling: all players hear which points were captured. A refused try is told to that player alone,
//! with its reason, and a stone that was run into appears on their board.

fn define(rule) {
    rule.prefer("size", 9);
    rule.needs("lattice");
}

fn lit(game, colour) {
    let stones = game.stones_of(colour);
    stones | stones.in_sight
}

fn tell(game, event) {
    switch event.kind {
        "captured" => {
            event.show(game.seats);
            event.announce("everyone");
        },
        "refused" => {
            event.reply(event.reason);
            event.show(event.seat);
            game.show(event.seat, event.obstacle);
        },
        // To be told of a stone that travels would be to learn where it stood in the dark.
        "moved" => for colour in game.colours {
            let is_new = game.placed == game.played;
            if is_new && event.points in lit(game, colour) { event.show(colour); }
        },
        "stones" => look_round(game),
    }
    event.show(event.owner);
}

fn remark(game) {
    look_round(game);
}

fn look_round(game) {
    for colour in game.colours { game.show(colour, lit(game, colour)); }
}

fn panels(game) {
    if game.phase == "marking" || game.phase == "over" { return; }
    for colour in game.colours { game.fog_for(colour, game.board.points - lit(game, colour)); }
    game.fog_for("spectators", game.board.points);
}
