//! Every example in the authors' manual runs. A fenced block says what it is in its first line:
//!
//! | block | what is done with it |
//! |---|---|
//! | `rhai`, `text` | a script or a deck, which is named after its heading and must pass the check |
//! | `scenario` | it must pass |
//! | `rhai FILE`, `scenario FILE` | it is saved for later blocks; `continued` adds it to the file |
//! | `console`, `sh` | its commands are run, with what follows each prompt typed in, and must print the rest |

use std::sync::Arc;

use henka_catalogue::Catalogue;
use henka_check::Effort;
use henka_game::Library;

use crate::harness::Folder;

/// What stands for output that is left out.
const GAP: char = '…';

/// Follows a page from top to bottom, and returns the names of its nameless scripts.
fn follow(page: &str, folder: &Folder) -> Vec<String> {
    let pages = henka_author::pages().unwrap();
    let text = &pages.iter().find(|it| it.name == page).unwrap().text;
    let (parts, mut heading, mut scripts) = (Vec::from_iter(text.split("\n```")), "", Vec::new());
    assert!(parts.len() > 1, "{page} has no example");
    for pair in parts.chunks_exact(2) {
        let (prose, (label, block)) = (pair[0], pair[1].split_once('\n').unwrap());
        heading = prose.lines().rfind(|line| line.starts_with('#')).unwrap_or(heading);
        let words = heading.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty());
        let name = Vec::from_iter(words).join("-").to_lowercase();
        match Vec::from_iter(label.split(' '))[..] {
            ["console"] => {
                format!("\n{block}").split("\n$ ").skip(1).for_each(|it| run(it, folder))
            }
            ["sh"] => block.lines().for_each(|command| run(command, folder)),
            ["scenario"] => pass(block, folder),
            [kind @ ("rhai" | "text")] => {
                let file = format!("{name}.{}", if kind == "text" { "txt" } else { kind });
                folder.write(&file, block);
                check(&file, folder);
                scripts.push(name);
            }
            [_, file] => folder.write(file, block),
            [_, file, "continued"] => folder.write(file, format!("{}\n{block}", folder.read(file))),
            _ => panic!("{page}, {heading}: nothing runs a block of `{label}`"),
        }
    }
    scripts
}

fn check(file: &str, folder: &Folder) {
    let (catalogue, path) = (Catalogue::new(), folder.path(file));
    let library: Arc<dyn Library> = catalogue.clone();
    let settings = ["seed=1".to_owned()];
    let setup = henka_check::setup_for(path.to_str().unwrap(), &settings, &catalogue).unwrap();
    if let Err(fault) = henka_check::check(&library, &setup, Effort::USUAL.with_games(1)) {
        panic!("{file}: {fault}");
    }
}

fn pass(scenarios: &str, folder: &Folder) {
    folder.write("example.scenario", scenarios);
    let run = folder.run(&["test", "example.scenario"]);
    assert_eq!(run.status, 0, "{}", run.out);
}

/// Runs a command, and finds each line of its dialogue in what comes out, in order.
fn run(dialogue: &str, folder: &Folder) {
    let (command, shown) = dialogue.split_once('\n').unwrap_or((dialogue, ""));
    let typed = shown.lines().filter_map(|line| line.split_once("> "));
    let typed = typed.filter(|(seat, _)| seat.chars().all(char::is_alphanumeric));
    let input: String = typed.map(|(_, line)| format!("{line}\n")).collect();
    let mut arguments = Vec::from_iter(command.strip_prefix("henka ").unwrap().split(' '));
    if arguments[0] == "check" {
        arguments.extend(["--games", "1"]);
    }
    let run = folder.run_with_input(&arguments, input);
    let output = format!("{}{}", run.out, run.err);
    assert_eq!(run.status != 0, shown.starts_with("error"), "{command}:\n{output}");
    let mut rest = output.as_str();
    for piece in shown.split(['\n', GAP]).map(str::trim_end) {
        let Some((_, after)) = rest.split_once(piece) else {
            panic!("`{command}` does not print `{piece}` there:\n{output}");
        };
        rest = after;
    }
}

#[test]
fn the_tutorial_goes_as_it_says() {
    follow("tutorial", &Folder::new());
}

#[test]
fn the_examples_of_scripts_tests_decks_and_programmes_run() {
    for page in ["scripts", "testing", "jokergo", "studio"] {
        follow(page, &Folder::new());
    }
}

#[test]
fn every_recipe_is_sound_and_does_what_its_heading_says() {
    let (folder, scenarios) = (Folder::new(), include_str!("cookbook.scenario"));
    for recipe in follow("cookbook", &folder) {
        assert!(
            scenarios.split_whitespace().any(|word| word == recipe),
            "{recipe} has no scenario"
        );
    }
    pass(scenarios, &folder);
}
