//! Jokergo
//!
//! A caller changes the rules in mid-game, and players may draw a card or roll a die for a move.
//!
//! The caller never has to act, and may do so at any moment of play. `decree RULE [KEY=VALUE …]`
//! brings any rule of the catalogue or any script file into force, for `for=N` moves (passes count)
//! or until `repeal RULE`. A rule that would change the seats or the points is refused. A decree
//! that conflicts with a rule in force suspends that rule while it lasts. A `programme` is a script
//! that plays the caller. The rule `cards` tells how `draw` and `roll` work.
//!
//! Ruling: the tradition gives only the idea and three examples, `checkers`, `wrong-colour` and
//! `clear-lines`; every detail is ours. A decreed rule counts from its decree. Each decree, repeal
//! or expiry starts the ko history and the run of passes afresh, and the chains that it leaves
//! without a liberty are removed together, as nobody's prisoners. A pass that ends play does so
//! even if a decree expires with it. Decreeing a rule again replaces it, unless it is for another
//! player, line or number. Sealed choices are given back if a change could have barred one.

fn define(rule) {
    rule.builds_on("cards");
    rule.official("caller");
    rule.option("programme", "", "A script that plays the caller").file("programme");
    rule.verb("decree", [TEXT], "Bring a rule into force: RULE [for=MOVES] [KEY=VALUE …]");
    rule.verb("repeal", [TEXT], "Take a decreed rule out of force");
    rule.verb("announce", [TEXT], "Tell everybody something");
}

fn offer(game, seat) {
    if seat.name == "caller" {
        seat.may("decree");
        seat.may("repeal");
        seat.may("announce");
    }
}

fn on_decree(game, seat, text) {
    game.decree(text);
}

fn on_repeal(game, seat, name) {
    game.repeal(name);
}

fn on_announce(game, seat, text) {
    game.say_to("everyone", "announced", "{words}", #{ words: text });
}
