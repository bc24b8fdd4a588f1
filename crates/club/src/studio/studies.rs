//! The study that runs in the background. There is one at a time, so that tables keep their cores.

use std::sync::{Arc, Mutex};

use henka_game::{Library, Setup, Viewer};
use henka_study::{Finding, Picture, Tone};
use serde_json::{Value, json};

use crate::error::{Fault, Result};
use crate::table::still;
use crate::threads::locked;

#[derive(Default)]
struct Latest {
    number: u64,
    findings: Vec<Value>,
    is_done: bool,
}

#[derive(Clone, Default)]
pub struct Studies(Arc<Mutex<Latest>>);

fn worded(Finding { question, tone, answer, details, pictures, bars, .. }: Finding) -> Value {
    let tone = match tone {
        Tone::Fine => "fine",
        Tone::Caution => "caution",
        Tone::Fault => "fault",
    };
    let picture = |Picture { caption, game, barred }: &Picture| {
        let barred = Vec::from_iter(barred.iter().map(|point| point.index()));
        json!({ "caption": caption, "scene": still(game, Viewer::Spectator), "barred": barred })
    };
    json!({
        "question": question, "tone": tone, "answer": answer, "details": details, "bars": bars,
        "pictures": pictures.iter().map(picture).collect::<Value>(),
    })
}

impl Studies {
    /// Begins a study in place of any other, and returns its number.
    pub fn begin(&self, library: Arc<dyn Library>, setup: Setup) -> Result<u64> {
        let mut latest = locked(&self.0);
        *latest = Latest { number: latest.number + 1, ..Latest::default() };
        let (number, studies) = (latest.number, self.clone());
        let work = move || {
            let is_wanted = || studies.with(number, |_| ()).is_some();
            henka_study::study(&library, &setup, &is_wanted, &mut |finding| {
                let finding = worded(finding);
                studies.with(number, |latest| latest.findings.push(finding));
            });
            studies.with(number, |latest| latest.is_done = true);
        };
        std::thread::Builder::new()
            .name("study".to_owned())
            .spawn(work)
            .map_err(Fault::internal)?;
        Ok(number)
    }

    /// What a study has found so far.
    pub fn report(&self, number: u64) -> Result {
        self.with(number, |latest| json!({ "findings": latest.findings, "done": latest.is_done }))
            .ok_or_else(|| Fault::not_found("another study has taken the place of this one"))
    }

    fn with<T>(&self, number: u64, work: impl FnOnce(&mut Latest) -> T) -> Option<T> {
        let mut latest = locked(&self.0);
        (latest.number == number).then(|| work(&mut latest))
    }
}
