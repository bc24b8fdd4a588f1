//! Button go
//!
//! The first to pass gains half a point, and that pass does not help to end the game.
//!
//! It makes area counting as fine as territory counting, since the last neutral point is then
//! worth no more than the button. Komi is 7, so that there is no draw.

fn define(rule) {
    rule.prefer("komi", 7);
    rule.needs("turns");
}

fn start(game) {
    this.taker = ();
}

fn on_pass(game, seat) {
    game.pass();
    if this.taker != () { return; }
    this.taker = game.to_move;
    game.say("button", "{who} takes the button, for half a point");
    game.award(this.taker, 0.5);
    game.forget_passes();
}

fn panels(game) {
    game.panel("The button", this.taker ?? "not taken");
}
