//! Other ways to win.

use super::{COUNT, KO, SMALL, trial};

#[test]
fn capture() {
    trial(&format!("capture {SMALL} {KO} target=|2|5 passing=|true")).games(30).must_see(&[
        "target reached",
        "no legal move",
        "pass forbidden",
    ]);
}

#[test]
fn capture_openings() {
    trial("capture opening=none|triangle|ladder|ladder-high")
        .length(4)
        .crowding(0)
        .games(6)
        .must_see(&["play"]);
}

#[test]
fn connecting() {
    trial(&format!("connecting size=3|4|5|3x4 white_reply=|true first=|white {KO}"))
        .games(30)
        .crowding(50)
        .must_see(&["centre", "connection"]);
}

#[test]
fn living() {
    trial("living size=5|7|5x7 layout=|open-corners|cross ending=|as-is")
        .length(2)
        .crowding(20)
        .must_see(&["white lives", "white dies"]);
}

#[test]
fn living_in_the_corners() {
    trial("living size=7|9 layout=corner")
        .games(6)
        .length(10)
        .crowding(30)
        .must_see(&["closed quadrant", "play"]);
}

#[test]
fn living_among_scattered_stones() {
    trial("living layout=scattered").games(1).length(4).crowding(0).must_see(&["play"]);
}

#[test]
fn tactic() {
    trial("tactic size=2|3|4").crowding(0).must_see(&["lift", "choose", "done forbidden"]);
}

#[test]
fn tibetan_from_its_own_stones() {
    trial("tibetan reach=|own").games(4).length(6).crowding(0).must_see(&["out of reach", "play"]);
}

#[test]
fn tibetan_on_a_crowded_board() {
    trial("tibetan reach=|own|off centre_bonus=|2 corner_penalty=|7 group_tax=|true komi=|3")
        .games(8)
        .length(6)
        .must_see(&["just removed", "capture", "exact count"]);
}

#[test]
fn yose() {
    trial(&format!("yose {SMALL} {KO} {COUNT} legs=||1 first=|white"))
        .games(16)
        .length(16)
        .must_see(&["second leg", "exact count"]);
}

#[test]
fn yose_from_a_record() {
    trial("yose from=game.sgf legs=||1").games(16).length(10).must_see(&["second leg", "play ko"]);
}
