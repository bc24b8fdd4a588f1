//! Bidding for komi
//!
//! Both players seal a bid, and the higher bidder takes Black and gives that komi.
//!
//! The seats are `a` and `b`, and the winner and the scores go by those names. A bid is a multiple
//! of 0.5, from 0 to the number of points on the board.
//!
//! Ruling: equal bids are settled by lot.

fn define(rule) {
    rule.seat("a").on_side("a");
    rule.seat("b").on_side("b");
    rule.verb("bid", [NUMBER], "Seal the komi that you would give to have Black");
    rule.without("komi");
}

fn start(game) {
    game.set_range("bid", numbers(0, game.board.points.len, 0.5));
    game.ask_sealed(game.seats, "bidding");
}

fn offer(game, seat) {
    if game.phase == "bidding" {
        seat.may("bid");
    }
}

fn unseal(game, bids) {
    for bid in bids {
        game.say("bid", "{seat} has bid {komi}", #{ seat: bid.seat, komi: bid.value });
    }
    let lead = bids[0].value - bids[1].value;
    let high = if lead > 0 { 0 } else if lead < 0 { 1 } else { game.lot(2) };
    game.give("black", bids[high].seat);
    game.give("white", bids[1 - high].seat);
    game.komi = bids[high].value;
    let fields = #{ seat: bids[high].seat, komi: game.komi };
    game.say("colours", "{seat} takes Black and gives {komi} komi", fields);
}
