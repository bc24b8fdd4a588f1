//! Simultaneous go
//!
//! Both players seal a move, and the stones go down together.
//!
//! Scott Dossey's game. Each seals `play POINT`, on any empty point, or `pass`. If both chose one
//! point it is off limits to both and they choose again, until a round places a stone. Then every
//! chain of either colour without a liberty is removed, all at once. There is no ko and no suicide
//! rule.
//!
//! Play ends when both pass in one round, or when a collision leaves every empty point off limits.

fn define(rule) {
    rule.prefer("komi", 0);
    rule.without("ko");
    rule.claims("turns");
    rule.takes_away("turns");
}

fn start(game) {
    this.off_limits = no_points();
    game.ask_sealed(game.colours, "play");
}

fn permit(game) {
    game.forbid(this.off_limits, "two players chose it at once, so it is off limits");
}

fn unseal(game, choices) {
    let clashes = game.clashes(choices);
    if clashes.is_empty {
        game.play_together(choices);
        if choices.some(|choice| choice.verb == "play") { this.off_limits = no_points(); }
    } else {
        this.off_limits |= clashes;
        game.say("collided", "The stones collide at {points}; choose again", #{ points: clashes });
        if game.empty in this.off_limits { game.end_play(); }
    }
    game.ask_sealed(game.colours, "play");
}

fn captures(game) {
    game.capture(game.without_liberty);
}
