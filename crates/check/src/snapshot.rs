//! Snapshots: one game of a variant, written out for a person to read.
//!
//! A snapshot holds its own actions, so it changes only when the game's answers to them do.

use std::sync::Arc;

use henka_bot::Bot;
use henka_draw::Style;
use henka_game::{EventView, Game, Library, Refusal, Setup, View, Viewer};

use crate::failure::indented;
use crate::{picture, small_game};

/// The boards are drawn after every so many actions, and when play ends.
const DRAWN_EVERY: usize = 12;
/// After so many actions the seats pass if they can, and after three times as many the game is left.
const LENGTH: usize = 30;
/// The column at which an action's events are written.
const MARGIN: usize = 24;

/// The snapshot of a variant. It follows the actions of an old one for as long as they go as
/// they did, and plays on at random from there.
pub fn snapshot_text(
    library: &Arc<dyn Library>,
    variant: &str,
    old: Option<&str>,
) -> Result<String, Refusal> {
    let mut script = commands(old.unwrap_or_default());
    let mut game = match script.next().and_then(|(line, _)| line.strip_prefix("new ")) {
        Some(setup) => Game::new(library.clone(), henka_record::parse_setup(setup)?)?,
        None => {
            small_game(library, &Setup { variant: variant.into(), options: Vec::new(), seed: 1 })?
        }
    };
    let (mut script, mut view) = (Some(script), game.view(Viewer::Referee));
    let mut text = format!("{}\n{}", henka_record::new_line(game.setup()), drawn(&game));
    for count in 1.. {
        let given = script.as_mut().and_then(Iterator::next);
        let line = match given {
            Some((line, _)) => line.to_owned(),
            None if view.to_act.is_empty() || count > 3 * LENGTH => break,
            None => invent(&game, &view, count)?,
        };
        let before = (count % DRAWN_EVERY != 1 && view.hidden).then(|| drawn(&game));
        let refusal = game.act(&line).err();
        if given.is_some_and(|(_, was_refused)| was_refused != refusal.is_some()) {
            script = None;
        }
        let old = std::mem::replace(&mut view, game.view(Viewer::Referee));
        text += &before.filter(|_| !view.hidden).unwrap_or_default();
        let line = match refusal {
            Some(refusal) if refusal.reason == henka_game::Reason::ScriptError => {
                return Err(refusal);
            }
            Some(refusal) => format!("{line} -> refused {}", refusal.reason),
            None => line,
        };
        text += &annotated(&line, &news(&old, &view));
        if count % DRAWN_EVERY == 0 && view.result.is_none() {
            text += &drawn(&game);
        }
    }
    Ok(format!("{text}{}", drawn(&game)).trim_end().to_owned() + "\n")
}

/// The lines of a snapshot that are commands, each with whether it was refused.
fn commands(text: &str) -> impl Iterator<Item = (&str, bool)> {
    let lines = text.lines().filter(|line| line.starts_with(|it: char| !it.is_whitespace()));
    lines.map(|line| line.split(" # ").next().unwrap_or(line).trim()).map(|line| {
        line.split_once(" -> refused").map_or((line, false), |(command, _)| (command, true))
    })
}

fn invent(game: &Game, view: &View, count: usize) -> Result<String, Refusal> {
    let seat = view.to_act[0];
    let can_pass = game.choices(seat)?.list.iter().any(|choice| choice.text == "pass");
    let action = match count > LENGTH && can_pass {
        true => "pass".to_owned(),
        false => Bot::Random.choose(game.information_state(seat), count as u64)?,
    };
    Ok(format!("{} {action}", view.roster.name(seat)))
}

/// The events of a later view that an earlier one did not have.
pub(crate) fn news(before: &View, after: &View) -> Vec<EventView> {
    let kept = before.events.iter().zip(&after.events).take_while(|(old, new)| old == new).count();
    after.events[kept..].to_vec()
}

fn annotated(line: &str, events: &[EventView]) -> String {
    let mut lines = events.iter().map(|event| event.text.replace(char::is_control, " "));
    let first = lines.next().map_or(line.to_owned(), |text| format!("{line:MARGIN$} # {text}"));
    lines.fold(first, |all, text| format!("{all}\n{:MARGIN$} # {text}", "")) + "\n"
}

/// The referee's screen, and while anything is hidden, the boards of all the others.
fn drawn(game: &Game) -> String {
    let (view, roster) = (game.view(Viewer::Referee), game.roster());
    let mut text = henka_draw::screen(&view, Style::Plain);
    if view.hidden {
        let seats = roster.seats().map(|seat| (roster.name(seat), Viewer::Seat(seat)));
        let boards = seats.chain([("spectator", Viewer::Spectator)]).map(|(name, viewer)| {
            (format!("as {name}"), henka_draw::boards(&game.view(viewer), Style::Plain))
        });
        text += &format!("\n\n{}", picture::captioned(boards));
    }
    format!("\n{}\n", indented(&text))
}
