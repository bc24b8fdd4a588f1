//! `henka score`, and the proposal in marking.

use serde_json::{Value, json};

use crate::export::{henka, played};
use crate::harness::Folder;

/// Black holds columns A to C and White the rest, with a dead white stone at A4.
pub const WALLS: &str = "size=7 black=C1,C2,C3,C4,C5,C6,C7,A2,B2,A6,B6 \
                         white=D1,D2,D3,D4,D5,D6,D7,F1,F2,F3,F4,F5,F6,F7,A4";

fn score(folder: &Folder, flags: &str) -> (Value, Value) {
    let mut count = henka(folder, &format!("score {flags} --json")).json();
    (count["dead"].take(), count["scores"].take())
}

fn count(dead: &[&str], black: impl Into<Value>, white: impl Into<Value>) -> (Value, Value) {
    (json!(dead), json!({ "black": black.into(), "white": white.into() }))
}

#[test]
fn a_game_is_counted_under_each_rule_set() {
    let folder = played(&format!("new go {WALLS};black pass;white pass"));
    let under = |flags: &str| score(&folder, &format!("game.henka{flags}"));
    assert_eq!(under(""), count(&["A4"], 21, 35.5));
    assert_eq!(under(" --set rules=japanese"), count(&["A4"], 11, 20.5));
    assert_eq!(under(" --set rules=aga --set komi=0"), count(&["A4"], 12, 15));
    assert_eq!(under(" --set scoring=stone --set komi=0"), count(&["A4"], 19, 26));
    assert_eq!(under(" --set rules=tromp-taylor"), count(&[], 15, 36.5));
    assert!(henka(&folder, "score game.henka --set size=9").err.contains("change the board"));
}

#[test]
fn an_sgf_file_is_counted_by_its_own_rules_and_komi() {
    let folder = Folder::new();
    let walls = "SZ[7]AB[ca:cg][ab][bb][af][bf]AW[da:dg][fa:fg][ad]";
    let of = |more: &str| {
        folder.write("a.sgf", format!("(;{walls}{more})"));
        score(&folder, "a.sgf")
    };
    assert_eq!(of("RU[Japanese]KM[0.5]"), count(&["A4"], 11, 14.5));
    assert_eq!(of("RU[Chinese]KM[0.5]HA[3]"), count(&["A4"], 21, 31.5));
    assert_eq!(of("RU[Tromp-Taylor]KM[0]"), count(&[], 15, 29));
}

#[test]
fn a_resigned_game_is_counted_and_agreed_marks_stand() {
    let resigned = played(&format!("new go komi=0 {WALLS};black resign"));
    assert_eq!(score(&resigned, "game.henka"), count(&["A4"], 21, 28));
    let marks = "black dead A4;black dead F1;black agree;white agree";
    let agreed = played(&format!("new go komi=0 {WALLS};black pass;white pass;{marks}"));
    assert_eq!(score(&agreed, "game.henka").0.as_array().unwrap().len(), 8);
}

#[test]
fn a_graph_is_counted_and_a_rule_s_own_points_are_added_once() {
    let ring = played("new hexagonal size=1 komi=0");
    let point = henka(&ring, "board hexagonal --set size=1 --json").json()["points"][0].take();
    let ring = played(&format!("new hexagonal size=1 komi=0 black={}", point.as_str().unwrap()));
    assert_eq!(score(&ring, "game.henka"), count(&[], 6, 0));

    let folder = Folder::new();
    folder.write("gift.rhai", r#"fn score(game) { game.award("black", 5); }"#);
    let lines = "new gift.rhai size=3 komi=0 black=B2 ending=as-is\nblack pass\nwhite pass\nrecord";
    folder.write("a.henka", folder.referee().ok(lines)["record"].as_str().unwrap());
    assert_eq!(score(&folder, "a.henka"), count(&[], 14, 0));
}

#[test]
fn a_proposal_is_only_an_offer_and_its_actions_mark_it() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    referee.ok(&format!("new go {WALLS}"));
    referee.refused("propose black", "forbidden");
    referee.ok("black pass\nwhite pass");
    assert_eq!(referee.ok("propose black")["dead"], json!(["A4"]));
    assert_eq!(referee.ok("view black")["boards"][0].get("dead"), None);
    referee.ok("white dead C7");
    for action in referee.ok("propose black")["actions"].as_array().unwrap() {
        referee.ok(&format!("black {}", action.as_str().unwrap()));
    }
    assert_eq!(referee.ok("view black")["boards"][0]["dead"], json!(["A4"]));
}

#[test]
fn a_false_eye_is_filled_but_a_released_record_keeps_its_score() {
    let folder = Folder::new();
    let released = include_str!("frozen/false-eye.henka");
    folder.write("old.henka", released);
    for command in ["replay", "score"] {
        let out = folder.run(&[command, "old.henka", "--json"]).out;
        assert!(out.contains(r#""scores":{"black":3,"white":7}"#), "{out}");
    }
    let lines: Vec<_> = released.lines().filter(|line| !line.starts_with('#')).collect();
    let view = folder.referee().ok(&format!("{}\nview referee", lines.join("\n")));
    assert_eq!(view["result"]["scores"], json!({"black": 2, "white": 7}));
}
