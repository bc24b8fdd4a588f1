//! A view holds only what its viewer was told.

use henka_board::Board;
use henka_game::{EventView, Game, View, Viewer};

use super::{Kind, Sound, flaw};
use crate::replies::difference;

/// Every seat, and the spectators.
pub(super) fn onlookers(game: &Game) -> impl Iterator<Item = Viewer> + use<> {
    game.roster().seats().map(Viewer::Seat).chain([Viewer::Spectator])
}

pub(super) fn name(game: &Game, viewer: Viewer) -> &str {
    match viewer {
        Viewer::Seat(seat) => game.roster().name(seat),
        Viewer::Spectator => "spectator",
        Viewer::Referee => "referee",
    }
}

/// Whether stones are hidden or choices sealed now.
pub(super) fn has_secrets(game: &Game) -> bool {
    let truth = game.view(Viewer::Referee);
    truth.hidden || truth.sealed
}

/// Two games look the same to everybody.
pub(super) fn are_alike(game: &Game, other: &Game, complaint: &str) -> Sound {
    for viewer in onlookers(game).chain([Viewer::Referee]) {
        let [a, b] = [game, other].map(|game| game.view(viewer));
        if serde_json::to_vec(&a).ok() != serde_json::to_vec(&b).ok() {
            let place =
                difference(&serde_json::json!(a), &serde_json::json!(b)).unwrap_or_default();
            return flaw(
                Kind::Replay,
                game,
                format!("{complaint}, as {} sees in {place}", name(game, viewer)),
            );
        }
    }
    Ok(())
}

pub(super) fn are_sound(game: &Game) -> Sound {
    let truth = game.view(Viewer::Referee);
    if let Some(fault) = truth.fault() {
        return flaw(Kind::Script, game, fault);
    }
    for viewer in onlookers(game) {
        if let Err(why) = is_told(&game.view(viewer), &truth) {
            return flaw(Kind::Leak, game, format!("the view of {} {why}", name(game, viewer)));
        }
    }
    Ok(())
}

fn is_told(view: &View, truth: &View) -> Result<(), String> {
    if view.seed.is_some() {
        return Err("holds the seed".to_owned());
    }
    let mut happened = truth.events.iter();
    for event in &view.events {
        let is_it = |real: &&EventView| {
            (&real.kind, &real.seat, &real.fields) == (&event.kind, &event.seat, &event.fields)
                && (event.points.is_none() || event.points == real.points)
        };
        let real =
            happened.find(is_it).ok_or(format!("has `{}`, which never happened", event.text))?;
        let withheld = real.points.iter().flatten().filter(|_| event.points.is_none());
        let named = points_named(event, &view.board);
        if let Some(name) = withheld.map(|at| view.board.name(*at)).find(|it| named.contains(it)) {
            return Err(format!(
                "names {name} in an event whose points are hidden: `{}`",
                event.text
            ));
        }
    }
    for (seen, real) in view.boards.iter().zip(&truth.boards) {
        if !truth.hidden && seen.stones != real.stones {
            return Err("has other stones than the referee's, though none are hidden".to_owned());
        }
        let mut marked = seen.last.iter().chain(seen.marks.keys().copied()).chain(seen.dead.iter());
        if let Some(point) = marked.find(|point| !seen.stones.contains_key(point)) {
            return Err(format!("marks {}, where it shows no stone", view.board.name(point)));
        }
    }
    Ok(())
}

/// The names of points that stand in an event's sentence or fields. A name that is a bare number
/// is more likely a count.
pub(super) fn points_named<'a>(event: &EventView, board: &'a Board) -> Vec<&'a str> {
    let text = event.fields.iter().fold(event.text.clone(), |text, it| format!("{text} {}", it.1));
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    let words =
        words.filter(|word| word.contains(char::is_numeric) && word.contains(char::is_alphabetic));
    words.filter_map(|word| board.point(word).ok()).map(|point| board.name(point)).collect()
}
