//! Traitor go
//!
//! A few of each player's stones, drawn by lot, turn out to be the opponent's when they are played.
//!
//! Each player draws their first `among` stones blind from a bag that holds `traitors` of the
//! wrong colour. Later stones are all loyal.
//!
//! Ruling: the point must be legal for a loyal stone. A traitor is judged as the opponent's move,
//! and if that is illegal the move is lost, which is not a pass. Only a single new stone comes from
//! the bag. With more than two colours, a traitor is of the next one.

fn define(rule) {
    rule.option("traitors", 3, "How many of each player's stones are traitors");
    rule.option("among", 40, "How many stones each player's bag holds").range(1, 10000);
    rule.needs("turns");
    if rule.option("traitors") > rule.option("among") {
        rule.reject("there cannot be more `traitors` than the stones that they are `among`");
    }
}

fn start(game) {
    this.traitors = #{};
    this.stones = #{};
    for colour in game.colours {
        this.traitors[colour] = game.option("traitors");
        this.stones[colour] = game.option("among");
    }
}

fn place(game, move) {
    let colour = game.to_move;
    if this.traitors[colour] == 0 || move.placed.len != 1 || move.colour != colour { return; }
    move.check();
    if game.lot(this.stones[colour]) < this.traitors[colour] {
        this.traitors[colour] -= 1;
        game.say("traitor", "{who} draws a traitor");
        move.coloured(game.opponent).or_skip();
    }
    this.stones[colour] -= 1;
}

fn panels(game) {
    for colour in game.colours { game.panel(`Traitors left to ${colour}`, this.traitors[colour]); }
}
