//! `henka referee` on bad input, and on scripts of the user's own.

use serde_json::json;

use crate::harness::Folder;

#[test]
fn a_slip_names_the_nearest_spelling_and_leaves_the_game_as_it_was() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    let before = referee.ok("new go size=9 seed=1\nblack play E5\nview referee");
    for (line, meant) in [
        ("new atomm", "`atom`"),
        ("new go kommi=3", "`komi`"),
        ("new go scoring=teritory", "`territory`"),
        ("whte pass", "`white`"),
        ("white paly A1", "`play`"),
        ("play A1", "`SEAT play A1`"),
        ("veiw referee", "`view`"),
        ("white play I5", "no column I"),
        ("new go size=53", "1 to 52"),
        ("new go komi=0.25", "multiple of 0.5"),
        ("new go handicap=1", "2 to 9"),
        ("new toroidal size=2x9", "3 or more"),
        ("new go size=2 black=A1,A2 white=B1,B2", "without a liberty"),
        ("new go black=D4 white=d4", "D4"),
        ("new tibetan size=19", "`tibetan`"),
    ] {
        let message = referee.refused(line, "bad-input");
        assert!(message.contains(meant), "{line}: {message}");
    }
    assert_eq!(referee.ok("view referee"), before);
}

#[test]
fn no_input_ends_the_referee_but_the_end_of_input() {
    let long = "x".repeat(3 << 20);
    let input = [
        b"\xef\xbb\xbfNEW Go SIZE=5\r\n\r\n# note\n\xff\xfe\0\n",
        long.as_bytes(),
        b"\nBlack Play c3",
    ];
    let run = Folder::new().run_with_input(&["referee"], input.concat());
    let accepted: Vec<bool> =
        run.out.lines().map(|reply| reply.starts_with(r#"{"ok":true"#)).collect();
    assert_eq!((run.status, accepted), (0, vec![true, false, false, true]));
}

#[test]
fn a_path_works_wherever_a_name_does_whatever_it_holds() {
    let folder = Folder::new();
    let path = r"my c++ rules/é\go+bang.rhai";
    folder.write(path, folder.run(&["show", "atom", "--source"]).out);
    let mut referee = folder.referee();
    referee.ok(&format!("new \"toroidal+{path}+capture\" size=5 target=9 black=B1,A2,E1 white=A1"));
    let view = referee.ok("black play A5\nview referee");
    assert_eq!(view["boards"][0]["prisoners"], json!({"black": 1, "white": 4}));
}

#[test]
fn a_copy_of_the_base_rule_takes_its_place() {
    let folder = Folder::new();
    folder.write("mine.rhai", folder.run(&["show", "go", "--source"]).out);
    let view = folder.referee().ok("new atom+mine.rhai size=9 handicap=2\nview referee");
    assert_eq!(view["boards"][0]["stones"]["black"], json!(["C3", "G7"]));
    assert_eq!(view["rules"].as_array().unwrap().len(), 2);
}

#[test]
fn a_conflict_names_both_rules_and_what_they_claim() {
    let message = Folder::new().referee().refused("new toroidal+hexagonal", "conflict");
    assert_eq!(message, "`toroidal` and `hexagonal` do not combine: both decide the board");
}

#[test]
fn a_script_that_fails_half_way_through_a_move_changes_nothing() {
    let folder = Folder::new();
    folder.write(
        "bad.rhai",
        "fn after_captures(game) {\n    game.capture(game.stones);\n    1 / 0;\n}",
    );
    let mut referee = folder.referee();
    let before = referee.ok("new bad.rhai size=5 black=A2 white=A1\nview referee");
    let message = referee.refused("black play B1", "script-error");
    assert!(message.contains("bad.rhai:3:"), "{message}");
    assert_eq!(referee.ok("view referee"), before);
}

#[test]
fn undo_reaches_back_past_every_checkpoint() {
    let folder = Folder::new();
    let mut referee = folder.referee();
    let start = referee.ok("new go size=3 seed=1\nview referee");
    let round = "black pass\nwhite pass\nblack resume\n";
    referee.ok(&format!("{}{}", round.repeat(200), "undo\n".repeat(600)));
    assert_eq!(referee.ok("view referee"), start);
    referee.refused("undo", "forbidden");
}
