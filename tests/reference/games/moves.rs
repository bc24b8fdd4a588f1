//! Variants of what a move does.

use super::{COUNT, KO, SMALL, trial};

#[test]
fn atom() {
    trial(&format!("atom {SMALL} {KO} {COUNT} cascade=|true")).must_see(&["own stone lost"]);
}

#[test]
fn simultaneous_capture() {
    trial(&format!("simultaneous-capture {SMALL} {KO} {COUNT}"))
        .games(20)
        .must_see(&["own stone lost", "play unchanged"]);
}

#[test]
fn electric() {
    trial(&format!("electric size=3|4|5|6x2 {KO} {COUNT}"))
        .games(20)
        .must_see(&["capture", "play suicide"]);
}

#[test]
fn pink_stone() {
    trial(&format!("pink-stone {SMALL} {KO} {COUNT} holder=|black"))
        .games(24)
        .must_see(&["pink", "dead forbidden"]);
}

#[test]
fn electric_round_a_hole() {
    trial("electric+holed size=5|6 hole=1|2").games(6).crowding(60).must_see(&["capture"]);
}

#[test]
fn electric_on_a_torus() {
    trial(&format!("electric+toroidal size=3|4|5x3 {KO}")).crowding(50).must_see(&["capture"]);
}

#[test]
fn pink_stone_on_a_round_board() {
    trial("pink-stone+round rings=2|3 points=3|4").games(6).must_see(&["pink"]);
}
