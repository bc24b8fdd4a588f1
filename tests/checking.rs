//! `henka check` finds each kind of fault, and `henka test` runs what people write.

use std::io::{BufRead, BufReader};

use crate::harness::{Folder, Run};

const ATOM: &str = include_str!("../variants/moves/atom.rhai");
const PHANTOM: &str = include_str!("../variants/hidden/phantom.rhai");

/// Checks a faulty script, and gives the complaint and the scenario that comes with it. That
/// scenario must fail.
fn fault(script: &str) -> (String, Vec<String>) {
    let folder = Folder::new();
    folder.write("club/mine.rhai", script);
    let Run { status, err, .. } = folder.run(&["check", "club/mine.rhai", "--games", "5"]);
    assert_eq!(status, 1, "{err}");
    let (complaint, scenario) = err.split_once("beside the script:\n\n").expect(&err);
    folder.write("club/mine.scenario", scenario);
    let kept = folder.run(&["test", "club/mine.scenario"]);
    let last_line = format!("mine.scenario:{}:", scenario.lines().count());
    assert!(kept.status == 1 && kept.out.contains(&last_line), "{scenario}\n{}", kept.out);
    (complaint.to_owned(), scenario.lines().skip(1).map(|line| line.trim().to_owned()).collect())
}

#[test]
fn a_sound_script_passes() {
    let folder = Folder::new();
    folder.write("mine.rhai", ATOM);
    let run = folder.run(&["check", "mine.rhai+toroidal", "--games", "1"]);
    assert!(run.status == 0 && run.out.starts_with("No fault found"), "{run:?}");
}

#[test]
fn a_hook_that_is_left_to_the_interpreter_is_named() {
    let folder = Folder::new();
    folder.write("mine.rhai", ATOM.replace("(game) {", "(game) {\nfor n in range(0, 4, 2) {}"));
    let run = folder.run(&["check", "mine.rhai", "--games", "1"]);
    let note = "`after_captures` is interpreted, which is slower, because of `range`";
    assert!(run.status == 0 && run.out.contains(note), "{run:?}");
}

#[test]
fn mistakes_are_found_in_a_branch_that_no_game_reaches() {
    let folder = Folder::new();
    let branch = "if game.moves > 99999 {\n game.captur(1);\n game.option(\"kome\");\n }";
    folder.write("mine.rhai", format!("fn after_move(game) {{\n{branch}\n}}"));
    let Run { status, err, .. } = folder.run(&["check", "mine.rhai"]);
    assert!(status == 1 && err.contains("mine.rhai:3") && err.contains("mine.rhai:4"), "{err}");
}

