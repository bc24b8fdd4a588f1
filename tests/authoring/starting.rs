//! `henka new`.

use std::sync::Arc;

use henka_author::Draft;
use henka_catalogue::Catalogue;
use henka_game::Library;

use crate::harness::{Folder, Run};

#[track_caller]
fn done(folder: &Folder, args: &[&str]) -> String {
    let run = folder.run(args);
    assert_eq!(run.status, 0, "{args:?}: {run:?}");
    run.out
}

#[test]
fn each_template_passes_its_scenarios_and_the_check_and_can_be_played() {
    for (template, file) in
        [("rule", "rhai"), ("board", "rhai"), ("deck", "txt"), ("programme", "rhai")]
    {
        let (folder, file) = (Folder::new(), format!("club/Tea für 2.{file}"));
        assert!(done(&folder, &["new", "club/Tea für 2", "--from", template]).contains(&file));
        done(&folder, &["test", "--accept"]);
        done(&folder, &["test", &file]);
        done(&folder, &["check", &file, "--games", "1", "--set", "komi=3"]);
        let played = folder.run_with_input(&["play", &file, "--no-record"], "c3\n");
        assert!(played.out.contains("Black plays C3") && played.err.is_empty(), "{played:?}");
    }
}

#[test]
fn a_copy_of_anything_built_in_comes_with_scenarios_that_test_the_copy() {
    let (folder, catalogue) = (Folder::new(), Catalogue::new());
    let library: Arc<dyn Library> = catalogue.clone();
    let all = ["rule", "deck", "programme"].map(|format| catalogue.list_of(format)).concat();
    let names = all.into_iter().map(|listing| listing.about.name);
    for (number, name) in names.chain(["atom+toroidal".to_owned()]).enumerate() {
        let draft =
            Draft::write(&folder.path(&format!("copy{number}")), &name, &catalogue).unwrap();
        let test = || henka_check::test_path(&draft.scenarios, &library, false);
        let tested = test();
        assert!(tested.scenarios > 0 && tested.failures.is_empty(), "{name}: {tested:?}");
        std::fs::write(&draft.file, "spoilt (").unwrap();
        assert!(!test().failures.is_empty(), "{name}");
    }
}

#[test]
fn a_copy_has_its_own_title_and_all_the_rest_of_the_original() {
    let folder = Folder::new();
    done(&folder, &["new", "big-bang.rhai", "--from", "atom"]);
    let original = include_str!("../../variants/moves/atom.rhai");
    assert_eq!(folder.read("big-bang.rhai"), original.replace("//! Atom go", "//! Big bang"));
    let scenarios = include_str!("../../variants/moves/atom.scenario").matches("scenario ").count();
    assert_eq!(folder.read("big-bang.scenario").matches("scenario ").count(), scenarios);
}

#[test]
fn nothing_is_written_over_a_file_under_a_bad_name_or_from_nowhere() {
    let folder = Folder::new();
    folder.write("mine.scenario", "precious");
    for (args, words) in [
        (&["mine"][..], "mine.scenario exists already"),
        (&["a+b"], "cannot be a name"),
        (&[".."], "cannot be a name"),
        (&["other", "--from", "atmo"], "did you mean `atom`?"),
        (&["other", "--from", "atom+simultaneous-capture"], "do not combine"),
    ] {
        let Run { status, err, .. } = folder.run(&[&["new"], args].concat());
        assert!(status == 1 && err.contains(words), "{args:?}: {err}");
    }
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
    assert_eq!(folder.read("mine.scenario"), "precious");
}

#[test]
fn a_new_script_in_the_clubs_folder_is_known_by_its_name() {
    let folder = Folder::new();
    done(&folder, &["new", "tuesday", "--club", "--variants", "own"]);
    assert!(done(&folder, &["list", "--variants", "own"]).contains("tuesday"));
    assert!(done(&folder, &["test", "tuesday", "--variants", "own"]).contains("2 scenarios"));
}

#[test]
fn the_check_finds_what_is_wrong_with_a_deck_or_a_programme() {
    let folder = Folder::new();
    for (file, text, words) in [
        ("a.txt", "card: Boom\ntext: Boom.\ndecree: atmo\n", "`Boom` cannot work"),
        ("b.txt", "card: Boom\ntxet: Boom.\n", "line 2"),
        ("c.rhai", "fn start(caller) { caller.announce(“Hello”); }", "curly quote"),
        ("d.rhai", "fn after_move(caller) { 1 / (caller.moves - 30); }", "d.rhai:1"),
        ("e.rhai", r#"fn each_minute(caller) { caller.decree("atmo"); }"#, "did you mean `atom`?"),
    ] {
        folder.write(file, text);
        let Run { status, err, .. } = folder.run(&["check", file, "--games", "1"]);
        assert!(status == 1 && err.contains(words), "{file}: {err}");
    }
}

#[test]
#[cfg(unix)]
fn a_full_disk_leaves_no_file_or_folder_behind() {
    // The limit on a file's size stands in for a full disk. A copy's script is the smaller file.
    for (blocks, from) in [(0, "rule"), (1, "hexagonal")] {
        let folder = Folder::new();
        let script =
            format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$0\" new a/b/c --from {from}");
        let mut shell = std::process::Command::new("sh");
        shell.args(["-c", &script, env!("CARGO_BIN_EXE_henka")]).current_dir(folder.path(""));
        let error = String::from_utf8(shell.output().unwrap().stderr).unwrap();
        assert!(error.contains(["c.rhai", "c.scenario"][blocks]), "{error}");
        assert_eq!(folder.path("").read_dir().unwrap().count(), 0);
    }
}
