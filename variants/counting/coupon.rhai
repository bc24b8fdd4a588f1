//! Coupon go
//!
//! In place of a move a player may take the top coupon of a stack, and score its value.
//!
//! After Elwyn Berlekamp, who used it to measure what moves are worth. The stack is open. Saying
//! `take` is not a pass, and nobody may pass while a coupon is left.

fn define(rule) {
    let stack = [];
    for halves in 1..=40 { stack.insert(0, halves / 2.0); }
    rule.option("coupons", stack, "The coupons' values, from the top of the stack");
    rule.verb("take", [], "Take the top coupon");
    rule.needs("turns");
}

fn start(game) {
    this.left = game.option("coupons");
}

fn offer(game, seat) {
    if this.left.is_empty { return; }
    seat.may("take");
    seat.may_not("pass");
}

fn on_take(game, seat) {
    let value = this.left.shift();
    game.say("coupon", "{who} takes a coupon of {value}", #{ value: value });
    game.award(game.to_move, value);
    game.end_move();
}

fn panels(game) {
    game.panel("Coupons", if this.left.is_empty { "all taken" } else { this.left });
    for colour in game.colours { game.panel(`Awarded to ${colour}`, game.awarded_to(colour)); }
}
