//! Pink stone go
//!
//! Once in the game White may play a pink stone, which has two eyes of its own.
//!
//! Nick Wedd's game. Say `pink POINT` in place of `play POINT`. It is a white stone whose chain is
//! never captured, is never suicide and cannot be marked dead.
//!
//! Ruling: its eyes are not points to count.

fn define(rule) {
    rule.option("holder", rule.colours, "Who holds the pink stone");
    rule.prefer("holder", "white");
    rule.prefer("komi", 0.5);
    rule.verb("pink", [POINT], "Play the pink stone");
    rule.needs("turns");
}

fn start(game) {
    this.in_hand = true;
}

fn offer(game, seat) {
    if this.in_hand && seat.colour == game.option("holder") {
        seat.may("pink");
    }
}

fn on_pink(game, seat, point) {
    this.in_hand = false;
    game.say("pink", "{who} uses the pink stone");
    game.play(point).marked("pink").immortal();
}
