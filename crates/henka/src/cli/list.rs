//! `henka list`.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::{Catalogue, Listing};
use henka_text::capitalised;
use serde_json::{Value, json};

use super::output::say;

/// Lists the variants
#[derive(Args)]
pub struct List {
    /// Prints JSON
    #[arg(long)]
    json: bool,
}

impl List {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let all = catalogue.list();
        if self.json {
            let entry = |Listing { about, family }: &Listing| json!({ "name": about.name, "title": about.title, "summary": about.summary, "family": family });
            return say(all.iter().map(entry).collect::<Value>());
        }
        let width = all.iter().map(|listing| listing.about.name.len()).max().unwrap_or(0);
        for family in all.chunk_by(|a, b| a.family == b.family) {
            if !family[0].family.is_empty() {
                say(format!("\n{}", capitalised(&family[0].family.replace('-', " "))))?;
            }
            for Listing { about, .. } in family {
                let sentence = about.summary.split_inclusive(". ").next().unwrap_or_default();
                say(format!("  {:width$}  {}", about.name, sentence.trim_end()))?;
            }
        }
        Ok(())
    }
}
