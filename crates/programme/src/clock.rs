//! The programme's clock. It announces the time before it acts on it, so that the players know why.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use henka_game::{Game, Seat, Viewer};

use crate::caller::{Caller, Word};
use crate::script::{Cue, Script};

/// The clock stops after a day, which bounds the work of one tick.
const LAST_SECOND: u64 = 24 * 60 * 60;
const PREFIX: &str = "The clock says ";

pub(crate) fn seconds(time: Duration) -> u64 {
    time.as_secs().min(LAST_SECOND)
}

pub(crate) fn announcement(second: u64) -> Word {
    Word::announcement(&format!("{PREFIX}{}:{:02}", second / 60, second % 60))
}

/// Where in a resumed game's journal the script has acted on its clock, and at which second.
///
/// A person in the same seat can announce any time, so an announcement proves nothing. The script
/// is run again for that second, on the game as it stood, and must say what the journal has next.
pub(crate) fn past_ticks(game: &Game, script: &Script, seat: Seat) -> BTreeMap<usize, u64> {
    let (journal, name) = (game.journal(), game.roster().name(seat));
    let mut past = game.clone();
    past.rewind(0);
    let mut ticks = BTreeMap::new();
    for (index, (entry, next)) in journal.iter().zip(journal.iter().skip(1)).enumerate() {
        if let Some(second) = claimed_second(&entry.line, name) {
            let (cue, view) = (Cue::Second(second), Arc::new(past.view(Viewer::Seat(seat))));
            let words = script.run(&cue, Caller::new(view, game.setup().seed, &cue, second));
            let words = words.unwrap_or_else(|fault| vec![Word::failure(&fault)]);
            if words.first().is_some_and(|word| word.is_entered_as(name, &next.line)) {
                ticks.insert(index, second);
            }
        }
        // A refused try is refused again.
        let _ = past.replay(&entry.line, &entry.sources);
    }
    ticks
}

/// The second whose [`announcement`] a line would be.
fn claimed_second(line: &str, seat: &str) -> Option<u64> {
    let (minutes, seconds) = line.split_once(PREFIX)?.1.split_once(':')?;
    let [minutes, seconds] = [minutes, seconds].map(|it| it.parse::<u16>().ok().map(u64::from));
    let second = minutes? * 60 + seconds?;
    (second <= LAST_SECOND && announcement(second).line(seat) == line).then_some(second)
}
