//! What the script API's operations give, where no variant's scenarios say.

use henka_catalogue::Catalogue;
use henka_game::{Game, Refusal, Viewer};

use crate::harness::Folder;

/// ```text
/// 5 . . . . .
/// 4 . . . . .
/// 3 . . . . .
/// 2 X X . . O
/// 1 . X . . .
/// ```
const POSITION: &str = "size=5 komi=0.5 black=A2,B1,B2 white=E2";

/// The value of some statements that run as the game starts.
fn value(options: &str, statements: &str) -> Result<String, Refusal> {
    let folder = Folder::new();
    let script = format!(
        "fn start(game) {{ let board = game.board; this.value = {{ {statements} }}; }}\n\
         fn panels(game) {{ game.panel(\"Value\", `${{this.value}}`); }}"
    );
    folder.write("rule.rhai", script);
    let mut setup = henka_record::parse_setup(&format!("go seed=1 {options}")).unwrap();
    setup.variant = folder.path("rule.rhai").to_str().unwrap().to_owned();
    Ok(Game::new(Catalogue::new(), setup)?.view(Viewer::Referee).panels[0].value.to_string())
}

fn assert_values(options: &str, cases: &[(&str, &str)]) {
    for (statements, expected) in cases {
        assert_eq!(value(options, statements).as_deref(), Ok(*expected), "{statements}");
    }
}

#[test]
fn points_are_found_by_where_they_lie() {
    assert_values(
        "size=5",
        &[
            (r#"board.at("A1").within(2)"#, "A1 B1 C1 A2 B2 A3"),
            (r#"board.at("A1").distance_to(board.at("C4 E5"))"#, "5"),
            (r#"board.at("A1").distance_to(no_points()) == ()"#, "true"),
            (r#"board.at("B1").mirrored("rotations")"#, "B1 E2 A4 D5"),
            (r#"board.at("B1").mirrored("mirror-left-right")"#, "B1 D1"),
            (r#"board.at("C3").leaps([[2, 1]], "half-turn")"#, "A2 E4"),
            (r#"board.at("D2").line"#, "2"),
            (r#"board.at("A1 B1") ^ board.at("B1 C1")"#, "A1 C1"),
            ("board.block(7, 4, 4, 9)", "D4 E4 D5 E5"),
            ("board.block(-3, -3, 0, 0).len", "0"),
            (r#"shape("XX/X.").found_in(board.at("A1 B1 A2 D4 E4"), "all")"#, "A1 B1 A2"),
            (r#"shape("XX/X.").found_in(board.at("A1 B1 A2"), "none").len"#, "0"),
        ],
    );
    // A quarter turn takes most points of an oblong off the board, or between its lines.
    assert_values("size=4x3", &[(r#"board.at("A1").mirrored("all")"#, "A1 D1 A3 D3")]);
}

#[test]
fn stones_are_found_by_their_liberties_and_lines() {
    assert_values(
        POSITION,
        &[
            ("game.stones.with_liberties(3)", "E2"),
            (r#"board.at("B1 E2").with_liberties(5)"#, "B1"),
            (r#"board.at("B2").runs"#, "[A2 B2, B1 B2, B2, B2]"),
            (r#"board.at("D2").in_sight"#, "D1 B2 C2 E2 D3 D4 D5"),
            (r#"game.eyes_of("black")"#, "A1"),
            (r#"game.to_move = "white"; game.legal(board.at("A1 A2 C3"))"#, "C3"),
        ],
    );
}

#[test]
fn the_score_so_far_has_komi_and_awards() {
    assert_values(
        POSITION,
        &[
            (r#"game.territory_of("black")"#, "A1"),
            (r#"game.score_of("black")"#, "4.0"),
            (r#"game.award("white", 2); game.score_of("white")"#, "3.5"),
        ],
    );
}

#[test]
fn a_mark_goes_with_its_stone_until_it_is_taken_off() {
    let marked = |then: &str| format!(r#"game.mark("E2 E3", "king"); {then}; game.marked("king")"#);
    assert_values(
        POSITION,
        &[
            (&marked(r#"game.slide(board.at("E2"), "left")"#), "C2"),
            (&marked(r#"game.cycle_all("right")"#), "A2"),
            (&marked(r#"game.shift_all("right")"#), ""),
            (&marked(r#"game.recolour("E2", "black")"#), ""),
            (&marked(r#"game.unmark("E2", "king")"#), ""),
        ],
    );
}

#[test]
fn a_lot_of_several_points_draws_each_once() {
    assert_values(
        POSITION,
        &[
            ("game.lot(game.stones, 3).len", "3"),
            ("game.lot(game.stones, 9)", "B1 A2 B2 E2"),
            ("[game.chance(0), game.chance(100)]", "[false, true]"),
        ],
    );
}

#[test]
fn what_others_see_cannot_steer_the_game() {
    let refusal = value("size=5", r#"game.seen_by("white")"#).unwrap_err();
    assert!(refusal.message.contains("only `tell`, `remark` and `panels`"), "{refusal}");
}
