//! Capture points
//!
//! Each stone that you take is worth extra points at the count.
//!
//! They come on top of what the method of counting gives for a prisoner.
//!
//! Ruling: dead stones in a player's area count as taken, so nobody need play to take them off.

fn define(rule) {
    rule.option("bonus", 1.0, "What each stone taken is worth").multiple_of(0.5);
}

fn start(game) {
    this.paid_for = #{};
    for colour in game.colours { this.paid_for[colour] = 0; }
}

// Paying as the game goes lets a decree's points outlast it.
fn after_captures(game) {
    for colour in game.colours { this.pay(game, colour, game.prisoners_of(colour)); }
}

fn score(game) {
    for colour in game.colours {
        this.pay(game, colour, game.prisoners_of(colour) + (game.dead & game.area_of(colour)).len);
    }
}

fn pay(game, colour, stones) {
    game.award(colour, (stones - this.paid_for[colour]) * game.option("bonus"));
    this.paid_for[colour] = stones;
}
