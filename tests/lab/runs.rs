//! One manifest has one result: on any threads, after any interruption, and in any shards.

use std::time::Duration;

use super::{Folder, folder_with_coin, json, lab, refused};

const RUN: &str = "run dagger size=3 ending=as-is --bot mcts:5 --games 24 --seed 7";

#[test]
fn the_seed_decides_the_results_and_the_threads_do_not() {
    let folder = Folder::new();
    let results = json(&folder, &format!("{RUN} --threads 1"));
    assert_eq!(results, json(&folder, &format!("{RUN} --threads 5")));
    assert_ne!(results["moves"], json(&folder, &format!("{RUN}0"))["moves"]);
}

#[test]
fn a_killed_run_resumes_even_without_a_folder_of_its_own() {
    let (folder, line) =
        (Folder::new(), "lab run go size=4 ending=as-is --bot mcts:10 --games 80 --json");
    let words: Vec<_> = line.split(' ').collect();
    let data = folder.path("data");
    let start = || folder.command(&words).env("XDG_DATA_HOME", &data).spawn().unwrap();
    let runs = || data.join("henka/lab").read_dir().into_iter().flatten().flatten();
    let mut child = start();
    let has_games = |run: std::fs::DirEntry| {
        run.path().join("journal.jsonl").metadata().is_ok_and(|it| it.len() > 1000)
    };
    while !runs().any(has_games) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::sleep(Duration::from_millis(1));
    }
    child.kill().unwrap();
    child.wait().unwrap();

    let resumed = start().wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&resumed.stderr).starts_with("resumed: "));
    assert_eq!(resumed.stdout, folder.run(&words).out.as_bytes());
    assert_eq!(runs().count(), 0, "nothing is left behind");
}

#[test]
fn a_game_that_a_crash_cut_short_is_played_again() {
    let (folder, line) = (Folder::new(), format!("{RUN} --shard 1/2 --out out"));
    let whole = lab(&folder, &line).out;
    let journal = folder.read("out/journal.jsonl");
    let (end, _) = journal.match_indices('\n').nth(5).unwrap();
    folder.write("out/journal.jsonl", &journal[..end + 40]);
    for played in [5, 12] {
        let run = lab(&folder, &line);
        assert!(run.out == whole && run.err.contains(&format!("{played} of 12 games")), "{run:?}");
    }
}

#[test]
fn a_run_whose_manifest_has_changed_is_not_resumed() {
    let (folder, line) =
        (folder_with_coin(), "run coin.rhai size=2 --bot random --games 4 --out out");
    json(&folder, &format!("{line} --shard 1/2"));
    let journal = folder.read("out/journal.jsonl");
    refused(&folder, &format!("{line} --shard 2/2"), "those of shard 1/2");
    refused(&folder, &format!("{line} --shard 1/2 --seed 2"), "`seed` is 2, not 1");
    folder.write("coin.rhai", super::COIN.replace("10)", "9)"));
    refused(&folder, &format!("{line} --shard 1/2"), "the text of `coin.rhai` differs");
    assert_eq!(folder.read("out/journal.jsonl"), journal);

    folder.write("out/notes.txt", "mine");
    assert_eq!(json(&folder, &format!("{line} --shard 1/2 --force"))["games"], 2);
    assert_eq!(folder.read("out/notes.txt"), "mine");
}

#[test]
fn a_strangers_files_are_never_overwritten() {
    let folder = Folder::new();
    folder.write("site/report.html", "mine");
    refused(&folder, &format!("{RUN} --out site --force"), "choose another folder");
    assert_eq!(folder.read("site/report.html"), "mine");
}

#[test]
fn merged_shards_are_exactly_one_run() {
    let folder = Folder::new();
    let line = "komi go --set size=3 --bot random --games 20 --records";
    let whole = json(&folder, &format!("{line} --out whole"));
    for shard in 1..=3 {
        json(&folder, &format!("{line} --shard {shard}/3 --out {shard}"));
    }
    assert_eq!(json(&folder, "merge 3 1 2 --out merged"), whole);
    for name in ["manifest.json", "games.csv", "report.html", "records/000020.henka"] {
        assert_eq!(folder.read(&format!("merged/{name}")), folder.read(&format!("whole/{name}")));
    }
}

#[test]
fn shards_that_are_missing_doubled_foreign_or_unfinished_are_refused() {
    let folder = folder_with_coin();
    let shards = [("a", "1/2"), ("b", "2/2"), ("third", "2/3"), ("other", "2/2 --seed 9")];
    for (name, shard) in shards {
        json(&folder, &format!("run coin.rhai size=2 --bot random --out {name} --shard {shard}"));
    }
    std::fs::remove_file(folder.path("coin.rhai")).unwrap();
    assert_eq!(json(&folder, "merge a b")["games"], 100);
    refused(&folder, "merge a", "shard 2/2 is missing");
    refused(&folder, "merge a b b", "shard 2/2 is doubled");
    refused(&folder, "merge a third", "is shard 2/3");
    refused(&folder, "merge a other", "from another experiment than a: `seed` is 9, not 1");
    refused(&folder, "merge a b --out a --force", "holds one of the shards");

    let journal = folder.read("b/journal.jsonl");
    folder.write("b/journal.jsonl", &journal[..journal.len() / 2]);
    refused(&folder, "merge a b --out merged", "the shard in b is not finished");
    assert!(!folder.path("merged").exists());
    folder.write("b/journal.jsonl", folder.read("other/journal.jsonl"));
    refused(&folder, "merge a b", "from another experiment");
    assert_eq!(lab(&folder, "run go --shard 0/2 --out c").status, 2);
}
