//! The check, and what it does and does not show.

use std::sync::Arc;

use henka_check::{Account, Effort, check_while};
use henka_game::{Library, Setup};

use crate::{Finding, Tone};

const QUESTION: &str = "Does it work?";
const GAMES: u64 = 6;

pub fn find(library: &Arc<dyn Library>, setup: &Setup, has_time: &dyn Fn() -> bool) -> Finding {
    let effort = Effort::USUAL.with_games(GAMES);
    let report = check_while(library, setup, effort, &|report| report.games == 0 || has_time());
    let account = report.and_then(|report| Ok(Account::new(library, setup, &report)?));
    match account {
        Ok(Account { checked, secrets, unchecked, warnings, fallbacks, .. }) => {
            let (tone, answer) = match warnings.is_empty() {
                true => (Tone::Fine, "No fault was found. That does not show that it is right."),
                false => (Tone::Caution, "No fault was found, but look at the warnings."),
            };
            let mut details = vec![
                ("Warnings", warnings),
                ("Secrets", secrets),
                ("Checked", checked),
                ("Not checked", unchecked),
                ("Slow hooks", fallbacks),
            ];
            details.retain(|(_, sentences)| !sentences.is_empty());
            Finding { details, ..Finding::new(QUESTION, tone, answer) }
        }
        Err(fault) => {
            let shown = fault.scenario.map(|game| ("The shortest game that shows it", vec![game]));
            let answer = format!("No: {}", fault.message);
            Finding {
                details: shown.into_iter().collect(),
                ..Finding::new(QUESTION, Tone::Fault, answer)
            }
        }
    }
}
