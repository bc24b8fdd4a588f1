//! What the studies conclude, where the truth is known.

use serde_json::{Value, json};

use super::{Folder, folder_with_coin, json, refused, says};

const QUICKLY: &str = "--set size=2 --bot random";

fn holds(interval: &Value, truth: f64) -> bool {
    interval["low"].as_f64().unwrap() <= truth && truth <= interval["high"].as_f64().unwrap()
}

#[test]
fn compare_finds_a_real_difference_and_no_other() {
    let arms = r#"coin.rhai "coin.rhai tenths=9" coin.rhai tenths=5"#;
    let results = json(&folder_with_coin(), &format!("compare {arms} {QUICKLY},mcts:1"));
    let all = results["differences"].as_array().unwrap();
    let shares: Vec<_> = all.iter().filter(|it| it["measure"] == "share.black").collect();
    assert_eq!([&shares[0]["verdict"], &shares[1]["verdict"]], ["holds", "not-significant"]);
    assert!(holds(&shares[0]["bots"][0]["difference"], 0.4));
    assert!(says(&results["findings"], "holds at every strength"));
    assert!(says(&results["findings"], "does not show that they are alike"));
    assert_eq!(results["warnings"], json!([]));
}

#[test]
fn compare_tells_of_a_finding_that_depends_on_the_bot() {
    // Black wins by passing, which `random` does not do and a search finds at once.
    let folder = folder_with_coin();
    let script = r#"fn after_move(game) { game.win(if game.stones.len == 0 { "black" } else { "white" }, "pass"); }"#;
    folder.write("passer.rhai", script);
    let results =
        json(&folder, &format!("compare coin.rhai passer.rhai {QUICKLY},mcts:100 --games 30"));
    assert_eq!(results["differences"][0]["verdict"], "reverses");
    assert!(says(&results["findings"], "higher with mcts:100 but lower with random"));
}

#[test]
fn compare_warns_of_other_defaults_and_of_a_dagger_spent_at_once() {
    let line = "compare go dagger --set size=3 --bot random --games 30";
    let results = json(&Folder::new(), line);
    let warnings = &results["warnings"];
    assert!(says(warnings, "`komi` is 7.5 in `go` and 0.5 in `dagger`"), "{warnings}");
    assert!(says(warnings, "most uses of `dagger` come in the first two moves"), "{warnings}");
    assert!(says(warnings, "Only one bot played"));
    assert_eq!(results["settings"][1]["verbs"]["dagger"]["at_move"]["lower"], 1);
    assert!(!says(&json(&Folder::new(), &format!("{line} --set komi=1"))["warnings"], "defaults"));
}

#[test]
fn a_sweep_plays_every_combination() {
    let line =
        "sweep go --over komi=-1..1 --over ending=agree,as-is --set size=1 --bot random --games 3";
    let results = json(&Folder::new(), line);
    let settings = results["settings"].as_array().unwrap().iter();
    let ends: Vec<_> = settings
        .map(|it| json!([it["options"]["komi"], it["wins"]["black"], it["draws"]]))
        .collect();
    let each = [json!([-1, 3, 0]), json!([0, 0, 3]), json!([1, 0, 0])];
    assert_eq!(ends, [each.clone(), each].concat());
}

#[test]
fn komi_finds_blacks_lead_on_solved_boards() {
    for (size, lead) in [("1x2", 0), ("1x3", 3), ("1x4", 4), ("3", 9)] {
        let line =
            format!("komi go --set size={size} --set ending=as-is --bot mcts:200 --games 21");
        let fair = &json(&Folder::new(), &line)["fair_values"][0];
        assert!(fair["value"] == f64::from(lead) && holds(fair, lead.into()), "{size}: {fair}");
    }
}

#[test]
fn any_number_has_a_fair_value_unless_it_does_not_matter() {
    let folder = folder_with_coin();
    let results =
        json(&folder, &format!("komi coin.rhai --option tenths --within 0..10 {QUICKLY}"));
    assert_eq!(
        (&results["fair_values"][0]["value"], &results["games"]),
        (&json!(5.0), &json!(200))
    );
    let results = json(&folder, &format!("komi coin.rhai tenths=9 {QUICKLY}"));
    assert_eq!(results["fair_values"][0]["value"], Value::Null);
    assert!(says(&results["findings"], "No fair `komi` was found"));
}

