//! Experiment files and manifests, and the files that a run writes.

use henka_catalogue::Catalogue;

use super::{COIN, Folder, folder_with_coin, json, lab, refused};

#[test]
fn a_file_says_what_a_command_line_does_and_its_paths_lead_from_its_folder() {
    let (here, there) = (folder_with_coin(), Folder::new());
    let text = "\u{feff}Games = 8\r\nbot = 'random'\r\nstudy = 'Sweep'\r\narms = ['coin.rhai']\r\n\r\n\
        [set]\r\nsize = 2\r\n[over]\r\ntenths = [0, 10]\r\n";
    there.write("study/coins.toml", text);
    there.write("study/coin.rhai", COIN);
    let line = "sweep coin.rhai --over tenths=0,10 --set size=2 --bot random --games 8";
    assert_eq!(json(&there, "run study/coins.toml"), json(&here, line));
    assert_eq!(json(&there, "run study/coins.toml --games 1")["games"], 2);
}

#[test]
fn a_mistake_in_a_file_is_refused_with_its_line() {
    let folder = Folder::new();
    let cases = [
        ("arms = 'go'\ngmaes = 5", "x.toml: line 2: no key `gmaes`; did you mean `games`?"),
        ("games = 'many'", "line 1: `games` must be a whole number"),
        ("arms = [go]", "line 1"),
        ("", "needs a variant"),
        ("arms = 'go'\nbot = 'gtp:no-such-engine'", "--allow-commands"),
    ];
    for (text, cause) in cases {
        folder.write("x.toml", text);
        refused(&folder, "run x.toml", cause);
    }
}

#[test]
fn the_experiments_that_come_with_henka_are_sound() {
    let names: Vec<_> = Catalogue::built_in("experiment").map(|(name, _)| name).collect();
    assert_eq!(names.len(), 3);
    for name in names {
        let manifest = lab(&Folder::new(), &format!("run {name}.toml --manifest")).json();
        assert_eq!(manifest["scripts"][0]["sha256"].as_str().unwrap().len(), 64);
    }
}

#[test]
fn a_manifest_reruns_its_experiment_whatever_has_become_of_the_scripts() {
    let (folder, line) = (folder_with_coin(), "run coin.rhai --set size=2 --bot random --seed 4");
    let (results, manifest) =
        (json(&folder, line), lab(&folder, &format!("{line} --manifest")).out);
    folder.write("manifest.json", &manifest);
    folder.write("coin.rhai", "");
    let again = lab(&folder, "run manifest.json --json");
    assert!(again.json() == results && again.err.contains("`coin.rhai` has changed"));
    folder.write("manifest.json", manifest.replace("lot(10)", "lot(11)"));
    refused(&folder, "run manifest.json", "does not match its hash");
}

#[test]
fn a_folder_gets_a_row_and_a_record_for_each_game_and_a_report_that_stands_alone() {
    let folder = Folder::new();
    folder.write("@a&b.rhai", "");
    folder.write("x.toml", "title = '<script>'\narms = '@a&b.rhai+dagger size=3'\nbot = 'random'");
    let results = json(&folder, "run x.toml --games 5 --records --out out");
    assert_eq!(folder.read("out/results.json").parse::<serde_json::Value>().unwrap(), results);

    let csv = folder.read("out/games.csv");
    let rows: Vec<Vec<_>> = csv.lines().map(|line| line.split(',').collect()).collect();
    let cell = |name| rows[5][rows[0].iter().position(|it| *it == name).unwrap()];
    assert_eq!((rows.len(), cell("arm")), (6, "'@a&b.rhai+dagger size=3"));
    let replayed = folder.run(&["replay", "out/records/000005.henka", "--json"]).json();
    assert_eq!(replayed["result"]["scores"]["white"].to_string(), cell("score_white"));
    assert_eq!(replayed["moves"].to_string(), cell("moves"));
    let taken = replayed["boards"][0]["prisoners"].as_object().unwrap().values();
    assert_eq!(taken.filter_map(|it| it.as_u64()).sum::<u64>().to_string(), cell("captures"));

    let page = folder.read("out/report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("src="));
    let plots = ["wins", "leads", "lengths", "timing-dagger", "first-moves"];
    assert_eq!(page.matches("<svg").count(), plots.len());
    for name in plots {
        assert!(page.contains(&folder.read(&format!("out/plots/{name}.svg"))));
        let pdf = std::fs::read(folder.path(&format!("out/plots/{name}.pdf"))).unwrap();
        assert!(pdf.starts_with(b"%PDF"));
    }
}

#[test]
fn one_experiment_gives_the_same_files_byte_for_byte_with_a_row_for_each_action() {
    let folder = Folder::new();
    let line = "komi go dagger --set size=3 --bot random --games 14 --no-solve";
    ["a", "b"].into_iter().for_each(|out| drop(json(&folder, &format!("{line} --out {out}"))));
    let plots = folder.path("a/plots").read_dir().unwrap().flatten();
    let plots = plots.map(|file| format!("plots/{}", file.file_name().display()));
    for name in plots.chain(["report.html", "games.csv", "moves.csv"].map(String::from)) {
        let [a, b] =
            ["a", "b"].map(|out| std::fs::read(folder.path(&format!("{out}/{name}"))).unwrap());
        assert!(a == b, "{name} differs");
    }
    let games = folder.read("a/games.csv");
    let column = games.lines().next().unwrap().split(',').position(|it| it == "actions").unwrap();
    let actions = games
        .lines()
        .skip(1)
        .map(|row| row.split(',').nth(column).unwrap().parse::<usize>().unwrap());
    assert_eq!(folder.read("a/moves.csv").lines().count(), 1 + actions.sum::<usize>());
}

#[test]
fn a_folder_of_the_first_edition_opens_whole_and_is_not_continued() {
    let folder = Folder::new();
    let journal = include_str!("../frozen/lab-1/journal.jsonl");
    folder.write("old/manifest.json", include_str!("../frozen/lab-1/manifest.json"));
    folder.write("old/journal.jsonl", journal);
    let then: serde_json::Value = include_str!("../frozen/lab-1/results.json").parse().unwrap();
    for line in ["run old/manifest.json --out old", "merge old"] {
        let now = json(&folder, line);
        for key in ["games", "wins", "experiment"] {
            assert_eq!(now[key], then[key], "{line}: {key}");
        }
        assert_eq!(now["fair_values"][0]["value"], then["fair_values"][0]["value"]);
    }
    folder.write("old/journal.jsonl", &journal[..journal.len() / 2]);
    refused(&folder, "run old/manifest.json --out old", "bots of an earlier release");
    assert!(lab(&folder, "run old/manifest.json").err.contains("whose bots played otherwise"));
}
