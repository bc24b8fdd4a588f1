//! Writing a game as a scenario.

use std::path::Path;
use std::sync::Arc;

use henka_game::{Dice, Game, Library, Reason, Refusal, Setup, Source, Value, View, Viewer};
use henka_session::Session;
use henka_text::quoted;

use crate::beside::path_from;
use crate::failure::indented;
use crate::hosted::act_randomly;
use crate::{picture, small_game};

/// How many actions a sample has.
const SAMPLE: usize = 6;

/// A game so far as a scenario that expects the position it has reached, for saving as `file`.
pub fn scenario_text(game: &Game, name: &str, file: &Path) -> String {
    let name = name.replace(char::is_control, " ");
    format!("scenario {name}\n{}{}", steps(game, file), expectations(&game.view(Viewer::Referee)))
}

/// The same for a library that knows its files by name. It may end with a try that must be refused.
pub fn kept_scenario(game: &Game, name: &str, refused: Option<(&str, &Reason)>) -> String {
    let name = henka_text::one_line(name);
    let steps = steps_with(game, |_| None);
    let last = refused.map(|(line, reason)| format!("{line} -> refused {reason}\n"));
    let (last, expected) = (last.unwrap_or_default(), expectations(&game.view(Viewer::Referee)));
    format!("scenario {name}\n{steps}{last}{expected}")
}

/// A scenario to begin from: a few random actions on a small board, and where they lead.
pub fn sample_scenario(
    library: &Arc<dyn Library>,
    setup: &Setup,
    file: &Path,
) -> Result<String, Refusal> {
    let (mut session, dice) = (Session::new(small_game(library, setup)?)?, &mut Dice::new(1));
    for _ in 0..SAMPLE {
        act_randomly(&mut session, dice)?;
    }
    Ok(scenario_text(session.game(), "A few moves", file))
}

/// The `new` line and the actions of a game, with its paths counted from the folder of `file`.
pub(crate) fn steps(game: &Game, file: &Path) -> String {
    steps_with(game, |name| path_from(file, Path::new(name)))
}

fn steps_with(game: &Game, path_of: impl Fn(&str) -> Option<String>) -> String {
    let moved = |text: &str, sources: &[Source], spell: fn(&str) -> String| {
        let named =
            sources.iter().filter(|it| it.format != Source::RULE || Source::is_path(&it.name));
        let paths = named.filter_map(|it| Some((&it.name, path_of(&it.name)?)));
        paths.fold(text.to_owned(), |text, (old, new)| replace(&text, &spell(old), &spell(&new)))
    };
    let at_start = |text: &str| moved(text, game.sources(), str::to_owned);
    let Setup { variant, options, seed } = game.setup();
    let options = options.iter().map(|(key, value)| (key.clone(), at_start(value))).collect();
    let mut text =
        henka_record::new_line(&Setup { variant: at_start(variant), options, seed: *seed }) + "\n";
    for entry in game.journal() {
        text += &moved(&entry.line, &entry.sources, quoted);
        text += if entry.accepted { "\n" } else { " -> refused\n" };
    }
    text
}

/// Replaces a path where it stands whole, and not as a part of a longer one.
fn replace(text: &str, old: &str, new: &str) -> String {
    let is_gap = |letter: Option<char>| letter.is_none_or(|letter| " +=".contains(letter));
    let is_whole = |at: &usize| {
        is_gap(text[..*at].chars().next_back()) && is_gap(text[at + old.len()..].chars().next())
    };
    match text.match_indices(old).map(|(at, _)| at).find(is_whole) {
        Some(at) => format!("{}{new}{}", &text[..at], &text[at + old.len()..]),
        None => text.to_owned(),
    }
}

fn expectations(view: &View) -> String {
    let list = |items: Vec<String>| if items.is_empty() { "none".into() } else { items.join(" ") };
    let mut text = String::new();
    for (board, number) in view.boards.iter().zip(1..) {
        let on = if view.boards.len() > 1 { format!(" on {number}") } else { String::new() };
        let drawing = picture::draw(&view.board, &board.stones);
        let taken = board.prisoners.iter().map(|(colour, count)| format!("{colour}={count}"));
        text += &format!("expect board{on}\n{}", indented(&drawing));
        text += &format!("expect prisoners {}{on}\n", list(taken.collect()));
    }
    let to_act = view.to_act.iter().map(|seat| view.roster.name(*seat).to_owned());
    text += &format!("expect phase {}\n", quoted(view.phase.name()));
    match &view.result {
        None => text += &format!("expect to-act {}\n", list(to_act.collect())),
        Some(result) => {
            let scores = result.scores.iter();
            let scores = scores.map(|(side, score)| format!("{side}={}", Value::Number(*score)));
            text += &format!("expect winner {}\n", list(result.winners.clone()));
            text += &format!("expect scores {}\n", list(scores.collect()));
        }
    }
    text
}