#[test]
fn a_rule_is_worth_as_much_as_it_moves_the_fair_komi() {
    let folder = Folder::new();
    folder.write("gift.rhai", r#"fn score(game) { game.award("black", 3); }"#);
    let line = "komi go gift.rhai --set size=1 --within -6..6 --bot random --games 30";
    let worth = &json(&folder, line)["differences"][0]["difference"];
    assert!((worth["value"].as_f64().unwrap() - 3.0).abs() < 0.05 && holds(worth, 3.0), "{worth}");
}

#[test]
fn a_ladder_finds_skill_only_where_there_is_some() {
    let folder = folder_with_coin();
    let line = "ladder go size=4 komi=0 ending=as-is --bot random,mcts:40 --games 13";
    let results = json(&folder, line);
    assert_eq!(results["games"], 14, "the challenger has each side as often");
    assert!(says(&results["findings"], "Skill matters"), "{}", results["findings"]);

    let results = json(&folder, &format!("ladder coin.rhai tenths=10 {QUICKLY},mcts:5 --games 20"));
    assert_eq!(results["rungs"][0]["share"]["value"], 0.5);
    assert!(says(&results["findings"], "do not show") && says(&results["warnings"], "hides skill"));
}

#[test]
fn a_plan_that_makes_no_sense_is_refused_with_the_cause() {
    let cases = [
        ("run go --games 0", "games must be from 1"),
        ("run go --bot mtcs:5", "no bot `mtcs:5`"),
        ("run go --seat balck=random", "did you mean `black`?"),
        ("run go atom", "`compare` takes several"),
        ("run go --records", "--out"),
        ("run go --set size=3 --bot gtp:no-such-engine", "no-such-engine"),
        ("compare go", "two arms or more"),
        ("compare go dagger --set daggers=2", "go: no option `daggers`"),
        ("sweep go --over komi=5..1", "write a range upwards"),
        ("sweep go --over komi=0..1e9", "at most 1000 settings"),
        ("sweep go --over komi=0,0.3", "multiple of 0.5"),
        ("komi go --set komi=3", "cannot also be set"),
        ("komi go --option ko", "is not a number"),
        ("komi bidding-komi", "no option `komi`"),
        ("ladder go --bot mcts:5", "two bots or more"),
    ];
    let folder = Folder::new();
    cases.into_iter().for_each(|(line, cause)| refused(&folder, line, cause));
}

#[test]
fn four_wins_of_four_are_not_significant() {
    let results =
        json(&folder_with_coin(), &format!("run coin.rhai tenths=10 {QUICKLY} --games 4"));
    assert!((results["sides"]["black"]["p"].as_f64().unwrap() - 0.125).abs() < 1e-9);
    assert!(
        says(&results["findings"], "No side's share") && says(&results["findings"], "p = 0.125")
    );
}

#[test]
fn a_game_that_can_be_solved_gets_its_exact_answer() {
    let results = json(&Folder::new(), "komi go --set size=3");
    let fair = &results["fair_values"][0];
    assert!(fair["value"] == 9.0 && fair["exact"] == true && results["games"] == 0, "{results}");

    let results =
        json(&Folder::new(), "run go --set size=3 --set komi=8.5 --bot random --games 20");
    assert_eq!(
        (&results["exact"][0]["winner"], &results["exact"][0]["margin"]),
        (&json!("black"), &json!(0.5))
    );
    assert!(says(&results["warnings"], "proved to win has under half"), "{results}");
}

#[test]
fn komi_climbs_until_its_estimate_stops_moving() {
    let results =
        json(&Folder::new(), "komi go --set size=1x3 --set ending=as-is --no-solve --games 21");
    let (fair, ladder) = (&results["fair_values"][0], results["ladder"].as_array().unwrap());
    assert!(fair["value"] == 3.0 && ladder.len() < 6, "{results}");
    assert!(says(&results["findings"], "stopped moving"));
}

#[test]
fn a_fair_value_is_one_that_the_rules_accept() {
    let folder = folder_with_coin();
    let gap = r#"if rule.option("tenths") == 5 { rule.reject("not five"); } }
fn after_move"#;
    folder.write("gap.rhai", super::COIN.replace("}\nfn after_move", gap).replace(", 5,", ", 3,"));
    let results = json(&folder, &format!("komi gap.rhai --option tenths --within 0..10 {QUICKLY}"));
    let fair = &results["fair_values"][0];
    assert!([4.0, 6.0].contains(&fair["value"].as_f64().unwrap()) && holds(fair, 5.0), "{fair}");
}

#[test]
fn a_precision_or_a_time_decides_the_number_of_games() {
    let folder = folder_with_coin();
    let results = json(&folder, &format!("run coin.rhai {QUICKLY} --precision 7"));
    let share = &results["sides"]["black"]["share"];
    assert!(
        results["games"] == 196
            && share["high"].as_f64().unwrap() - share["low"].as_f64().unwrap() <= 0.14
    );
    let line = format!("run coin.rhai {QUICKLY} --minutes 0.002 --out out");
    assert_eq!(
        json(&folder, &line),
        json(&folder, &line),
        "the same command goes on with the same plan"
    );
}

#[test]
fn a_ladder_is_a_round_robin_with_ratings() {
    let line = "ladder go size=4 komi=0 ending=as-is --bot random,mcts:3,mcts:60 --games 10";
    let results = json(&Folder::new(), line);
    let elo = |place: usize| &results["ratings"][place]["elo"];
    assert_eq!((&results["games"], &elo(0)["value"]), (&json!(30), &json!(0.0)));
    assert!(
        elo(2)["low"].as_f64() > Some(0.0) && elo(2)["value"].as_f64() > elo(1)["value"].as_f64()
    );
}

#[test]
fn games_that_are_all_one_game_are_pointed_out_and_an_opening_varies_them() {
    let folder = Folder::new();
    let script = r#"fn permit(game) { game.restrict(game.empty.first, "in order"); }
        fn after_move(game) { if game.moves == 8 { game.stop("draw"); } }"#;
    folder.write("dull.rhai", script);
    let results = json(&folder, "run dull.rhai size=5 --bot random --games 12");
    assert!(says(&results["warnings"], "Only 1 of 12 games differ"), "{results}");
    let results = json(&folder, "run go size=5 --bot mcts:1 --games 12 --opening 4");
    assert_eq!((&results["opening"], &results["distinct"]["games"]), (&json!(4), &json!(12)));
}
