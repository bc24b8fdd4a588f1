//! `henka list`.

use std::sync::Arc;

use anyhow::Result;
use clap::Args;
use henka_catalogue::{Catalogue, DECK, Listing, PROGRAMME};
use henka_game::Source;
use henka_text::capitalised;
use serde_json::{Value, json};

use super::folder::warn_of_unusable_files;
use super::output::say;

/// Lists the variants, decks and programmes, with the club's own
#[derive(Args)]
pub struct List {
    /// Prints the variants as JSON
    #[arg(long)]
    json: bool,
}

fn entry(Listing { about, family, .. }: &Listing) -> Value {
    json!({ "name": about.name, "title": about.title, "summary": about.summary, "family": family })
}

impl List {
    pub fn run(self, catalogue: &Arc<Catalogue>) -> Result<()> {
        let rules = catalogue.list();
        match self.json {
            true => say(rules.iter().map(entry).collect::<Value>())?,
            false => say(page(catalogue, &rules))?,
        }
        warn_of_unusable_files(catalogue);
        Ok(())
    }
}

fn page(catalogue: &Catalogue, rules: &[Listing]) -> String {
    let width = rules.iter().map(|it| it.about.name.chars().count()).max().unwrap_or(0);
    let section = |heading: &str, format: &str, listings: &[Listing]| {
        let rows = listings.iter().map(|Listing { about, path, .. }| {
            let sentence = about.summary.split_inclusive(". ").next().unwrap_or_default();
            let hides = path.is_some() && Catalogue::built_in(format).any(|it| it.0 == about.name);
            let note = if hides { "(in place of the built-in one) " } else { "" };
            format!("  {:width$}  {note}{sentence}", about.name).trim_end().to_owned() + "\n"
        });
        format!("{heading}\n{}\n", rows.collect::<String>())
    };
    let families = rules.chunk_by(|a, b| a.family == b.family).map(|family| {
        section(&capitalised(&family[0].family.replace('-', " ")), Source::RULE, family)
    });
    let others = [("Decks and dice", DECK), ("Programmes", PROGRAMME)]
        .map(|(heading, format)| section(heading, format, &catalogue.list_of(format)));
    let folder = catalogue.folder().map(|it| format!("The club's own go in {}", it.display()));
    families.chain(others).chain(folder).collect::<String>().trim_start_matches('\n').to_owned()
}
