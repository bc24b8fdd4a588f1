//! Parallel go
//!
//! Two to six colours seal their moves, and all the stones go down together unless they collide.
//!
//! Each seals `play POINT`, on any empty point, or `pass`. Stones that meet on one point are lost.
//! With `collision=neutral` they leave a neutral stone there for one round, which fills a liberty.
//! With `collision=merge` they become one stone that is in a chain of each of their colours, goes
//! when any of those does, and counts for nobody. Then every chain without a liberty is removed,
//! all at once. There is no ko and no suicide rule.
//!
//! Ruling: play ends when all pass in one round, or after three rounds running that leave the
//! players' stones as they were. A chain is the prisoner of a colour that has just played beside
//! it, or else of the next colour. A neutral stone stays if a decree of this rule ends under it.

fn define(rule) {
    rule.option("colours", 2, "How many colours play").range(2, 6);
    rule.option("collision", ["nothing", "neutral", "merge"], "What a collision leaves");
    if rule.option("colours") > 2 { rule.use_colours(rule.option("colours")); }
    rule.prefer("komi", 0);
    rule.without("ko");
    rule.claims("turns");
    rule.takes_away("turns");
}

fn start(game) {
    this.stones = game.stones;
    this.idle_rounds = 0;
    game.ask_sealed(game.colours, "play");
}

fn unseal(game, choices) {
    let clashes = game.clashes(choices);
    if game.option("collision") != "merge" {
        choices.retain(|choice| !choice.points.meets(clashes));
    }
    game.remove(game.stones_of("neutral"));
    if !clashes.is_empty { game.say("collided", "Collision at {points}", #{ points: clashes }); }
    if game.option("collision") == "neutral" { game.put("neutral", clashes); }
    if choices.all(|choice| choice.verb == "pass") { captures(game); }
    if choices.is_empty { this.after_move(game); } else { game.play_together(choices); }
    game.ask_sealed(game.colours, "play");
}

fn after_move(game) {
    let stones = game.stones - game.stones_of("neutral");
    this.idle_rounds = if stones == this.stones { this.idle_rounds + 1 } else { 0 };
    this.stones = stones;
    if this.idle_rounds < 3 { return; }
    this.idle_rounds = 0;
    game.remove(game.stones_of("neutral"));
    game.end_play();
}

fn captures(game) {
    game.capture(game.without_liberty);
}
