//! Noticing that a rule remembers something that a seat does not know.
//!
//! A script says nothing of which notes are secret. One is taken to be so if it was made from a
//! choice of which the seat was not told, or from a lot that could have fallen otherwise unseen.

use henka_text::first_word;

use crate::lot::Lot;
use crate::verb::VerbId;
use crate::{Action, Entry, EventView, Game, Seat, Setup, Table, Viewer};

/// How many other lots are tried in place of one.
const OTHER_LOTS: u64 = 8;

/// Whether a game is worth going through for such notes.
pub(crate) fn may_have_secret_notes(game: &Game) -> bool {
    let table = &game.table;
    let is_special = |entry: &Entry| action_of(table, entry).is_some_and(|it| is_special(&it.1));
    table.has_notes()
        && (table.state.lot.was_drawn()
            || game.log.iter().any(|told| told.event.kind == "sealed")
            || game.journal().iter().any(is_special))
}

/// Whether a game that has just begun could look the same with other notes.
pub(crate) fn begins_in_secret(game: &Game, seat: Seat) -> bool {
    let restart = |seed| {
        let setup = Setup { seed: seed as i64, ..game.setup().clone() };
        Game::restart(game.table.loader.library.clone(), setup, game.sources()).ok()
    };
    let is_twin = |other: Game| {
        let viewer = Viewer::Seat(seat);
        other.heard(viewer) == game.heard(viewer) && is_twin(other.table, &game.table, seat)
    };
    game.table.state.lot.was_drawn() && (0..OTHER_LOTS).filter_map(restart).any(is_twin)
}

/// Whether an action, of which a seat heard this, left a secret note.
pub(crate) fn leaves_secret(
    [before, after]: [&Table; 2],
    entry: &Entry,
    seat: Seat,
    heard: &[EventView],
) -> bool {
    let Some((actor, action)) = action_of(before, entry) else { return false };
    if before.notes() == after.notes() || before.roster().spec(actor).official {
        return false;
    }
    let mut choices = before.sealed_choices();
    if is_special(&action) || heard.iter().any(|event| event.kind == "sealed") {
        choices.push((actor, action.clone()));
    }
    let is_untold = |(chooser, choice): &(Seat, Action)| {
        *chooser != seat && !is_mentioned(&before.stack.action_text(choice), heard)
    };
    let is_twin = |seed| {
        let mut other = before.clone();
        other.state.lot = Lot::new(seed);
        other.act(actor, &action).is_ok()
            && other.heard_by(seat, &other.told) == heard
            && is_twin(other, after, seat)
    };
    choices.iter().any(is_untold)
        || before.state.lot != after.state.lot && (0..OTHER_LOTS).any(is_twin)
}

fn action_of(table: &Table, entry: &Entry) -> Option<(Seat, Action)> {
    let (who, text) = first_word(&entry.line);
    Some((table.roster().find(who)?, table.stack.parse_action(text).ok()?))
}

/// Whether only a script could tell of its arguments.
fn is_special(action: &Action) -> bool {
    !matches!(action.verb, VerbId::PLAY | VerbId::DEAD) && !action.args.is_empty()
}

/// Whether some events name all of an action's arguments, or its verb if it has none.
fn is_mentioned(action: &str, heard: &[EventView]) -> bool {
    let open = heard.iter().filter(|event| event.kind != "sealed");
    let told = open.map(|event| event.text.to_lowercase()).collect::<Vec<_>>().join(" ");
    let words = |text: &str| -> Vec<String> {
        let words = text.split(|letter: char| !letter.is_alphanumeric());
        words.filter(|word| !word.is_empty()).map(str::to_lowercase).collect()
    };
    match first_word(action) {
        (verb, "") => told.contains(verb),
        (_, args) => {
            let told = words(&told);
            words(args).iter().all(|word| told.contains(word))
        }
    }
}

/// Whether two tables have other notes, though they have one board and the same public panels.
fn is_twin(mut other: Table, table: &Table, seat: Seat) -> bool {
    other.notes() != table.notes()
        && other.glimpse(seat).shows_the_board_of(&table.clone().glimpse(seat))
        && other.display_for(Viewer::Spectator) == table.display_for(Viewer::Spectator)
}
