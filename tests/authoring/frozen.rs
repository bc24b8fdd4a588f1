//! What users have made with a release works in every later one. The files in tests/frozen are
//! never edited: a release that adds to a format adds a sample.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::harness::Folder;

/// The declarations of a definition file, without the names of their parameters.
fn declarations(file: &str) -> BTreeSet<String> {
    let unnamed = |line: &str| {
        let pieces = line.split_inclusive(['(', ',']);
        pieces.map(|piece| piece.rsplit(": ").next().unwrap().trim()).collect()
    };
    // Version 1 had no name for the type of a range.
    let file = file.replace(": Range", ": ?");
    let lines = file.lines().filter(|line| line.starts_with("fn ") || line.starts_with("op "));
    lines.map(unnamed).collect()
}

#[test]
fn every_function_of_version_1_of_the_script_api_is_still_there() {
    let releases =
        [include_str!("../frozen/api-1.d.rhai"), include_str!("../frozen/api-1-wider.d.rhai")];
    let frozen = declarations(&releases.concat());
    let now = declarations(&Folder::new().run(&["manual", "definitions"]).out);
    assert!(frozen.len() > 200);
    // A function that gave nothing may since have gained a result.
    let is_kept = |old: &&String| {
        now.iter().any(|new| new.starts_with(old.strip_suffix("();").unwrap_or(old)))
    };
    assert_eq!(Vec::from_iter(frozen.iter().filter(|it| !is_kept(it))), [""; 0]);
}

#[test]
fn a_users_script_passes_its_scenarios() {
    let folder = Folder::new();
    folder.write("fairground.rhai", include_str!("../frozen/fairground.rhai"));
    folder.write("fairground.scenario", include_str!("../frozen/fairground.scenario"));
    let run = folder.run(&["test", "fairground.scenario"]);
    assert_eq!(run.out, "11 scenarios and 0 snapshots passed.\n");
}

#[test]
fn a_record_with_secrets_lot_and_a_decreed_script_replays_to_the_same_views() {
    let folder = Folder::new();
    folder.write("game.henka", include_str!("../frozen/secrets.henka"));
    let expected: Vec<Value> =
        serde_json::from_str(include_str!("../frozen/secrets.json")).unwrap();
    assert!(!expected.is_empty());
    for moment in expected {
        let (viewer, number) = (moment["as"].as_str().unwrap(), moment["move"].to_string());
        let run =
            folder.run(&["replay", "game.henka", "--json", "--as", viewer, "--move", &number]);
        assert_eq!(run.err, "");
        let view = run.json();
        let kinds =
            view["events"].as_array().unwrap().iter().map(|it| it["kind"].as_str().unwrap());
        let found = json!({
            "as": viewer,
            "move": view["moves"],
            "stones": view["boards"][0]["stones"],
            "events": Vec::from_iter(kinds).join(" "),
            "scores": view["result"]["scores"],
        });
        assert_eq!(found, moment);
    }
}

#[test]
fn a_record_with_a_picture_lists_and_boards_in_parts_replays() {
    let folder = Folder::new();
    folder.write("game.henka", include_str!("../frozen/wider.henka"));
    let boards = folder.run(&["replay", "game.henka", "--json"]).json()["boards"].take();
    assert_eq!(boards[0]["stones"], json!({ "black": ["A1", "A2"], "white": [] }));
    assert_eq!(boards[1]["stones"], json!({ "black": ["B2"], "white": ["E5"] }));
    assert_eq!(folder.run(&["export", "game.henka", "--to", "game.svg"]).err, "");
    assert!(folder.read("game.svg").contains("data:image/png;base64,"));
}
