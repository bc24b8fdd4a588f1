//! Jokergo
//!
//! A caller changes the rules in the middle of the game.
//!
//! The caller never has to act, and may do so at any moment of play.

fn define(rule) {
    rule.official("caller");
    rule.verb("decree", [TEXT], "Bring a rule into force: RULE [for=MOVES] [KEY=VALUE …]");
    rule.verb("repeal", [TEXT], "Take a decreed rule out of force");
}

fn offer(game, seat) {
    if seat.name == "caller" {
        seat.may("decree");
        seat.may("repeal");
    }
}

fn on_decree(game, seat, text) {
    game.decree(text);
}

fn on_repeal(game, seat, name) {
    game.repeal(name);
}
