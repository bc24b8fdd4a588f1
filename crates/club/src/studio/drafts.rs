//! Drafts. One is saved whatever is wrong with it, and none is ever deleted.

use henka_catalogue::{DECK, PROGRAMME};
use henka_game::Source;
use henka_storage::{DraftVersion, Store};
use henka_text::{clipped, unknown};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Work;
use crate::error::{Fault, Result};
use crate::{calendar, limits};

/// What can be worked on in the studio.
pub(super) const FORMATS: [&str; 3] = [Source::RULE, DECK, PROGRAMME];

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    #[serde(flatten)]
    pub work: Work,
    /// Whether it has been put out of the way.
    #[serde(default)]
    pub archived: bool,
}

/// The drafts in a store.
pub struct Drafts<'a>(pub &'a Store);

fn parsed(version: &DraftVersion) -> Result<Draft> {
    serde_json::from_str(&version.text).map_err(Fault::internal)
}

impl Drafts<'_> {
    pub fn save(&self, id: &str, draft: &Draft) -> Result<()> {
        let Work { format, text, tests, .. } = &draft.work;
        if !henka_bundle::is_name(id) {
            return Err(Fault::bad_input(format!("`{}` cannot be a draft's id", clipped(id))));
        } else if !FORMATS.contains(&format.as_str()) {
            return Err(Fault::bad_input(unknown("kind of draft", format, FORMATS)));
        } else if text.len().max(tests.len()) > limits::SCRIPT {
            let message = format!("a draft, and its tests, can each have {} bytes", limits::SCRIPT);
            return Err(Fault::too_large(message));
        }
        let text = serde_json::to_string(draft).map_err(Fault::internal)?;
        Ok(self.0.save_draft(id.to_owned(), calendar::now(), text)?)
    }

    /// A version of a draft, or without a number its latest.
    pub fn get(&self, id: &str, version: Option<u64>) -> Result<Draft> {
        let missing = || Fault::not_found("there is no such draft");
        parsed(&self.0.draft(id, version)?.ok_or_else(missing)?)
    }

    /// The tests of each draft that is, as it stands, just this source, newest first.
    pub fn tests_of(&self, Source { name, text, .. }: &Source) -> Result<Vec<String>> {
        let all = self.0.drafts()?;
        let works = all.iter().flat_map(parsed).map(|draft| draft.work);
        Ok(works.filter(|it| it.name == *name && it.text == **text).map(|it| it.tests).collect())
    }

    /// Every draft without its text, newest first.
    pub fn list(&self) -> Result {
        let entry = |version: &DraftVersion| {
            let Draft { work: Work { format, name, text, .. }, archived } = parsed(version)?;
            let about = henka_script::about(&name, &text);
            Ok(json!({
                "id": version.id, "saved": version.saved, "format": format, "name": name,
                "title": about.title, "summary": about.summary, "archived": archived,
            }))
        };
        self.0.drafts()?.iter().map(entry).collect()
    }

    pub fn history(&self, id: &str) -> Result {
        let entry = |(version, saved)| json!({ "version": version, "saved": saved });
        Ok(self.0.draft_history(id)?.into_iter().map(entry).collect::<Value>())
    }
}
