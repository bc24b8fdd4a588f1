//! Counting a recorded game, under its own rules or under others.

use std::sync::Arc;

use henka_game::{Entry, Game, Library, Refusal, Setup, View, Viewer};
use henka_record::Replay;

use crate::ExportError;

/// The options that a rule set would lose to, if the file had set them.
const SET_BY_RULES: [&str; 2] = ["scoring", "ending"];

/// The referee's view of a game once its dead stones are found and it is counted. `settings`
/// override the file's options for the count; its moves stand as they were played.
///
/// Stones that the players marked and agreed on are the dead ones, and under `ending=as-is` none is.
pub fn count(
    replay: &Replay,
    settings: &[(String, String)],
    library: Arc<dyn Library>,
) -> Result<View, ExportError> {
    let played = &replay.game;
    let start = |setup: &Setup| Game::restart(library.clone(), setup.clone(), played.sources());
    let mut setup = counting_setup(replay, settings);
    let terms = start(&setup)?;
    if !terms.board().has_same_points(played.board()) {
        return Err(Refusal::bad_input("a count cannot change the board").into());
    }
    let is_as_is = terms.option("ending") == "as-is";
    for name in ["ko", "suicide", "ending"].into_iter().filter(|it| is_as_is || *it != "ending") {
        if terms.option(name) != played.option(name) {
            setup.options.push((name.to_owned(), played.option(name)));
        }
    }
    let mut game = start(&setup)?;
    for Entry { line, accepted, sources, .. } in without_agreement(played.journal()) {
        if let (Err(refusal), true) = (game.replay(line, sources), accepted) {
            return Err(ExportError::Unplayable { line: line.clone(), why: refusal.message });
        }
    }
    let marked: Vec<_> =
        played.view(Viewer::Referee).boards.into_iter().map(|it| it.dead).collect();
    let dead = match played.outcome() {
        _ if is_as_is => Vec::new(),
        Some(it) if it.reason != "resign" && marked.iter().any(|it| !it.is_empty()) => marked,
        _ => game.dead_stones(),
    };
    // The rules give White points for the handicap stones that they place, and know of no others.
    let is_owed = game.option("rules") == "chinese" && game.option("handicap") == "0";
    Ok(game.counted(&dead, if is_owed { handicap(replay) as f64 } else { 0.0 })?)
}

/// How many handicap stones there are, on the fixed points or wherever an SGF file put them.
pub(crate) fn handicap(replay: &Replay) -> usize {
    let fixed = replay.game.option("handicap").parse().unwrap_or(0);
    replay.info("HA").and_then(|stones| stones.parse().ok()).unwrap_or(fixed)
}

fn counting_setup(replay: &Replay, settings: &[(String, String)]) -> Setup {
    let mut setup = replay.game.setup().clone();
    if settings.iter().any(|(key, _)| key == "rules") {
        setup.options.retain(|(key, _)| !SET_BY_RULES.contains(&key.as_str()));
    }
    // An SGF file is given an `ending` only so that play can go on after two passes.
    if replay.info("RU").is_some() {
        setup.options.retain(|(key, _)| key != "ending");
    }
    setup.options.extend_from_slice(settings);
    setup
}

/// The journal up to where the players agreed to the last count.
fn without_agreement(journal: &[Entry]) -> &[Entry] {
    let agrees = |entry: &&Entry| henka_text::first_word(&entry.line).1 == "agree";
    &journal[..journal.len() - journal.iter().rev().take_while(agrees).count()]
}
