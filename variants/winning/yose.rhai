//! Yose
//!
//! Two players play one endgame twice, once with each colour, and the higher total wins.
//!
//! The position is that of the game `from` after `move` moves, or else at its end. The file may be
//! SGF, GIB, NGF, UGF or a Sensei's Library diagram. Size, komi, rules, prisoners, ko and the
//! colour to move come from there too. Without a file, the start is whatever the other options set
//! up. Seat `a` has Black in the first leg and `b` in the second.
//!
//! `legs=1` plays the position once, for a field of tables that are compared with each other.
//!
//! Ruling: resigning either leg resigns the match.

fn define(rule) {
    rule.seat("a").on_side("a");
    rule.seat("b").on_side("b");
    rule.option("from", "", "The game to take the position from").file("sgf");
    let from = rule.option("from");
    let moves = from?.moves ?? 0;
    rule.option("move", moves, "How many of its moves are already played").range(0, moves);
    rule.option("legs", 2, "How often the position is played").range(1, 2);
    rule.option("study", 0, "Seconds to look at it before the clocks start");
    if from != () {
        rule.needs("lattice");
        rule.fix("size", from.size);
        rule.imply(#{ komi: from.komi ?? 0, rules: from.rules });
    }
}

fn setup(game) {
    let from = game.option("from");
    if from != () {
        game.replay(from.steps, game.option("move"));
        if game.option("rules") == "chinese" && from.handicap > 1 {
            game.award("white", from.handicap);
        }
    }
}

fn start(game) {
    for marker in game.option("from")?.markers ?? [] {
        let sentence = "The file's {marker} marks a variant. Only rules added to yose apply here";
        game.say(sentence, #{ marker: marker });
    }
    game.give("black", game.seats[game.leg - 1]);
    game.give("white", game.seats[2 - game.leg]);
    if game.leg == 1 && game.option("study") > 0 {
        let wait = #{ clocks_wait: game.option("study") };
        game.say("study", "The clocks start after {clocks_wait} seconds of study", wait);
    }
}

fn outcome(game) {
    if game.leg < game.option("legs") {
        game.play_another_leg();
    }
}

fn panels(game) {
    game.panel("Leg", `${game.leg} of ${game.option("legs")}`);
}
