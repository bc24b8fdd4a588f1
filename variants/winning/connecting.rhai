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
//!
//! Ruling: where stones go down together and both colours connect, the game is a draw.

fn define(rule) {
    rule.option("white_reply", false, "Whether White may answer Black's connection with one");
    rule.needs("sides");
    if rule.option("white_reply") {
        rule.needs("two colours");
        rule.needs("turns");
    }
}

fn start(game) {
    this.is_opening = game.moves_by("black") == 0;
    this.reply_due = false;
}

fn permit(game) {
    if this.is_opening && game.to_move == "black" {
        game.forbid(game.board.centre, "Black may not open on the centre point");
    }
}

fn after_move(game) {
    this.is_opening = this.is_opening && game.moves_by("black") == 0;
    if game.side_to_side.is_empty && !this.reply_due { return; }
    let colours = game.colours;
    let connected = colours.filter(|colour| has_connected(game, colour));
    if this.reply_due && game.mover == "white" {
        let has_replied = "white" in connected && !game.passed;
        game.win(if has_replied { "white" } else { "black" }, "connection");
    } else if connected == ["black"] && game.option("white_reply") {
        this.reply_due = true;
        game.say("connected", "Black has connected; White has one move to do the same");
    } else if connected.len == 1 {
        game.win(connected[0], "connection");
    } else if connected.len > 1 {
        game.stop("draw");
    }
}

fn has_connected(game, colour) {
    let stones = game.stones_of(colour);
    let has_moved = colour == game.mover || game.played.meets(stones);
    has_moved && stones.meets(game.side_to_side - game.in_atari)
}

fn outcome(game) {
    game.stop("draw");
}
