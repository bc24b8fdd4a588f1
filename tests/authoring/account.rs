//! What `henka check` says of a script in which it finds no fault, and how it words its hints.

use crate::harness::{Folder, Run};

const MINES: &str = r#"
fn define(rule) { rule.verb("hide", [POINT], "Hide a mine"); }
fn start(game) { this.mines = no_points(); game.ask_sealed(game.colours, "hiding"); }
fn offer(game, seat) { if game.phase == "hiding" { seat.may("hide"); } }
fn unseal(game, choices) { for choice in choices { this.mines |= choice.points; } }
"#;

fn check(script: &str) -> Run {
    let folder = Folder::new();
    folder.write("mine.rhai", script);
    folder.run(&["check", "mine.rhai", "--games", "1", "--set", "size=4"])
}

#[track_caller]
fn assert_says(script: &str, sentences: &[&str]) {
    let Run { out, err, .. } = check(script);
    for sentence in sentences {
        assert!(out.contains(sentence) || err.contains(sentence), "{sentence}\n{out}{err}");
    }
}

#[test]
fn it_says_what_was_not_checked() {
    let script = r#"fn stuck(game, seat) { game.lose(seat, "no-move"); }"#;
    assert_says(script, &["Not checked:", "does what you mean", "`stuck`, which never ran"]);
}

#[test]
fn an_empty_script_is_said_to_be_plain_go() {
    assert_says("//! Nothing yet\n", &["but 1 warning", "plays as plain go"]);
}

#[test]
fn a_sealed_point_is_reported_as_kept_or_as_shown_by_a_panel() {
    let kept = "black's sealed `hide`: white and spectators did not learn of it";
    assert_says(MINES, &["in mine.rhai.\n", kept]);
    let panel = r#"fn panels(game) { game.panel("Mines", this.mines); }"#;
    let shown = "white and spectators can learn of it as soon as all have chosen, through the panel `Mines`";
    assert_says(&format!("{MINES}{panel}"), &["warning: a secret shows", shown]);
}

#[test]
fn a_choice_that_is_told_to_its_maker_alone_is_reported_when_a_panel_shows_it_to_all() {
    let script = r#"
        fn define(rule) { rule.verb("hide", [POINT], "Hide a mine"); }
        fn start(game) { this.mine = no_points(); }
        fn offer(game, seat) { if this.mine.is_empty { seat.may("hide"); } }
        fn on_hide(game, seat, point) {
            this.mine = point;
            game.say_to(seat, "hid", "You hide a mine on {points}", #{ points: point });
            game.end_move();
        }
        fn panels(game) { game.panel("Mine", this.mine); }"#;
    assert_says(
        script,
        &["warning: a secret", "can learn of it at once, through the panel `Mine`"],
    );
}

#[test]
fn a_point_that_is_told_to_one_seat_is_reported_when_a_label_shows_it_to_all() {
    let script = r#"
        fn start(game) {
            this.goal = game.lot(game.empty);
            game.say_to("black", "goal", "Your goal is {points}", #{ points: this.goal });
        }
        fn panels(game) { if game.moves > 2 { game.label(this.goal, "goal"); } }"#;
    let shown = "spectators can learn of it 3 actions later, through what is drawn on the board";
    assert_says(script, &["what black is told of a lot", shown]);
}

#[test]
fn a_hint_has_the_type_that_its_place_calls_for() {
    for (code, hint) in [
        ("if game.move % 5 == 0 { }", "`game.moves`"),
        ("let n = game.move;", "`game.moves`"),
        ("game.move.neighbours;", "`game.played`"),
        ("if game.stones.meets(game.move) { }", "`game.played`"),
    ] {
        assert_says(&format!("fn after_move(game) {{ {code} }}"), &[hint]);
    }
}

#[test]
fn a_board_whose_panels_fail_is_not_drawn_without_a_word() {
    let folder = Folder::new();
    folder.write("mine.rhai", "fn panels(game) { [][game.moves]; }");
    let run = folder.run(&["board", "mine.rhai"]);
    assert!(run.status == 1 && run.err.contains("mine.rhai:1"), "{run:?}");
}
