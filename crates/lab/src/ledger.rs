//! Taking in an experiment's games, in order: its tallies, its rows and its records.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::Plan;
use crate::error::{Result, refuse};
use crate::folder::{FAILED, Folder, RECORDS};
use crate::played::{End, Played};
use crate::report::Rows;
use crate::schedule::Job;
use crate::setting::Setting;
use crate::tally::{FAILURES_KEPT, Tally};

/// A game in which a script or an engine broke down.
#[derive(Debug, Clone, Serialize)]
pub struct Failure {
    pub game: i64,
    pub message: String,
}

pub struct Ledger<'a> {
    pub tallies: Vec<Tally>,
    /// The first few.
    pub failures: Vec<Failure>,
    folder: Option<&'a Folder>,
    rows: Option<Rows>,
    /// The hash of each script that has come in during a game, and so is not in the manifest.
    late_scripts: BTreeMap<String, String>,
    plan: &'a Plan,
}

impl<'a> Ledger<'a> {
    pub fn new(
        plan: &'a Plan,
        settings: &[Setting],
        folder: Option<&'a Folder>,
        rows: Option<Rows>,
    ) -> Self {
        let tallies = settings.iter().cloned().map(Tally::new).collect();
        Self { tallies, failures: Vec::new(), folder, rows, late_scripts: BTreeMap::new(), plan }
    }

    pub fn enter(&mut self, job: Job, played: Played) -> Result {
        for (name, hash) in &played.scripts {
            if self.late_scripts.entry(name.clone()).or_insert_with(|| hash.clone()) != hash {
                refuse!(
                    "the script `{name}` changed between games, so they are not one experiment"
                );
            }
        }
        let tally = &mut self.tallies[job.setting];
        tally.counts.add(&played);
        if let Some(rows) = &mut self.rows {
            rows.add(self.plan, &tally.setting, &played)?;
        }
        if self.plan.records {
            self.keep(RECORDS, &played)?;
        }
        if let (End::Failed(message), true) = (&played.end, self.failures.len() < FAILURES_KEPT) {
            self.keep(FAILED, &played)?;
            self.failures.push(Failure { game: played.number, message: message.clone() });
        }
        Ok(())
    }

    fn keep(&self, subfolder: &str, played: &Played) -> Result {
        let (Some(folder), Some(record)) = (self.folder, &played.record) else { return Ok(()) };
        folder.write(&format!("{subfolder}/{:06}.henka", played.number), record).map(drop)
    }

    pub fn close(self) -> Result<(Vec<Tally>, Vec<Failure>)> {
        self.rows.map_or(Ok(()), Rows::close)?;
        Ok((self.tallies, self.failures))
    }
}
