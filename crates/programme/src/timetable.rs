//! A programme with no game to watch, as a room of many tables needs it. Only its clock and its lot
//! can steer it then, so all that it will say is known before it starts.

use std::sync::Arc;

use henka_game::{Refusal, Source, View};
use henka_text::first_word;

use crate::caller::Caller;
use crate::script::{Cue, Script};

/// A timetable stops after six hours, or when it holds so many items.
const LAST_SECOND: u64 = 6 * 60 * 60;
const MOST_ITEMS: usize = 500;

/// One thing that a programme says.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// The time on its clock.
    pub second: u64,
    /// `decree`, `repeal` or `announce`.
    pub verb: &'static str,
    /// What follows the verb.
    pub text: String,
}

/// Whether a programme does anything by the clock. One that does not compile is refused.
pub fn goes_by_the_clock(source: &Source) -> Result<bool, Refusal> {
    Ok(Script::compile(source)?.hears_clock())
}

/// All that a programme says at its start and by the clock, if the game stays as in this view.
pub fn timetable(source: &Source, view: View, seed: i64) -> Result<Vec<Item>, Refusal> {
    let (script, view) = (Script::compile(source)?, Arc::new(view));
    let (mut items, mut standing) = (Vec::new(), Vec::<String>::new());
    let cues = [Cue::Start].into_iter().chain((1..=LAST_SECOND).map(Cue::Second));
    for (second, cue) in (0..).zip(cues).filter(|(_, cue)| script.answers(cue)) {
        let caller = Caller::new(view.clone(), seed, &cue, second).knowing(standing.clone());
        for word in script.run(&cue, caller)? {
            let rule = first_word(&word.text).0.to_lowercase();
            if word.verb != "announce" {
                standing.retain(|known| *known != rule);
            }
            if word.verb == "decree" && !word.text.contains(" for=") {
                standing.push(rule);
            }
            items.push(Item { second, verb: word.verb, text: word.text });
        }
        if items.len() >= MOST_ITEMS {
            break;
        }
    }
    Ok(items)
}
