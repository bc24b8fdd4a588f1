//! Noticing that a rule remembers something that a seat does not know.
//!
//! A script says nothing of which notes are secret. One is taken to be so if it was made from a
//! choice of which the seat was not told, or from a lot that could have fallen otherwise unseen.

use super::observation::{Observation, heard_by, shown_to};
use crate::lot::Lot;
use crate::pipeline::{Pipeline, actions};
use crate::visibility::Told;
use crate::{Action, Entry, EventKind, EventView, Game, Seat, VerbId, Viewer};

/// How many other lots are tried in place of one.
const OTHER_LOTS: u64 = 8;

/// Whether something other than a sealed choice was kept from a seat.
pub(super) fn keeps_secret(told: &[Told], seat: Seat) -> bool {
    let is_whole = |told: &Told| {
        told.reaches(Viewer::Seat(seat), None)
            .is_some_and(|with_points| with_points || told.event.points.is_empty())
    };
    told.iter().any(|told| told.event.kind != EventKind::Sealed && !is_whole(told))
}

/// Whether a game is worth going through for such notes.
pub(super) fn may_have_secret_notes(game: &Game) -> bool {
    let state = &game.pipeline.state;
    !state.notes().is_empty()
        && (state.course.lot.was_drawn()
            || game.log.iter().any(|told| told.event.kind == EventKind::Sealed)
            || game
                .journal()
                .iter()
                .any(|entry| entry.action.as_ref().is_some_and(|it| is_special(&it.1))))
}

/// Whether a game that has just begun could look the same with other notes.
pub(super) fn begins_in_secret(game: &Game, seat: Seat) -> bool {
    let viewer = Viewer::Seat(seat);
    let is_twin = |other: Game| {
        other.heard(viewer) == game.heard(viewer) && is_twin(&other.pipeline, &game.pipeline, seat)
    };
    game.pipeline.state.course.lot.was_drawn()
        && (0..OTHER_LOTS).filter_map(|seed| game.reseeded(seed as i64).ok()).any(is_twin)
}

/// Whether an action, of which a seat heard this, left a secret note.
pub(super) fn leaves_secret(
    [before, after]: [&Pipeline; 2],
    entry: &Entry,
    seat: Seat,
    heard: &[EventView],
) -> bool {
    let Some((actor, action)) = entry.action.as_deref() else { return false };
    if before.state.notes() == after.state.notes() || before.state.roster.spec(*actor).official {
        return false;
    }
    let is_own_choice =
        is_special(action) || heard.iter().any(|event| event.kind == EventKind::Sealed);
    let mut choices =
        before.state.sealed_choices().chain(entry.action.as_deref().filter(|_| is_own_choice));
    let is_untold = |(chooser, choice): &(Seat, Action)| {
        *chooser != seat && !is_mentioned(before, *chooser, choice, heard)
    };
    let is_twin = |seed| {
        let mut other = before.clone();
        other.state_mut().course.lot = Lot::new(seed);
        actions::act(&mut other, *actor, action).is_ok() && {
            let told = other.take_told();
            heard_by(&other, seat, &told) == heard && is_twin(&other, after, seat)
        }
    };
    choices.any(is_untold)
        || before.state.course.lot != after.state.course.lot && (0..OTHER_LOTS).any(is_twin)
}

/// Whether only a script could tell of its arguments.
fn is_special(action: &Action) -> bool {
    !matches!(action.verb, VerbId::PLAY | VerbId::DEAD) && !action.args.is_empty()
}

/// Whether some events name all of an action's arguments, or its verb if it has none. A script may
/// write them straight into its sentence, so that is where they are looked for.
fn is_mentioned(game: &Pipeline, seat: Seat, action: &Action, heard: &[EventView]) -> bool {
    let open = heard.iter().filter(|event| event.kind != EventKind::Sealed);
    let told = open.map(|event| event.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    if action.args.is_empty() {
        return told.contains(&game.stack.verb(action.verb).name.to_lowercase());
    }
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    let (told, graph) = (words(&told), game.state.graph(game.board_of(seat)));
    action.args.iter().flat_map(|arg| words(&arg.text(graph))).all(|word| told.contains(&word))
}

/// Whether two games have other notes, though they have one board and the same public panels.
fn is_twin(other: &Pipeline, game: &Pipeline, seat: Seat) -> bool {
    other.state.notes() != game.state.notes()
        && Observation::of(other, seat).shows_the_board_of(&Observation::of(game, seat))
        && shown_to(other, Viewer::Spectator) == shown_to(game, Viewer::Spectator)
}
