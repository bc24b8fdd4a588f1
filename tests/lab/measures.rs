//! What `henka lab run` measures, in games of every kind.

use serde_json::{Value, json};

use super::{Folder, folder_with_coin, json, lab, says};

fn run(line: &str) -> Value {
    json(&Folder::new(), &format!("run {line} --bot random --games 6"))
}

#[test]
fn a_game_that_can_go_only_one_way_has_its_known_figures() {
    // On one point a stone is suicide, so both pass and White has the komi.
    let results = run("go --set size=1 --set komi=2.5");
    assert_eq!(results["wins"], json!({ "black": 0, "white": 6 }));
    let figures = ["moves", "margin", "branching", "captures"].map(|it| &results[it]["value"]);
    assert_eq!(figures, [2.0, 2.5, 1.0, 0.0]);
    assert_eq!(results["sides"]["black"]["lead"]["value"], -2.5);
    assert_eq!(results["verbs"]["pass"], json!({ "games": 6, "times": 12 }));
    // The exact lower end for n of n is the chance whose nth power is 2.5%.
    let low = results["sides"]["white"]["win_rate"]["low"].as_f64().unwrap();
    assert!((low - 0.025f64.powf(1.0 / 6.0)).abs() < 1e-4);
}

#[test]
fn a_game_at_the_cap_is_unfinished_and_not_a_draw() {
    let results = run("go --set size=5 --cap 4");
    assert_eq!([&results["games"], &results["unfinished"], &results["draws"]], [6, 6, 0]);
    assert_eq!(results["sides"]["black"]["win_rate"], Value::Null);
    assert!(says(&results["warnings"], "6 games reached the cap"));
}

#[test]
fn a_game_without_a_winner_is_half_a_win_for_each() {
    let results = run("zengo --set size=5 --set stop=everyone-played --set stint=1");
    assert_eq!((&results["draws"], &results["endings"]), (&json!(6), &json!({ "review": 6 })));
    assert_eq!(results["sides"]["black"]["share"]["value"], 0.5);
    assert_eq!(results["seats"]["p1"]["wins"], Value::Null, "a seat that changes sides has none");
}

#[test]
fn a_seat_wins_with_its_team_on_either_board() {
    let results = run("bughouse --set size=3 --set komi=0.5 --cap 2000");
    for (seat, side) in [("black1", "a"), ("white2", "a"), ("white1", "b"), ("black2", "b")] {
        assert_eq!(results["seats"][seat]["wins"], results["wins"][side]);
    }
}

#[test]
fn the_shares_of_any_number_of_sides_add_up_to_one() {
    for variant in ["four-colour", "phantom+toroidal", "bidding-komi", "simultaneous", "yose"] {
        let results = run(&format!("{variant} --set size=3"));
        let sides = results["sides"].as_object().unwrap().values();
        let total: f64 = sides.map(|side| side["share"]["value"].as_f64().unwrap()).sum();
        assert!((total - 1.0).abs() < 1e-9 && results["failed"] == 0, "{variant}: {results}");
    }
}

#[test]
fn a_rule_comes_into_play_only_where_it_changes_something() {
    let results = run("atom --set size=3");
    assert!(results["rules"]["atom"]["times"].as_u64() > Some(0));
    let idle = json(&Folder::new(), "run atom --set size=5 --cap 2 --bot mcts:20 --games 2");
    assert_eq!(idle["rules"]["atom"]["games"], 0, "what a bot only thinks of does not count");
    assert!(says(&idle["warnings"], "`atom` never came into play"));
}

#[test]
fn a_programme_calls_its_decrees() {
    let folder = Folder::new();
    folder.write("call.rhai", r#"fn start(caller) { caller.decree("twin-move"); }"#);
    let line = "run jokergo --set size=3 --set jokers=0 --set programme=call.rhai --bot random";
    assert_eq!(json(&folder, &format!("{line} --games 2"))["rules"]["twin-move"]["games"], 2);
}

#[test]
fn a_side_can_have_its_own_bot() {
    let line = "run rengo size=4 komi=0 ending=as-is --bot random --seat white=mcts:40 --games 6";
    assert!(json(&Folder::new(), line)["wins"]["white"].as_u64() >= Some(5));
}

#[test]
fn every_game_has_its_own_lot() {
    let results =
        json(&folder_with_coin(), "run coin.rhai tenths=7 size=2 --bot random --games 400");
    // Of 400 games Black should win 280, give or take 9.
    assert!((253..=307).contains(&results["wins"]["black"].as_u64().unwrap()));
}

#[test]
fn failed_games_are_counted_apart_and_the_first_five_kept() {
    let folder = Folder::new();
    folder.write("flaky.rhai", r#"fn after_move(game) { if game.lot(2) == 0 { throw "oops"; } game.win("black", "luck"); }"#);
    let results = json(&folder, "run flaky.rhai --set size=2 --bot random --games 30 --out out");
    let count = |value: &Value| value.as_u64().unwrap();
    assert_eq!(count(&results["failed"]) + count(&results["wins"]["black"]), 30);
    assert!(count(&results["failed"]) > 5 && says(&results["warnings"], "flaky.rhai:1"));
    assert_eq!(folder.path("out/failed").read_dir().unwrap().count(), 5);

    let record = format!("out/failed/{:06}.henka", count(&results["failures"][0]["game"]));
    assert!(folder.read(&record).contains("The game fails at `black play"));
    assert_eq!(folder.run(&["replay", &record]).status, 0);
    assert!(
        lab(&folder, "run flaky.rhai size=2 --bot random --games 9").err.contains("records are in")
    );
}
