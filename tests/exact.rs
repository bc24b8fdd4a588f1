//! `henka count` and `henka solve`, against the results of Tromp and Farnebäck and of van der Werf.

use serde_json::{Value, json};

use crate::harness::{Folder, Run};

const CLASSIC: [&str; 4] = ["scoring=area", "komi=0", "ko=positional", "ending=as-is"];

fn ask(folder: &Folder, command: &str, settings: &[&str]) -> Run {
    let settings = settings.iter().flat_map(|setting| ["--set", setting]);
    folder.run(&command.split(' ').chain(settings).collect::<Vec<_>>())
}

fn classic(command: &str, size: &str) -> Value {
    let size = format!("size={size}");
    ask(&Folder::new(), &format!("{command} --json"), &[&CLASSIC[..], &[&size]].concat()).json()
}

#[test]
fn legal_positions_are_the_published_ones() {
    let rows = [1, 5, 15, 41, 113, 313, 867].into_iter().zip(1..);
    let rows = rows.map(|(count, length)| (format!("1x{length}"), count));
    let wider = [("2x2", 57), ("2x3", 489), ("3x3", 12_675), ("3x4", 321_689), ("4x4", 24_318_165)];
    for (size, count) in rows.chain(wider.map(|(size, count)| (size.to_owned(), count))) {
        assert_eq!(classic("count positions go", &size), json!({ "count": count }), "{size}");
    }
}

#[test]
fn positions_are_counted_on_any_graph() {
    // In a triangle every point touches the others, so only the 8 full boards lack a liberty.
    let folder = Folder::new();
    folder.write("triangle.txt", "a b\nb c\nc a\n");
    let run = ask(&folder, "count positions graph", &["file=triangle.txt"]);
    assert_eq!(run.out, format!("{}\n", 27 - 8), "{}", run.err);
}

#[test]
fn games_are_the_published_ones() {
    for (size, count) in [("1x1", 1), ("1x2", 9), ("1x3", 907)] {
        assert_eq!(classic("count games go", size), json!({ "count": count }), "{size}");
    }
}

#[test]
fn blacks_leads_are_the_published_ones() {
    let rows = [("1x2", 0), ("1x3", 3), ("1x4", 4), ("1x5", 0), ("1x6", 1), ("1x7", 2)];
    for (size, lead) in rows.into_iter().chain([("2x2", 1), ("2x3", 0), ("3x3", 9)]) {
        let solution = classic("solve go", size);
        assert_eq!(solution["margin"], f64::from(lead), "{size}");
        assert_eq!(solution["winner"], json!((lead > 0).then_some("black")), "{size}");
    }
}

#[test]
fn a_scripts_own_rules_are_solved() {
    assert_eq!(classic("solve simultaneous-capture", "2x1")["margin"], 2.0);
}

#[test]
fn the_lead_is_after_komi() {
    let run = ask(&Folder::new(), "solve go", &["size=1x3", "komi=3.5"]);
    assert!(run.out.starts_with("With perfect play, White wins by 0.5."), "{run:?}");
}

#[test]
fn a_question_past_its_budget_is_given_up() {
    for command in ["solve", "count games", "count positions"] {
        let run = ask(&Folder::new(), &format!("{command} go --budget 500"), &["size=7"]);
        assert_eq!((run.status, run.out.as_str()), (1, ""), "{command}");
        assert!(run.err.contains("budget of 500 steps") && run.err.contains("--budget"), "{run:?}");
    }
}

#[test]
fn a_search_that_is_given_up_says_what_it_has_proved() {
    let run = ask(&Folder::new(), "solve go --budget 3000", &["size=3x4", "komi=0"]);
    assert!(run.err.contains("it is proved that black"), "{run:?}");
}

#[test]
fn a_script_that_is_not_symmetric_is_not_solved_as_if_it_were() {
    let folder = Folder::new();
    let script = r#"fn after_move(game) {
        if game.played == game.board.at("C3") { game.win(game.mover, "corner"); }
        else { game.lose(game.mover, "elsewhere"); }
    }"#;
    folder.write("corner.rhai", script);
    let solution = ask(&folder, "solve corner.rhai --json", &["size=3"]).json();
    assert_eq!(
        (&solution["winner"], &solution["best"]),
        (&json!("black"), &json!("black play C3"))
    );
}

#[test]
fn a_game_with_no_exact_answer_says_why() {
    let reasons =
        [("phantom", "hides something"), ("simultaneous", "at once"), ("four-colour", "two sides")];
    for (variant, reason) in reasons {
        let run = ask(&Folder::new(), &format!("solve {variant}"), &["size=2"]);
        assert!(run.status == 1 && run.err.contains(reason), "{variant}: {run:?}");
    }
}
