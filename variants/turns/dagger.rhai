//! Dagger go
//!
//! The holder of a dagger may spend it to play a stone and move again.
//!
//! Described by John Tromp. Say `dagger POINT` in place of `play POINT`. The opponent is made to
//! pass, and the holder may at once spend another dagger.
//!
//! Ruling: the forced pass does not count towards ending the game. Under other rules about turns
//! the dagger is simply one extra move, and uses up nobody else's.

fn define(rule) {
    rule.option("daggers", 1, "How many daggers the holder has");
    rule.option("holder", rule.colours, "Who holds them");
    rule.prefer("komi", 0.5);
    rule.verb("dagger", [POINT], "Play a stone and move again");
    rule.needs("turns");
}

fn start(game) {
    this.left = game.option("daggers");
}

fn offer(game, seat) {
    if this.left > 0 && seat.colour == game.option("holder") {
        seat.may("dagger");
    }
}

fn on_dagger(game, seat, point) {
    this.left -= 1;
    game.say("dagger", "{who} spends a dagger, and will move again");
    game.play(point);
    game.move_again();
}

fn panels(game) {
    game.panel(`Daggers left to ${game.option("holder")}`, this.left);
}
