//! Jokergo's decrees, without cards or dice.

use super::{COUNT, KO, SMALL, trial};

#[test]
fn checkers_decreed() {
    trial(&format!("jokergo jokers=0 size=4|5 {KO}"))
        .crowding(60)
        .decrees(&["checkers for=|4|9"])
        .games(4)
        .must_see(&["move", "move forbidden", "capture"]);
}

#[test]
fn wrong_colour_decreed() {
    trial(&format!("jokergo jokers=0 {SMALL} {KO}"))
        .decrees(&["wrong-colour who=|white"])
        .must_see(&["pass forbidden"]);
}

#[test]
fn clear_lines_decreed() {
    trial("jokergo jokers=0 size=5|4x6")
        .games(4)
        .decrees(&["clear-lines line=1|2|3"])
        .must_see(&["decree"]);
}

#[test]
fn twin_move_decreed() {
    trial(&format!("jokergo jokers=0 {SMALL} {KO}"))
        .decrees(&["twin-move for=|1|2|3|4"])
        .must_see(&["expiry", "repeal"]);
}

#[test]
fn capture_decreed() {
    trial(&format!("jokergo jokers=0 {SMALL} {KO}"))
        .decrees(&["capture for=|2|4 target=|3 passing=|true"])
        .must_see(&["target reached"]);
}

#[test]
fn toroidal_decreed() {
    trial(&format!("jokergo jokers=0 size=3|4 {KO}"))
        .decrees(&["toroidal for=|2|5"])
        .must_see(&["smothered by a decree"]);
}

#[test]
fn decrees_together() {
    trial(&format!("jokergo jokers=0 size=3|4|5 {KO} {COUNT}"))
        .games(16)
        .decrees(&[
            "atom for=|3 cascade=|true",
            "electric for=|4",
            "simultaneous-capture for=|2",
            "toroidal for=|5",
            "twin-move for=|3",
            "capture target=6 for=3",
            "checkers for=2|3",
            "wrong-colour who=|white",
            "clear-lines line=1|2",
        ])
        .must_see(&["expiry", "repeal"]);
}

#[test]
fn decrees_suspend_the_games_own_rules() {
    trial("jokergo+simultaneous-capture|jokergo+sesquito|jokergo+connecting jokers=0 size=4|5")
        .decrees(&["atom for=|3", "twin-move for=|3", "capture for=3 target=4"])
        .must_see(&["suspension"]);
}
