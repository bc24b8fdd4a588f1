//! A file is judged alike by the studio, an upload, the club's folder, a decree and `henka check`.

use serde_json::json;

use crate::club::server::Server;
use crate::harness::Folder;

/// Each with its format, its file's ending, the line at fault, and words of the complaint.
const WRONG: [(&str, &str, &str, u64, &str); 6] = [
    (
        "rule",
        "rhai",
        "fn after_move(game) {\n if game.moves > 99 { game.pas(); }\n}",
        2,
        "`game.pass()`",
    ),
    ("rule", "rhai", "fn define(rule) {\n rule.fix(\"ko\", \"simpel\");\n}", 2, "`simple`"),
    ("deck", "txt", "card: Jump\ntext: Jump.\ndecree: chekers for=2", 3, "`checkers`"),
    (
        "programme",
        "rhai",
        "fn each_minute(caller) {\n if caller.minutes > 999 { caller.repeel(\"atom\"); }\n}",
        2,
        "`caller.repeal(…)`",
    ),
    (
        "programme",
        "rhai",
        "fn after_move(caller) {\n if caller.moves == 400 { caller.decree(\"atmo\"); }\n}",
        2,
        "`atom`",
    ),
    ("programme", "rhai", "fn each_minute(caller) {\n caller.repeal(\"atmo\");\n}", 2, "`atom`"),
];

#[test]
fn a_wrong_file_is_turned_away_at_every_door_in_the_same_words() {
    let folder = Folder::new();
    let server = Server::start(&folder);
    for (number, (format, ending, text, line, words)) in WRONG.into_iter().enumerate() {
        let (name, has_words) =
            (format!("wrong{number}"), |said: &str| assert!(said.contains(words), "{said}"));
        let verdict =
            server.organise("/api/check", json!({ "format": format, "name": name, "text": text }));
        let problem = verdict.ok()["problems"][0].take();
        assert_eq!(problem["line"], line, "{problem}");
        has_words(problem["message"].as_str().unwrap());
        assert_eq!(
            server.upload(&format!("{format}/{name}"), text).json()["message"],
            problem["message"]
        );

        let file = format!(".local/share/henka/variants/{name}.{ending}");
        folder.write(&file, text);
        has_words(&folder.run(&["list"]).err);
        has_words(&folder.run(&["check", &name]).err);
        let new = if format == "rule" { name.clone() } else { format!("jokergo {format}={name}") };
        has_words(&server.organise("/api/games", json!({ "new": new })).text);
        if format == "programme" {
            let start = json!({ "name": name, "speed": 1 });
            has_words(&server.organise("/api/room/programme", start).text);
        } else if format == "rule" {
            has_words(&server.organise("/api/room/calls", json!({ "rule": name })).text);
            has_words(&server.game("jokergo").act(&format!("caller decree {name}")).text);
            has_words(
                &folder
                    .run_with_input(&["referee"], format!("new jokergo\ncaller decree {name}\n"))
                    .out,
            );
        }
        std::fs::remove_file(folder.path(&file)).unwrap();
    }
}

#[test]
fn a_rule_that_rests_on_its_setup_can_start_a_game_but_not_be_decreed() {
    let folder = Folder::new();
    let script = "fn setup(game) { this.n = 0; }\nfn after_move(game) { this.n += 1; }";
    folder.write("mine.rhai", script);
    let mut referee = folder.referee();
    referee.ok("new mine.rhai\nblack play A1\nnew jokergo");
    assert!(referee.refused("caller decree mine.rhai", "script-error").contains("mine.rhai:2"));
    referee.ok("black play A1");
}

#[test]
fn a_card_whose_decree_is_turned_away_leaves_a_record_that_replays() {
    let folder = Folder::new();
    folder.write("mine.rhai", WRONG[0].2);
    folder.write("mine.txt", "card: Mine\ntext: Mine.\ndecree: mine.rhai");
    let mut referee = folder.referee();
    let view = referee.ok("new jokergo deck=mine.txt size=5\nblack draw\nview referee");
    folder.write("game.henka", referee.ok("record")["record"].as_str().unwrap());
    assert!(!view["rules"].to_string().contains("mine"), "{view}");
    assert_eq!(folder.run(&["replay", "game.henka", "--json"]).json()["events"], view["events"]);
}

#[test]
fn every_value_that_a_script_gives_an_option_is_checked() {
    let folder = Folder::new();
    for (line, words) in [
        (r#"rule.imply(#{ scoring: "aera" });"#, "`area`"),
        (r#"rule.prefer("handicap", 12);"#, "0 to 9"),
        (r#"rule.option("n", 50, "How many").range(1, 9);"#, "1 to 9"),
    ] {
        folder.write("mine.rhai", format!("fn define(rule) {{ {line} }}"));
        let run = folder.run(&["check", "mine.rhai"]);
        assert!(run.status == 1 && run.err.contains(words), "{run:?}");
    }
}

#[test]
fn a_record_whose_script_fixes_a_wrong_value_still_replays() {
    let folder = Folder::new();
    folder.write("game.henka", include_str!("../frozen/misspelt-ko.henka"));
    // The ko was retaken at once, since that value switched the rule off.
    let view = folder.run(&["replay", "game.henka", "--json"]).json();
    assert_eq!(view["boards"][0]["prisoners"], json!({ "black": 1, "white": 1 }));
}
