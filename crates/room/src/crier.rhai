//! Crier
//!
//! A seat that decrees, so that a rule can be tried out before a room hears of it.

fn define(rule) {
    rule.official("crier");
    rule.verb("proclaim", [TEXT], "Bring a rule into force");
    rule.verb("revoke", [TEXT], "Take it out of force");
}

fn offer(game, seat) {
    if seat.name != "crier" { return; }
    seat.may("proclaim");
    seat.may("revoke");
}

fn on_proclaim(game, seat, text) { game.decree(text); }
fn on_revoke(game, seat, name) { game.repeal(name); }
