//! Hand and brain
//!
//! In each team the brain names three points, and the hand plays one of them.
//!
//! The brain passes for the team, or says `name` with three different legal points, or with all of
//! them if there are fewer. Only the hand and the referee see which.
//!
//! Ruling: the verbs of other rules are the brain's to use.

fn define(rule) {
    rule.verb("name", [POINTS], "Name the points from which the hand must choose");
    rule.needs("turns");
    for colour in ["black", "white"] {
        rule.seat(`${colour}-brain`).holding(colour);
        rule.seat(`${colour}-hand`).holding(colour);
    }
}

fn start(game) {
    this.named = no_points();
}

fn before_turn(game) {
    game.ask(`${game.to_move}-brain`, "play");
}

fn offer(game, seat) {
    if game.phase == "hand" {
        return seat.may("play", this.named).otherwise("the brain has not named that point");
    }
    let legal = game.legal(game.playable);
    seat.may_not("play");
    seat.may("name", subsets(legal, min(3, legal.len)))
        .otherwise("name three legal points, or all of them if there are fewer");
}

fn on_name(game, seat, points) {
    let hand = `${game.to_move}-hand`;
    this.named = points;
    game.say("named", "{who} has named the points");
    game.say_to(hand, "candidates", "Choose among {points}", #{ points: points });
    game.ask(hand, "hand");
}

fn panels(game) {
    if game.phase == "hand" { game.label_for(`${game.to_move}-hand`, this.named, "named"); }
}
