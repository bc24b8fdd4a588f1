//! Zengo
//!
//! Players queue for the board, and each plays a few moves as White and then a few as Black.
//!
//! Bob Sloane's teaching game. The first in the queue has Black and the second White, for `stint`
//! moves each. Then White's player takes over Black and the next in the queue takes White, and so
//! on round the queue. The winner is a colour, and a player may resign only on their move.
//!
//! With `stop=everyone-played`, as in the original, the game stops for review when the last in the
//! queue has finished a stint as White. Ruling: by default it goes on to the end.

fn define(rule) {
    rule.claims("seats");
    rule.option("players", 4, "How many play").range(3, 16);
    rule.option("stint", 3, "How many moves a player makes with each colour").range(1, 1000);
    rule.option("shuffle", true, "Whether the order of the queue is drawn by lot");
    rule.option("stop", ["game-end", "everyone-played"], "When the game stops");
    for n in 1..=rule.option("players") {
        rule.seat(`p${n}`);
    }
}

fn start(game) {
    this.queue = if game.option("shuffle") { game.shuffled(game.seats) } else { game.seats };
}

fn before_turn(game) {
    let stint = game.option("stint");
    let players = this.queue.len;
    if game.option("stop") == "everyone-played" && game.moves_by("white") >= stint * (players - 1) {
        return game.stop("review");
    }
    let stints = game.moves / (2 * stint);
    game.give("black", this.queue[stints % players]);
    game.give("white", this.queue[(stints + 1) % players]);
}

fn panels(game) {
    game.panel("Queue", this.queue.map(|seat| seat.name));
}
