//! Connecting go
//!
//! Win by joining two opposite sides of the board with a chain that is not in atari.
//!
//! Stijn van Dongen's game. The chain need not be alive. A connecting move that leaves it in atari
//! is legal but does not win. Black's first move may not be on the centre point. If play ends with
//! no connection, the game is a draw.
//!
//! With `white_reply=true` White gets one more move after Black connects, and wins by connecting
//! with it. Any other move, or a pass, loses.

fn define(rule) {
    rule.option("white_reply", false, "Whether White may answer Black's connection with one");
    rule.needs("sides");
    rule.needs("turns");
    if rule.option("white_reply") { rule.needs("two colours"); }
}

fn start(game) {
    this.reply_due = false;
}

fn permit(game) {
    if game.moves_by("black") == 0 && game.to_move == "black" {
        game.forbid(game.board.centre, "Black may not open on the centre point");
    }
}

fn after_move(game) {
    let connected = joins(game, "left", "right") || joins(game, "top", "bottom");
    if this.reply_due && game.mover == "white" {
        game.win(if connected && !game.passed { "white" } else { "black" }, "connection");
    } else if connected && game.mover == "black" && game.option("white_reply") {
        this.reply_due = true;
        game.say("connected", "Black has connected; White has one move to do the same", #{});
    } else if connected {
        game.win(game.mover, "connection");
    }
}

fn joins(game, side, opposite) {
    let from_side = (game.stones_of(game.mover) & game.board.side(side)).chain;
    (from_side & game.board.side(opposite)).chains.some(|chain| chain.liberties.len >= 2)
}

fn outcome(game) {
    game.stop("draw");
}
