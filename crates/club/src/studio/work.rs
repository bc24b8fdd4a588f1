//! The text that is being worked on, and what the gate and its tests say of it.

use std::sync::Arc;

use henka_bundle::Item;
use henka_game::{Library, Refusal, Setup, Source, overlaid};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::Result;
use crate::shelf::{self, Shelf};

/// A script, a deck or a programme, as it stands in the studio.
#[derive(Clone, Serialize, Deserialize)]
pub struct Work {
    #[serde(default = "rule")]
    pub format: String,
    pub name: String,
    pub text: String,
    /// Its scenarios.
    #[serde(default)]
    pub tests: String,
}

fn rule() -> String {
    Source::RULE.to_owned()
}

impl From<Item> for Work {
    fn from(Item { source: Source { format, name, text }, tests }: Item) -> Self {
        Self { format, name, text: text.to_string(), tests }
    }
}

impl Work {
    pub fn item(&self) -> Result<Item> {
        let source = shelf::source(&self.format, &self.name, &self.text)?;
        Ok(Item { source, tests: self.tests.clone() })
    }

    /// The club's library, in which this comes before any other of its name.
    pub fn library(&self, shelf: &Shelf) -> Result<Arc<dyn Library>> {
        Ok(overlaid(&shelf.library(None), self.item()?.sources().into()))
    }

    /// Its problems, how each of its tests comes out, and whether the club has just this text.
    pub fn verdict(&self, shelf: &Shelf) -> Result {
        let (Item { source, tests }, library) = (self.item()?, self.library(shelf)?);
        let problems = henka_check::problems(&library, &source);
        let tests = henka_check::run_kept_scenarios(&tests, &library).into_iter().map(|outcome| {
            outcome.map_or_else(
                |failure| json!({ "name": failure.scenario, "failure": failure.message }),
                |name| json!({ "name": name, "failure": null }),
            )
        });
        let offered = shelf.find(&source.format, &source.name).ok();
        let Setup { variant, options, .. } =
            henka_check::setup_of(&source.format, &source.name, &[])?;
        let options = options.iter().map(|(key, value)| format!(" {key}={value}"));
        Ok(json!({
            "game": String::from_iter([variant].into_iter().chain(options)),
            "problems": problems.iter().map(|it| problem(it, &source.name)).collect::<Value>(),
            "tests": tests.collect::<Value>(),
            "offered": offered.map(|it| if it.text == source.text { "this" } else { "another" }),
        }))
    }
}

/// A refusal, with its place if that is in the file of this name.
pub(super) fn problem(Refusal { message, origin, .. }: &Refusal, name: &str) -> Value {
    let origin = origin.as_ref().filter(|it| it.file.trim_end_matches(".rhai") == name);
    let (line, column) = (origin.map(|it| it.line), origin.and_then(|it| it.column));
    json!({ "line": line, "column": column, "message": message })
}
