//! Go on other boards.

use super::{COUNT, KO, trial};

#[test]
fn toroidal() {
    trial(&format!("toroidal size=3|4|3x5 {KO} {COUNT}")).must_see(&["capture"]);
}

#[test]
fn holed() {
    trial("holed size=5|6|5x7 hole=1|2|3").games(4).must_see(&["capture"]);
}

#[test]
fn ring() {
    trial("ring size=5|6|5x7 width=1|2").games(4).must_see(&["capture"]);
}

#[test]
fn hexagonal() {
    trial(&format!("hexagonal size=1|2 {KO} {COUNT}")).games(4).must_see(&["capture"]);
}

#[test]
fn triangular() {
    trial(&format!("triangular size=2|3 {KO} {COUNT}")).games(4).must_see(&["capture"]);
}

#[test]
fn round() {
    trial(&format!("round rings=2|3 points=3|4 {KO} {COUNT}")).games(4).must_see(&["capture"]);
}

#[test]
fn party_boards_and_the_web() {
    trial("christmas-tree|sinterklaas|graph").games(5).length(8).must_see(&["capture"]);
}
