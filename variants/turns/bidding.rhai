//! Bidding go
//!
//! Every move is sold: one player names a price, and the other takes the price or the move.
//!
//! Bill Taylor's game. The players take turns to say `offer N`. On `accept` the opponent's tally
//! rises by N and the offerer moves; on `refuse` the offerer's tally rises by N and the opponent
//! moves. Offers alternate whoever moved. The score is tally plus area.
//!
//! Play ends when two moves in a row are passes, whoever made them, or as soon as one tally leads
//! by more than the number of points on the board.
//!
//! Ruling: N runs from minus to plus the number of points. An end by lead comes before that
//! round's move, and is counted with every stone alive.

fn define(rule) {
    rule.prefer("komi", 0);
    rule.verb("offer", [WHOLE], "Name the price of the next move");
    rule.verb("accept", [], "Take the price, and let the offerer move");
    rule.verb("refuse", [], "Give the offerer the price, and move");
    rule.needs("two colours");
}

fn start(game) {
    game.set_range("offer", -game.board.points.len..=game.board.points.len);
    this.tally = #{ black: 0, white: 0 };
    this.offerer = game.to_move;
    game.ask(this.offerer, "offer");
}

fn offer(game, seat) {
    if game.phase == "offer" {
        seat.may("offer");
    } else if game.phase == "answer" {
        seat.may("accept");
        seat.may("refuse");
    }
}

fn on_offer(game, seat, price) {
    this.price = price;
    game.say("offered", "{who} offers {price}", #{ price: price });
    game.ask(game.opponent_of(this.offerer), "answer");
}

fn on_accept(game, seat) {
    game.say("accepted", "{who} accepts");
    this.pay(game, seat.colour);
}

fn on_refuse(game, seat) {
    game.say("declined", "{who} refuses");
    this.pay(game, this.offerer);
}

fn pay(game, seller) {
    this.tally[seller] += this.price;
    game.award(seller, this.price);
    game.to_move = game.opponent_of(seller);
    if abs(this.tally.black - this.tally.white) > game.board.points.len {
        game.count_now();
    }
}

fn next_colour(game) {
    if game.passes >= 2 {
        game.end_play();
    }
    this.offerer = game.opponent_of(this.offerer);
    game.ask(this.offerer, "offer");
    this.offerer
}

fn panels(game) {
    game.panel("Black's tally", this.tally.black);
    game.panel("White's tally", this.tally.white);
}
