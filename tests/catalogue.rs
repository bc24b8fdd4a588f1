//! The whole catalogue: a script is tested by existing.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_check::{Effort, check, check_game, small_game, snapshot_text, test_path};
use henka_game::{Library, Reason, Setup};

use crate::harness::Folder;

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let mut files: Vec<_> = paths
        .flat_map(|path| if path.is_dir() { files_under(&path) } else { vec![path] })
        .collect();
    files.sort();
    files
}

/// Each rule's name, and the path of its script.
fn scripts() -> Vec<(String, PathBuf)> {
    let files = files_under(&root().join("variants")).into_iter();
    let scripts = files.filter(|file| file.extension().is_some_and(|it| it == "rhai"));
    scripts.map(|file| (file.file_stem().unwrap().to_str().unwrap().to_owned(), file)).collect()
}

fn names() -> Vec<String> {
    scripts().into_iter().map(|(name, _)| name).collect()
}

/// The names of all rules but plain go, which lies under every game.
fn differences() -> Vec<String> {
    names().into_iter().filter(|name| name != library().base()).collect()
}

fn library() -> Arc<dyn Library> {
    Catalogue::new()
}

fn setup(line: &str) -> Setup {
    Setup { seed: 1, ..henka_record::parse_setup(line).unwrap() }
}

fn assert_none(faults: impl IntoIterator<Item = String>) {
    let faults: Vec<String> = faults.into_iter().collect();
    assert!(faults.is_empty(), "\n\n{}\n\n{} in all", faults.join("\n\n"), faults.len());
}

#[test]
fn every_variant_passes_the_suite_with_each_value_of_its_options() {
    let library = library();
    assert_none(names().iter().filter_map(|name| {
        check(&library, &setup(name), Effort::USUAL).err().map(|fault| format!("{name}: {fault}"))
    }));
}

#[test]
fn every_variant_has_scenarios_and_a_snapshot_that_henka_test_passes() {
    let lacking = scripts().into_iter().filter(|it| !it.1.with_extension("scenario").exists());
    assert_none(lacking.map(|(name, _)| format!("{name} has no scenarios")));
    let tested = test_path(&root().join("variants"), &library(), false);
    assert_none(tested.failures.iter().map(ToString::to_string));
    assert_none(tested.without_snapshot.iter().map(|script| {
        format!("{} has no snapshot; run `henka test --accept` on it", script.display())
    }));
    assert_eq!(tested.snapshots, names().len());
}

#[test]
fn every_snapshot_is_one_that_insta_accepts() {
    let (library, folder) = (library(), root().join("tests/snapshots"));
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    for name in names() {
        let file = std::fs::read_to_string(folder.join(format!("{name}.snap"))).ok();
        let old = file.as_deref().and_then(|text| Some(text.split_once("\n---\n")?.1));
        let game = snapshot_text(&library, &name, old).unwrap();
        settings.bind(|| insta::assert_snapshot!(name, game));
    }
}

/// Each pair once, and as often in one order as in the other.
fn pairs() -> Vec<[String; 2]> {
    let rules = differences();
    let pairs = (0..rules.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
    let ordered = pairs.map(|[a, b]| if (a + b) % 2 == 0 { [a, b] } else { [b, a] });
    ordered.map(|pair| pair.map(|index| rules[index].clone())).collect()
}

fn fault_of_pair(library: &Arc<dyn Library>, [a, b]: &[String; 2], seed: usize) -> Option<String> {
    let pair = format!("{a}+{b}");
    let fault = match small_game(library, &Setup { seed: seed as i64, ..setup(&pair) }) {
        Ok(game) => check_game(library, &game, Effort::BRIEF).err()?.to_string(),
        Err(refusal) => {
            let names_both = [a, b].iter().all(|it| refusal.message.contains(&format!("`{it}`")));
            if refusal.reason == Reason::Conflict && names_both {
                return None;
            }
            format!("not a conflict that names both, but {}: {refusal}", refusal.reason)
        }
    };
    Some(format!("{pair}: {fault}"))
}

#[test]
fn every_pair_passes_the_suite_or_is_refused_as_a_conflict_that_names_both() {
    let pairs: Vec<_> = pairs().into_iter().enumerate().collect();
    let threads = std::thread::available_parallelism().map_or(1, usize::from);
    let share = |first: usize| {
        let (library, share) = (library(), pairs.iter().skip(first).step_by(threads));
        share.filter_map(|(seed, pair)| fault_of_pair(&library, pair, *seed)).collect::<Vec<_>>()
    };
    assert_none(std::thread::scope(|scope| {
        let running: Vec<_> = (0..threads).map(|first| scope.spawn(move || share(first))).collect();
        running.into_iter().flat_map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    }));
}

#[test]
fn the_combinations_that_clubs_play_pass_the_suite() {
    let library = library();
    for variant in [
        "rengo+twin-move",
        "zengo+atom+toroidal",
        "four-colour+hexagonal",
        "dagger+capture",
        "electric+holed",
        "pink-stone+round",
        "bughouse+toroidal",
    ] {
        let game = small_game(&library, &setup(variant)).unwrap();
        let checked = check_game(&library, &game, Effort::USUAL.with_games(1));
        assert_none(checked.err().map(|fault| format!("{variant}: {fault}")));
    }
}

#[test]
fn games_that_differ_only_in_a_secret_give_a_viewer_the_same_replies() {
    let library = library();
    for variant in [
        "one-colour",
        "phantom",
        "phantom tell_captures=false tell_reason=true tell_atari=true",
        "phantom-rengo",
        "simultaneous",
        "bidding-komi",
        "hidden-move",
        "lighthouse",
        "parallel collision=neutral",
        "phantom+drift",
        "phantom+quantum",
        "hidden-move+electric",
        "phantom+toroidal",
        "phantom+atom",
        "phantom+electric",
        "phantom+rengo",
        "phantom+bughouse",
        "one-colour+zengo",
        "simultaneous+hexagonal",
        "bidding-komi+electric",
    ] {
        let game = small_game(&library, &setup(variant)).unwrap();
        match check_game(&library, &game, Effort::USUAL.with_games(2)) {
            Ok(report) => assert!(report.secrets > 0, "{variant}: no secret was tested"),
            Err(fault) => panic!("{variant}: {fault}"),
        }
    }
}

#[test]
fn every_script_plays_the_same_game_when_it_is_copied_out_and_renamed() {
    let (library, folder) = (library(), Folder::new());
    for (number, name) in names().iter().enumerate() {
        let file = format!("my rule {number}.rhai");
        folder.write(&file, folder.run(&["show", name, "--source"]).out);
        let [original, copy] =
            [name.as_str(), folder.path(&file).to_str().unwrap()].map(|variant| {
                let game = snapshot_text(&library, variant, None).unwrap();
                game.split_once('\n').unwrap().1.to_owned()
            });
        assert_eq!(original, copy, "{name}");
    }
}

fn code_lines(script: &Path) -> Vec<String> {
    let text = std::fs::read_to_string(script).unwrap();
    let lines = text.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with("//")).map(str::to_owned).collect()
}

