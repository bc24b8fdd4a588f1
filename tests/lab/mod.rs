//! `henka lab`.

mod files;
mod measures;
mod runs;
mod studies;

use serde_json::Value;

use crate::harness::{Folder, Run};

/// Runs `henka lab` with the words of a line.
fn lab(folder: &Folder, line: &str) -> Run {
    let words = henka_text::words(line).unwrap();
    folder.run(&["lab"].into_iter().chain(words.iter().map(String::as_str)).collect::<Vec<_>>())
}

fn json(folder: &Folder, line: &str) -> Value {
    lab(folder, &format!("{line} --json")).json()
}

/// Runs a line that must be refused, with a message that holds this text.
#[track_caller]
fn refused(folder: &Folder, line: &str, text: &str) {
    let run = lab(folder, line);
    assert!(run.status == 1 && run.out.is_empty() && run.err.contains(text), "{line}: {run:?}");
}

/// Whether one of the findings or warnings holds this text.
fn says(sentences: &Value, text: &str) -> bool {
    sentences.as_array().unwrap().iter().any(|it| it.as_str().unwrap().contains(text))
}

/// A game of one move, which Black wins so many times in ten, by lot.
const COIN: &str = r#"
fn define(rule) { rule.option("tenths", 5, "Black's chance").range(0, 10); }
fn after_move(game) {
    game.win(if game.lot(10) < game.option("tenths") { "black" } else { "white" }, "coin");
}
"#;

fn folder_with_coin() -> Folder {
    let folder = Folder::new();
    folder.write("coin.rhai", COIN);
    folder
}
