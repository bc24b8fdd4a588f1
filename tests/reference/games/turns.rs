//! Variants of how turns go.

use super::{COUNT, KO, SMALL, trial};

#[test]
fn twin_move() {
    trial(&format!("twin-move {SMALL} {KO} {COUNT} first=|white")).games(24).must_see(&["play ko"]);
}

#[test]
fn sesquito() {
    trial(&format!("sesquito {SMALL} {KO} {COUNT}"))
        .games(24)
        .must_see(&["done", "pass forbidden"]);
}

#[test]
fn dagger() {
    trial(&format!("dagger {SMALL} {KO} {COUNT} daggers=|0|3|9 holder=|white"))
        .games(24)
        .must_see(&["dagger", "dagger forbidden"]);
}

#[test]
fn no_go() {
    trial(&format!("no-go {SMALL} {KO} {COUNT}")).games(16).must_see(&[
        "accept",
        "refuse",
        "play forbidden",
    ]);
}

#[test]
fn bidding() {
    trial("bidding size=2|3|4 ko=|simple suicide=|true ending=|as-is").games(30).must_see(&[
        "end by lead",
        "offer bad-input",
        "pass",
    ]);
}

#[test]
fn dagger_with_capture() {
    trial(&format!("dagger+capture {SMALL} daggers=|3 target=|3 passing=|true"))
        .must_see(&["dagger", "target reached"]);
}
