//! Go itself, with every option.

use super::{COUNT, KO, trial};

#[test]
fn go_on_tiny_boards() {
    trial(&format!("go size=1|1x2|2x1|1x3|4x1|2|2x3|3x2 {KO} {COUNT} first=|white"))
        .games(50)
        .must_see(&[
            "superko",
            "play ko",
            "play suicide",
            "capture",
            "own stone lost",
            "resume",
            "tie",
        ]);
}

#[test]
fn go_under_each_ko_rule_and_count() {
    trial(&format!("go size=3|4|5|3x5|6x2 {KO} {COUNT} first=|white")).games(40).must_see(&[
        "play ko",
        "play occupied",
        "play not-your-turn",
        "dead",
        "resign",
        "exact count",
    ]);
}

#[test]
fn go_counted_by_territory() {
    trial("go size=4|5|7 scoring=territory")
        .games(40)
        .length(6)
        .crowding(100)
        .must_see(&["exact count"]);
}

#[test]
fn go_under_presets_and_what_overrides_them() {
    let presets = "rules=chinese|japanese|aga|new-zealand|tromp-taylor";
    let others =
        "komi=|||2 ko=|||simple suicide=|||true|false scoring=|||stone ending=||agree|as-is";
    trial(&format!("go size=2|3|4 {presets} {others}"))
        .games(40)
        .must_see(&["play ko", "own stone lost"]);
}

#[test]
fn go_with_a_handicap() {
    let rules = "rules=|chinese|chinese|aga|japanese komi=||3";
    trial(&format!("go size=9|11|13|15|19|9x13 handicap=2|3|4|5|6|7|8|9 {rules}"))
        .games(24)
        .length(2)
        .crowding(20)
        .must_see(&["exact count"]);
}

#[test]
fn go_with_a_handicap_on_small_and_even_boards() {
    trial("go size=7|8|10|12|14 handicap=2|3|4")
        .games(8)
        .length(2)
        .crowding(0)
        .must_see(&["exact count"]);
}

#[test]
fn go_on_the_largest_boards() {
    trial(&format!("go size=52x1|1x52|26x3|19 {KO} {COUNT}"))
        .games(5)
        .length(10)
        .must_see(&["capture"]);
}

#[test]
fn go_on_52x52() {
    trial("go size=52 suicide=true").games(1).length(6).crowding(80).must_see(&["play"]);
}