#[test]
fn scripts_are_short() {
    let limit = |name: &str| match name {
        "atom" => 10,
        "toroidal" => 15,
        "capture" => 45,
        "phantom" => 60,
        "phantom-rengo" => 90,
        "bughouse" => 180,
        _ => 120,
    };
    let mut lengths: Vec<_> =
        scripts().into_iter().map(|it| (code_lines(&it.1).len(), it.0)).collect();
    let long = lengths.iter().filter(|(length, name)| *length > limit(name));
    assert_none(long.map(|(length, name)| format!("{name} has {length} lines of code")));
    lengths.sort();
    let median = lengths[lengths.len() / 2].0;
    assert!(median <= 25, "the median script has {median} lines of code");
}

#[test]
fn no_line_of_a_script_is_crammed() {
    let statements =
        |line: &str| line.split(['"', '`']).step_by(2).collect::<String>().matches(';').count();
    assert_none(scripts().into_iter().flat_map(|(name, script)| {
        let text = std::fs::read_to_string(&script).unwrap();
        let wide = text.lines().filter(|line| line.chars().count() > 100).map(str::to_owned);
        let busy = code_lines(&script)
            .into_iter()
            .filter(|line| statements(line) > 1 + line.matches("} else {").count());
        wide.chain(busy).map(|line| format!("{name}: {line}")).collect::<Vec<_>>()
    }));
}

/// Variants whose names are everyday words of go or of programming. These count only when they
/// stand alone in quotes, as a name would.
const EVERYDAY_WORDS: &str = "bidding bridges button capture cards connecting cube cubic cylinder drift \
    fractional freeze graph gravity grow hexagonal living parallel pixel progressive ring round \
    simultaneous triangular";

/// The files in which such a word is quoted with its everyday meaning.
const EVERYDAY_USES: [(&str, &str); 7] = [
    ("bridges", "club/src/table/geometry.rs"),
    ("bridges", "draw/src/lattice.rs"),
    ("cards", "catalogue/src/deck.rs"),
    ("graph", "catalogue/src/formats.rs"),
    ("graph", "graph/src/"),
    ("round", "club/src/"),
    ("round", "picture/src/"),
];

/// The lines of a source file, but for its tests and the examples in its comments.
fn lines_outside_examples(text: &str) -> impl Iterator<Item = (usize, String)> {
    let mut is_fenced = false;
    let lines = (1..).zip(text.lines()).take_while(|(_, line)| *line != "#[cfg(test)]");
    lines.filter_map(move |(number, line)| {
        let is_comment = line.trim_start().starts_with("//");
        is_fenced ^= is_comment && line.contains("```");
        let kept = if is_comment { line.split('`').step_by(2).collect() } else { line.to_owned() };
        (!is_fenced).then(|| (number, kept.to_lowercase()))
    })
}

#[test]
fn no_crate_knows_the_name_of_a_variant() {
    let crates = root().join("crates").read_dir().unwrap().map(|it| it.unwrap().path().join("src"));
    let (names, mut found) = (differences(), Vec::new());
    for file in crates.filter(|folder| folder.is_dir()).flat_map(|folder| files_under(&folder)) {
        let (path, text) =
            (file.to_str().unwrap(), std::fs::read_to_string(&file).unwrap_or_default());
        let text = if path.ends_with("tests.rs") { "" } else { &text };
        for name in &names {
            let is_everyday = EVERYDAY_WORDS.split(' ').any(|word| word == name);
            let is_excused = EVERYDAY_USES.iter().any(|it| it.0 == name && path.contains(it.1));
            let spellings = [name.clone(), name.replace('-', "_")];
            if is_excused || !spellings.iter().any(|it| text.to_lowercase().contains(it)) {
                continue;
            }
            let is_named = |line: &str| match is_everyday {
                true => line.contains(&format!("\"{name}\"")),
                false => spellings.iter().any(|it| has_word(line, it)),
            };
            let lines = lines_outside_examples(text).filter(|(_, line)| is_named(line));
            found.extend(lines.map(|(number, _)| format!("{path}:{number} names {name}")));
        }
    }
    assert_none(found);
}

fn has_word(line: &str, word: &str) -> bool {
    line.match_indices(word).any(|(at, _)| {
        !line[..at].ends_with(char::is_alphanumeric)
            && !line[at + word.len()..].starts_with(char::is_alphanumeric)
    })
}
