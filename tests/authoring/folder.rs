//! The folder of the club's own variants.

use henka_catalogue::Catalogue;
use henka_game::{Library, Source};
use serde_json::Value;

use crate::harness::{Folder, Run};

const EDGELESS: &str = r#"//! Edgeless
//!
//! Nobody plays on the first line.

fn permit(game) { game.forbid(game.board.line(1), "it is on the edge"); }
"#;

fn with_folder(folder: &Folder, args: &[&str], input: &str) -> Run {
    folder.run_with_input(&[args, &["--variants", "own"]].concat(), input)
}

fn replies(folder: &Folder, lines: &str) -> Vec<Value> {
    let run = with_folder(folder, &["referee"], lines);
    run.out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_flag_beats_the_variable_and_that_the_data_folder() {
    let folder = Folder::new();
    for place in ["flag/a.rhai", "variable/b.rhai", "data/henka/variants/c.rhai"] {
        folder.write(place, EDGELESS);
    }
    let last = |args: &[&str], variable: &str| {
        let mut command = folder.command(&[args, &["list", "--json"]].concat());
        command.env("XDG_DATA_HOME", folder.path("data")).env("HENKA_VARIANTS", variable);
        let all: Vec<Value> = serde_json::from_slice(&command.output().unwrap().stdout).unwrap();
        all.last().unwrap()["name"].clone()
    };
    assert_eq!(last(&["--variants", "flag"], "variable"), "a");
    assert_eq!(last(&[], "variable"), "b");
    assert_eq!(last(&[], ""), "c");
}

#[test]
fn a_clubs_script_is_listed_combines_and_can_be_decreed_and_built_on() {
    let folder = Folder::new();
    folder.write("own/tuesday/EdgeLess.RHAI", EDGELESS.replace('\n', "\r\n"));
    folder.write("own/both.rhai", r#"fn define(rule) { rule.builds_on("edgeless"); }"#);
    folder.write("own/by-path.rhai", r#"fn define(rule) { rule.builds_on("both.rhai"); }"#);
    let listed = with_folder(&folder, &["list"], "");
    assert!(listed.out.contains("Nobody plays on the first line.") && listed.err.is_empty());
    for start in ["new edgeless+atom", "new by-path", "new jokergo\ncaller decree edgeless"] {
        let replies = replies(&folder, &format!("{start}\nblack play A1\nblack play B2\n"));
        let [.., edge, inside] = &replies[..] else { panic!("{start}") };
        assert!(edge["reason"] == "forbidden" && inside["ok"] == true, "{replies:?}");
    }
}

#[test]
fn decks_and_programmes_are_told_from_rules_and_notes_wherever_they_lie() {
    let folder = Folder::new();
    folder.write("own/dull.txt", "card: Nap\ntext: Lose this move.\ndo: skip\n");
    folder.write("own/hello.rhai", r#"fn start(caller) { caller.announce("Good evening"); }"#);
    folder.write("own/notes.txt", "Bring biscuits.");
    folder.write("own/henka.d.rhai", "module static;");
    let Run { out, err, .. } = with_folder(&folder, &["list"], "");
    let (rules, others) = out.split_once("Decks and dice").unwrap();
    let (decks, programmes) = others.split_once("Programmes").unwrap();
    assert!(decks.contains("dull") && programmes.contains("hello") && err.is_empty(), "{out}{err}");
    assert!(!rules.contains("\nClub\n") && !out.contains("notes"), "{out}");
    let game = replies(&folder, "new jokergo deck=dull programme=hello\nblack draw\nview white\n");
    let events = game[2]["events"].to_string();
    assert!(events.contains("Good evening") && events.contains("Nap"), "{game:?}");
}

#[test]
fn a_broken_file_is_reported_and_harms_nothing_else() {
    let folder = Folder::new();
    let broken = ["brace.rhai", "go.rhai", "noise.rhai", "huge.rhai", "pad.rhai.txt", "deck.txt"];
    let texts = ["fn veto(game) {", "", "\0\u{1}", &" ".repeat(300_000), EDGELESS, "card: Blank"];
    for (name, text) in broken.iter().zip(texts).chain([(&"edgeless.rhai", EDGELESS)]) {
        folder.write(&format!("own/{name}"), text);
    }
    let listed = with_folder(&folder, &["list", "--json"], "");
    assert!(listed.json().to_string().contains("Edgeless"));
    for name in broken {
        assert!(listed.err.contains(&format!("{name} cannot be used")), "{name}: {}", listed.err);
    }
    let replies = replies(&folder, "new go komi=3\nnew edgeless\nnew brace\n");
    assert!(replies[0]["ok"] == true && replies[1]["ok"] == true, "{replies:?}");
    assert!(replies[2]["message"].as_str().unwrap().contains("brace.rhai:1:15"), "{replies:?}");
}

#[test]
fn a_clubs_script_keeps_its_name_when_a_built_in_one_has_it_too() {
    let folder = Folder::new();
    folder.write("own/atom.rhai", EDGELESS);
    let listed = with_folder(&folder, &["list"], "").out;
    assert!(listed.matches("  atom ").count() == 1 && listed.contains("in place of"), "{listed}");
    assert_eq!(with_folder(&folder, &["show", "atom", "--source"], "").out, EDGELESS);
}

#[test]
fn a_record_replays_without_the_folder() {
    let folder = Folder::new();
    folder.write("own/edgeless.rhai", EDGELESS);
    let record = &replies(&folder, "new edgeless\nblack play B2\nrecord\n")[2]["record"];
    folder.write("game.henka", record.as_str().unwrap());
    assert_eq!(folder.run(&["replay", "game.henka", "--json"]).json()["moves"], 1);
}

#[test]
fn a_name_finds_only_what_is_listed_in_the_folder() {
    let folder = Folder::new();
    folder.write("outside.rhai", EDGELESS);
    folder.write("own/inside.rhai", EDGELESS);
    let catalogue = Catalogue::with_folder(folder.path("own"));
    assert!(catalogue.own_file(Source::RULE, "Inside").is_some());
    assert!(catalogue.own_file(Source::RULE, "../outside").is_none());
    assert!(catalogue.find(Source::RULE, "insid").unwrap_err().message.contains("`inside`"));
}

#[test]
fn a_script_in_the_current_folder_answers_to_its_bare_name() {
    let folder = Folder::new();
    folder.write("edgeless.rhai", EDGELESS);
    folder.write("notepad.rhai.txt", EDGELESS);
    assert!(folder.run(&["show", "edgeless"]).out.starts_with("Edgeless"));
    assert!(folder.run(&["show", "notepad.rhai"]).err.contains("take off the `.txt`"));
}
