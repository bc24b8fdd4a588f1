//! Ropes
//!
//! In place of a move a player may tie two own stones, up to three steps apart, into one chain.
//!
//! The rope goes when they are captured.

fn define(rule) {
    rule.verb("tie", [STONE, STONE], "Make two own stones one chain");
    rule.needs("turns");
}

fn start(game) {
    this.ropes = [];
}

fn offer(game, seat) {
    seat.may("tie", game.stones_of(game.to_move)).otherwise(2, "the rope does not reach");
}

fn narrow_tie(game, seat, given) {
    (given[0].within(3) & game.stones_of(game.to_move)) - given[0].chain
}

fn on_tie(game, seat, from, to) {
    this.ropes.push(from | to);
    game.join(from, to, "link");
    game.end_move();
}

fn after_move(game) {
    for rope in this.ropes {
        if rope !in game.stones { game.cut(rope.first, rope.last); }
    }
    this.ropes.retain(|rope| rope in game.stones);
}

fn panels(game) {
    for rope in this.ropes { game.line(rope.first, rope.last, "brown"); }
}
