//! An environment as text, from which it comes back the same in any process.

use std::sync::Arc;

use henka_game::{Library, Refusal};
use henka_record::Replay;
use serde::{Deserialize, Serialize};

use crate::Environment;
use crate::environment::{Drafts, Step};

#[derive(Serialize, Deserialize)]
struct Saved {
    past: Past,
    drafts: Drafts,
    steps: Vec<Step>,
    lot: Option<i64>,
}

#[derive(Serialize, Deserialize)]
enum Past {
    Record(String),
    /// Another game, the seat and the seed by which it was resampled, and the lines since.
    Resampled(Box<Saved>, usize, i64, Vec<String>),
}

impl Environment {
    /// The text. It holds every secret.
    pub fn save(&mut self) -> Result<String, Refusal> {
        serde_json::to_string(&self.saved()?).map_err(Refusal::bad_input)
    }

    /// The environment of such a text. It opens no file that the text names.
    pub fn load(text: &str, library: Arc<dyn Library>) -> Result<Self, Refusal> {
        Self::restored(serde_json::from_str(text).map_err(|_| damaged())?, library)
    }

    fn saved(&mut self) -> Result<Saved, Refusal> {
        let past = match self.origin.clone() {
            None => Past::Record(self.record()?),
            Some(origin) => {
                let lines = self.game()?.journal().iter().map(|entry| entry.line.clone()).collect();
                Past::Resampled(
                    origin.environment.clone().saved()?.into(),
                    origin.seat.index(),
                    origin.seed,
                    lines,
                )
            }
        };
        Ok(Saved { past, drafts: self.drafts.clone(), steps: self.steps.clone(), lot: self.lot })
    }

    fn restored(saved: Saved, library: Arc<dyn Library>) -> Result<Self, Refusal> {
        let mut new = match saved.past {
            Past::Record(text) => {
                Self::new(Replay::of_record(&text, library).map_err(Refusal::bad_input)?.game)?
            }
            Past::Resampled(origin, seat, seed, lines) => {
                let mut origin = Self::restored(*origin, library)?;
                let mut new = origin
                    .resample(origin.roster().seats().nth(seat).ok_or_else(damaged)?, seed)?;
                // A refused try is refused again, and told again.
                lines.iter().for_each(|line| drop(new.track.change(|game| game.act(line))));
                new
            }
        };
        (new.drafts, new.steps, new.lot) = (saved.drafts, saved.steps, saved.lot);
        Ok(new)
    }
}

fn damaged() -> Refusal {
    Refusal::bad_input("the saved game is damaged")
}