#[test]
fn an_error_that_is_found_between_the_rules_is_shown_at_its_line() {
    let folder = Folder::new();
    folder.write("other.rhai", r#"fn define(rule) { rule.builds_on("mine.rhai"); }"#);
    for line in [r#"rule.prefer("sise", 9);"#, r#"rule.builds_on("other.rhai");"#] {
        folder.write("mine.rhai", format!("fn define(rule) {{\n{line}\n}}"));
        let Run { status, err, .. } = folder.run(&["check", "mine.rhai"]);
        assert!(status == 1 && err.contains("--> mine.rhai:2:"), "{err}");
    }
}

#[test]
fn a_script_error_comes_with_the_shortest_game_that_meets_it() {
    let (complaint, steps) = fault("fn after_move(game) {\n    let x = 1 / (game.moves - 3);\n}\n");
    assert!(complaint.contains("mine.rhai:2"), "{complaint}");
    assert!(steps[0].starts_with("new mine.rhai") && steps.len() == 1 + 3, "{steps:?}");
}

#[test]
fn an_error_after_a_capture_is_shrunk_to_a_handful_of_moves() {
    let (_, steps) = fault("fn after_captures(game) { game.captured.len / 0; }");
    assert!(steps.len() <= 1 + 7, "{steps:?}");
}

#[test]
fn an_error_under_another_value_of_an_option_is_found() {
    let (_, steps) = fault(
        r#"fn define(rule) { rule.option("mode", ["mild", "wild"], "How it goes"); }
           fn after_move(game) { if game.option("mode") == "wild" { [][game.moves]; } }"#,
    );
    assert!(steps[0].contains("mode=wild"), "{steps:?}");
}

#[test]
fn errors_in_the_count_and_in_panels_are_found() {
    assert!(fault("fn score(game) { [][game.moves]; }").0.contains("mine.rhai:1"));
    assert!(fault("fn panels(game) { [][game.moves]; }").0.contains("mine.rhai:1"));
}

#[test]
fn a_game_that_never_ends_is_found() {
    let (complaint, steps) = fault("fn next_colour(game) { \"black\" }");
    assert!(complaint.contains("does not end"), "{complaint}");
    assert_eq!(steps.len(), 2);
}

#[test]
fn a_seat_with_no_legal_action_is_found() {
    for script in [
        r#"fn offer(game, seat) { seat.may_not("play"); seat.may_not("pass"); }"#,
        r#"fn permit(game) { game.restrict(game.stones.neighbours, "too far"); }"#,
        r#"fn after_move(game) { if game.moves == 2 { game.ask("white", "question"); } }"#,
    ] {
        assert!(fault(script).0.contains("no legal action"), "{script}");
    }
}

#[test]
fn an_action_that_is_listed_but_refused_is_found() {
    let script =
        r#"fn veto(game) { if game.moves > 1 && game.lot(2) >= 0 { game.refuse("no"); } }"#;
    assert!(fault(script).0.contains("is listed, but refused"));
}

#[test]
fn a_leak_is_found_in_a_panel_in_the_list_of_actions_and_in_an_event() {
    let remember = "fn start(game) { this.seen = no_points(); }
                    fn before_turn(game) { this.seen = game.played; }";
    for (leak, place) in [
        (r#"fn panels(game) { game.panel("Last", this.seen); }"#, "panels"),
        (r#"fn permit(game) { game.forbid(this.seen.neighbours, "too near"); }"#, "actions"),
        (
            r#"fn on_play(game, seat, point) {
                   game.say("hint", "Try {there}", #{ there: point.to_string() });
                   game.play(point);
               }"#,
            "events",
        ),
    ] {
        let (complaint, steps) = fault(&format!("{PHANTOM}\n{remember}\n{leak}"));
        assert!(complaint.contains("a secret leaks") && complaint.contains(place), "{complaint}");
        assert_eq!(steps.len(), 5, "one move in each of two games: {steps:?}");
    }
}

#[test]
fn watching_checks_again_when_the_script_is_saved() {
    let folder = Folder::new();
    folder.write("mine.rhai", "fn after_move(game) {");
    let arguments = ["check", "mine.rhai", "--games", "1", "--set", "size=3", "--watch"];
    let mut child = folder.command(&arguments).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut verdict =
        || lines.by_ref().take_while(|it| !it.starts_with("Watching")).collect::<String>();
    let broken = verdict();
    folder.write("mine.rhai", ATOM);
    let mended = verdict();
    child.kill().unwrap();
    child.wait().unwrap();
    assert!(broken.starts_with("error") && mended.starts_with("No fault"), "{broken}\n{mended}");
}

fn test(scenarios: impl AsRef<[u8]>) -> Run {
    let folder = Folder::new();
    folder.write("mine.scenario", scenarios);
    folder.run(&["test"])
}

#[test]
fn a_failure_shows_its_file_and_line_and_two_boards_side_by_side() {
    let run = test("scenario One\nnew go size=2\nblack play A1\nexpect board\n  . .\n  . X\n");
    assert_eq!(run.status, 1);
    assert!(run.out.starts_with("FAILED mine.scenario:4: One\n"), "{}", run.out);
    assert!(run.out.contains("1 . X 1    1 X . 1"), "{}", run.out);
}

#[test]
fn every_kind_of_expectation_can_fail() {
    let wrong = "stones none|stones black=A1 as white|prisoners black=1|prisoners red=0|dead A1|\
        marks A1=pink|komi 6.5|seats white black|to-act black|colours black=white|phase over|\
        events passed|event moved points=B2|event moved \"passes\"|panel Tally 1|rules none|\
        winner none|scores black=0|reason score|points 8|neighbours A1: A2|same|white can agree|\
        white cannot play B2|white cannot play Z9|white cannot plya|white can only pass|\
        board on 2|board|phase|nonsense";
    let steps = wrong.split('|').map(|it| format!("expect {it}"));
    let refusals = ["play B2 -> refused", "play A1 -> refused ko", "play Z9 -> refused", "play A1"];
    let steps: Vec<_> = steps.chain(refusals.map(|it| format!("white {it}"))).collect();
    let scenario = |step| format!("scenario {step}\nnew phantom size=3\nblack play A1\n{step}\n");
    let run = test(steps.iter().map(scenario).collect::<String>());
    for (number, step) in (1..).zip(&steps) {
        assert!(run.out.contains(&format!("scenario:{}: {step}\n", 4 * number)), "{step}");
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    let text = "\u{feff}Scenario: Ko\r\n\r\n  NEW go size=3x2\r\n  x..\r\n  o..\r\n\r\n\
                \tBlack Play b1 # takes\r\n  White play A1 -> Refused Suicide “liberty”\r\n\
                expect Board\r\n    A B C\r\n  2 X . . 2\r\n  1 .(X). 1\r\n    A B C";
    let wide: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &wide] {
        let run = test(bytes);
        assert_eq!(run.out, "1 scenario and 0 snapshots passed.\n");
    }
}

#[test]
fn with_nothing_to_test_it_says_so_and_fails() {
    let folder = Folder::new();
    let run = folder.run(&["test"]);
    assert!(run.status == 1 && run.err.contains("nothing to test"), "{run:?}");
    assert_eq!(folder.run(&["test", "missing.scenario"]).status, 1);
    assert_eq!(test("# only a comment\n").status, 1);
}

#[test]
fn a_snapshot_is_written_only_on_request_and_fails_when_the_rule_changes() {
    let folder = Folder::new();
    let script = |points| format!("fn score(game) {{ game.award(\"black\", {points}); }}");
    folder.write("my club/My rule.rhai", script(1));
    folder.write("my club/My rule.scenario", "new \"My rule.rhai\" size=3\nblack play A1\n");
    assert!(folder.run(&["test"]).out.contains("has no snapshot"));
    assert_eq!(folder.run(&["test", "--accept"]).status, 0);
    assert_eq!(folder.run(&["test"]).out, "1 scenario and 1 snapshot passed.\n");

    let first = folder.read("my club/My rule.snap");
    folder.write("my club/My rule.rhai", script(2));
    assert_eq!(folder.run(&["test"]).status, 1);
    assert_eq!(folder.read("my club/My rule.snap"), first);
    assert_eq!(folder.run(&["test", "--accept"]).status, 0);
    assert_eq!(folder.run(&["test", "my club/My rule.snap"]).status, 0);
}

#[test]
fn a_game_that_is_written_as_a_scenario_passes_from_another_folder() {
    let (folder, library) = (Folder::new(), henka_catalogue::Catalogue::new());
    folder.write("rules/my rule.rhai", ATOM);
    let own = folder.path("rules/my rule.rhai").to_str().unwrap().to_owned() + "+phantom";
    let mut text = String::new();
    for variant in [&own, "bughouse", "hexagonal", "round", "graph", "holed+four-colour"] {
        let mut game = henka_game::Game::new(
            library.clone(),
            henka_record::setup(variant, &["seed=1".into()]).unwrap(),
        )
        .unwrap();
        for seed in 0..30 {
            let seat = game.view(henka_game::Viewer::Referee).to_act[0];
            let action = henka_bot::Bot::Random.choose(game.information_state(seat), seed).unwrap();
            let _ = game.act(&format!("{} {action}", game.roster().name(seat)));
        }
        text += &henka_check::scenario_text(&game, variant, &folder.path("games/all.scenario"));
    }
    assert!(text.contains("new \"../rules/my rule.rhai+phantom\""), "{text}");
    folder.write("games/all.scenario", text);
    assert_eq!(folder.run(&["test", "games"]).out, "6 scenarios and 0 snapshots passed.\n");
}

#[test]
fn a_hidden_stone_that_is_given_away_when_another_rule_moves_it_is_found() {
    let folder = Folder::new();
    let tell = r#"event.show(if game.placed == game.played { event.owner } else { "everyone" });"#;
    folder.write("mine.rhai", format!("fn tell(game, event) {{ {tell} }}"));
    let Run { status, err, .. } = folder.run(&["check", "mine.rhai+cards", "--games", "1"]);
    assert!(status == 1 && err.contains("saw no stone on"), "{err}");
}
