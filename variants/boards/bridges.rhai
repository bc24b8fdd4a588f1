//! Bridges
//!
//! In place of a move a player may build a bridge, which makes two points neighbours for good.
//!
//! Say `bridge POINT POINT`, naming two points that are not yet neighbours, with or without stones.
//! That is not a pass, and it starts the ko history afresh.

fn define(rule) {
    rule.option("bridges", 3, "How many bridges each player may build").range(0, 1000);
    rule.verb("bridge", [ANY_POINT, ANY_POINT], "Make two points neighbours");
    rule.needs("turns");
}

fn start(game) {
    this.left = game.per_colour(game.option("bridges"));
}

fn offer(game, seat) {
    if this.left[game.to_move] > 0 {
        seat.may("bridge").otherwise("a bridge joins two points that are not yet neighbours");
    }
}

fn narrow_bridge(game, seat, given) {
    game.board.points - given[0].within(1)
}

fn on_bridge(game, seat, from, to) {
    this.left[game.to_move] -= 1;
    game.say_to("everyone", "bridged", "{who} builds a bridge: {points}", #{ points: from | to });
    game.join(from, to);
    game.end_move();
}

fn panels(game) {
    game.panel("Bridges left", this.left);
}
