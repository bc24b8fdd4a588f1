//! Parallel go
//!
//! Two to six colours seal their moves, and all the stones go down together unless they collide.
//!
//! Each seals `play POINT`, on any empty point, or `pass`. Stones that meet on one point are lost.
//! With `collision=neutral` they leave a neutral stone there for one round, which fills a liberty.
//! Then every chain without a liberty is removed, all at once. There is no ko and no suicide rule.
//!
//! Ruling: play ends when all pass in one round, or after three rounds running in which no stone
//! goes down. A chain is the prisoner of a colour that has just played beside it, or else of the
//! next colour. If this rule is decreed, a neutral stone that is there when it ends stays.

fn define(rule) {
    rule.option("colours", 2, "How many colours play").range(2, 6);
    rule.option("collision", ["nothing", "neutral"], "What a collision leaves on its point");
    if rule.option("colours") > 2 { rule.use_colours(rule.option("colours")); }
    rule.prefer("komi", 0);
    rule.without("ko");
    rule.claims("turns");
    rule.takes_away("turns");
}

fn start(game) {
    this.idle_rounds = 0;
    game.ask_sealed(game.colours, "play");
}

fn unseal(game, choices) {
    let clashes = game.clashes(choices);
    choices.retain(|choice| !choice.points.meets(clashes));
    let is_idle = choices.all(|choice| choice.verb == "pass");
    this.idle_rounds = if is_idle { this.idle_rounds + 1 } else { 0 };
    game.remove(game.stones_of("neutral"));
    if !clashes.is_empty { game.say("collided", "Collision at {points}", #{ points: clashes }); }
    if this.idle_rounds >= 3 {
        game.end_play();
    } else if game.option("collision") == "neutral" {
        game.put("neutral", clashes);
        if is_idle { game.capture(game.without_liberty); }
    }
    if !choices.is_empty { game.play_together(choices); }
    game.ask_sealed(game.colours, "play");
}

fn captures(game) {
    game.capture(game.without_liberty);
}
