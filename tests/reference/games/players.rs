//! Variants of who plays.

use super::{COUNT, KO, SMALL, trial};

#[test]
fn rengo() {
    trial(&format!("rengo {SMALL} {KO} {COUNT} players=|3v2|1v3|8v8 first=|white"))
        .must_see(&["play not-your-turn", "exact count"]);
}

#[test]
fn pair_go() {
    trial(&format!("pair-go {SMALL}")).games(4).must_see(&["play not-your-turn"]);
}

#[test]
fn zengo() {
    trial(&format!(
        "zengo {SMALL} players=|3|5|16 stint=|1|2 shuffle=|false stop=|everyone-played first=|white"
    ))
    .games(12)
    .must_see(&["stop for review", "exact count"]);
}

#[test]
fn zengo_with_a_handicap() {
    trial("zengo size=7 handicap=2 players=3 stint=1|2 stop=everyone-played")
        .games(2)
        .crowding(0)
        .must_see(&["stop for review"]);
}

#[test]
fn zengo_odd() {
    trial(&format!("zengo-odd {SMALL} players=|5|15 first=|white")).must_see(&["exact count"]);
}

#[test]
fn four_colour() {
    trial(&format!("four-colour {SMALL} {KO} colours=|3|5|6 ending=|as-is first=|white|red"))
        .games(30)
        .must_see(&["capture", "play after a resignation", "exact count"]);
}

#[test]
fn rengo_with_twin_move() {
    trial(&format!("rengo+twin-move {SMALL} {KO} players=|3v2")).must_see(&["exact count"]);
}

#[test]
fn rengo_with_atom() {
    trial(&format!("rengo+atom {SMALL}")).games(4).must_see(&["own stone lost"]);
}

#[test]
fn zengo_with_atom_on_a_torus() {
    trial("zengo+atom+toroidal size=3|4 stint=1|2 cascade=|true")
        .games(6)
        .must_see(&["own stone lost"]);
}

#[test]
fn four_colour_on_a_honeycomb() {
    trial(&format!("four-colour+hexagonal size=1|2 {KO}")).games(6).must_see(&["capture"]);
}
