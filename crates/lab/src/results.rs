//! What an experiment has found, in each of its forms.

use std::path::{Path, PathBuf};

use henka_picture::Format;
use serde_json::{Value, json};

use crate::analysis::{self, Analysis};
use crate::climb::Climb;
use crate::error::Result;
use crate::exact::Exact;
use crate::folder::{Folder, PLOTS, REPORT, RESULTS, TABLES};
use crate::ledger::Failure;
use crate::manifest::Manifest;
use crate::report::{Plot, Table, html, json, plots, tables};
use crate::tally::Tally;
use crate::{LabError, Plan, Shard, Study};

/// What is found out before the games that are counted.
pub(crate) struct Groundwork {
    /// For each arm.
    pub exact: Vec<Option<Exact>>,
    pub climb: Option<Climb>,
}

impl Groundwork {
    /// Each arm's fair komi, if all are proved. One arm's proof is no measure for another's games.
    pub fn fair_komis(&self) -> Option<Vec<f64>> {
        self.exact.iter().map(|exact| exact.as_ref()?.fair_komi).collect()
    }
}

/// The statistics of an experiment's games, and what follows from them.
pub struct Results {
    pub(crate) manifest: Manifest,
    pub(crate) shard: Shard,
    pub(crate) tallies: Vec<Tally>,
    pub(crate) failures: Vec<Failure>,
    pub(crate) analysis: Analysis,
    failed_records: Option<PathBuf>,
}

impl Results {
    pub(crate) fn new(
        manifest: Manifest,
        shard: Shard,
        groundwork: &Groundwork,
        tallies: Vec<Tally>,
        failures: Vec<Failure>,
        failed_records: Option<PathBuf>,
    ) -> Self {
        let analysis = analysis::of(&manifest.plan, shard, groundwork, &tallies, &failures);
        Self { manifest, shard, tallies, failures, analysis, failed_records }
    }

    pub(crate) fn plan(&self) -> &Plan {
        &self.manifest.plan
    }

    /// The folder with the records of the first games that failed, if any did.
    pub fn failed_records(&self) -> Option<&Path> {
        self.failed_records.as_deref()
    }

    /// The tables, the findings and the warnings, for a terminal.
    pub fn text(&self) -> String {
        let is_detailed = matches!(self.plan().study, Study::Run | Study::Compare);
        let details = is_detailed.then(|| tables::details(self.plan(), &self.tallies));
        let tables = details.iter().flatten().chain(&self.analysis.tables).map(Table::text);
        let warnings = self.analysis.warnings.iter().map(|it| format!("Warning: {it}"));
        let sentences = self.analysis.findings.iter().cloned().chain(warnings);
        let heading = format!("{}\n{}", tables::title(self.plan()), tables::subtitle(self));
        let parts = [heading].into_iter().chain(tables).chain(sentences.map(|it| wrapped(&it)));
        henka_draw::printable(&(parts.collect::<Vec<_>>().join("\n\n") + "\n"))
    }

    /// All the same and more, for programs.
    pub fn json(&self) -> Value {
        let mut all = json::totals(&self.tallies);
        match &self.tallies[..] {
            [only] if self.plan().study == Study::Run => {
                all.extend(json::setting(self.plan(), only))
            }
            tallies => {
                let each =
                    tallies.iter().map(|tally| Value::from(json::setting(self.plan(), tally)));
                all.insert("settings".to_owned(), each.collect());
            }
        }
        all.extend(
            self.analysis.fields.iter().map(|(key, value)| (key.to_string(), value.clone())),
        );
        all.extend(json::fields(json!({
            "findings": self.analysis.findings,
            "warnings": self.analysis.warnings,
            "failures": self.failures,
            "study": self.plan().study,
            "seed": self.plan().seed,
            "shard": self.shard,
            "experiment": self.manifest.id(),
        })));
        all.into()
    }

    pub(crate) fn write(&self, folder: &Folder) -> Result {
        folder.write(RESULTS, format!("{:#}\n", self.json()))?;
        folder.write(TABLES, self.text())?;
        let mut figures = Vec::new();
        let mut all =
            [self.analysis.plots.clone(), plots::usual(self.plan(), &self.tallies)].concat();
        Plot::share_colours(&mut all);
        for plot in all {
            let document = plot.draw().map_err(LabError::new)?;
            for (ending, format) in [("svg", Format::Svg), ("pdf", Format::Pdf)] {
                let bytes = document.to(format).map_err(LabError::new)?;
                folder.write(&format!("{PLOTS}/{}.{ending}", plot.name), bytes)?;
            }
            figures.push((document.to_svg().map_err(LabError::new)?, plot));
        }
        folder.write(REPORT, html::page(self, &figures)).map(drop)
    }
}

/// A sentence in lines of at most 100 letters, where its words allow. One that comes in lines, as a
/// script's error does, keeps them.
fn wrapped(text: &str) -> String {
    let (sentence, listing) = text.split_at(text.find('\n').unwrap_or(text.len()));
    let mut lines: Vec<String> = Vec::new();
    for word in sentence.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + word.chars().count() < 100 => {
                line.extend([" ", word])
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines.join("\n") + listing
}
