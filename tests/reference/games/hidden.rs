//! Hidden stones and sealed choices, view by view.

use super::{COUNT, KO, SMALL, trial};

const TELL: &str = "tell_reason=|true tell_captures=|false tell_atari=|true";

#[test]
fn one_colour() {
    trial(&format!("one-colour {SMALL} {KO} {COUNT}")).must_see(&[
        "capture",
        "play suicide",
        "resume forbidden",
    ]);
}

#[test]
fn phantom() {
    trial(&format!("phantom {SMALL} {KO} {TELL} ending=|as-is")).games(22).must_see(&[
        "capture",
        "atari",
        "self-atari",
        "play occupied",
        "play suicide",
        "play ko",
    ]);
}

#[test]
fn phantom_rengo() {
    trial("phantom-rengo size=3|4 suicide=||true").games(10).must_see(&[
        "capture",
        "atari",
        "self-atari",
        "play occupied",
        "play suicide",
    ]);
}

#[test]
fn simultaneous() {
    trial("simultaneous size=1|2|3|4 scoring=|stone|territory ending=|as-is")
        .games(20)
        .must_see(&["collision", "no point left", "capture", "play forbidden"]);
}

#[test]
fn bidding_komi() {
    trial("bidding-komi size=2|3 scoring=|aga")
        .games(16)
        .length(10)
        .must_see(&["equal bids", "exact count"]);
}

#[test]
fn phantom_on_a_torus() {
    trial(&format!("phantom+toroidal size=3|4 {TELL}")).games(5).must_see(&["capture"]);
}

#[test]
fn phantom_with_atom() {
    trial(&format!("phantom+atom size=3|4 {TELL} cascade=|true"))
        .games(8)
        .must_see(&["own stone lost"]);
}

#[test]
fn phantom_with_electric() {
    trial("phantom+electric size=3|4 tell_reason=|true")
        .games(4)
        .crowding(50)
        .must_see(&["capture"]);
}

#[test]
fn phantom_with_rengo() {
    trial(&format!("phantom+rengo size=3|4 {TELL} players=|3v1")).games(6).must_see(&["capture"]);
}

#[test]
fn one_colour_with_zengo() {
    trial("one-colour+zengo size=3 players=3 stint=1|2").games(2).must_see(&["capture"]);
}

#[test]
fn simultaneous_on_a_honeycomb() {
    trial("simultaneous+hexagonal size=1|2").games(4).must_see(&["collision", "capture"]);
}

#[test]
fn bidding_komi_with_electric() {
    trial("bidding-komi+electric size=3|4").games(4).must_see(&["capture"]);
}
