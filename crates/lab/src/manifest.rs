//! The manifest: all that it takes to run an experiment again, on any machine.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use henka_game::Source;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use sha2::{Digest, Sha256};

use crate::error::{Result, refuse};
use crate::{LabError, Plan};

/// The largest manifest or experiment file, in bytes.
const MAX_BYTES: usize = 32 << 20;
pub const VERSION: &str = env!("CARGO_PKG_VERSION");

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub version: String,
    pub plan: Plan,
    pub scripts: Vec<Script>,
    /// The [edition](henka_bot::EDITION) of the bots that play it. The first had no number.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bot_edition: Option<u32>,
    /// The hash of each learned bot's file.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub models: BTreeMap<String, String>,
}

/// A script or an input file with which games begin.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Script {
    pub format: String,
    pub name: String,
    pub sha256: String,
    pub text: String,
}

impl Manifest {
    pub fn new(plan: Plan, sources: Vec<Source>, models: BTreeMap<String, String>) -> Self {
        let scripts = sources.into_iter().map(|Source { format, name, text }| Script {
            format,
            name,
            sha256: sha256(&*text),
            text: text.to_string(),
        });
        let (version, bot_edition) = (VERSION.to_owned(), Some(henka_bot::EDITION));
        Self { version, plan, scripts: scripts.collect(), bot_edition, models }
    }

    /// Whether its games are those that this release's bots would play.
    pub fn is_current(&self) -> bool {
        self.bot_edition == Some(henka_bot::EDITION)
    }

    /// Whether the two differ in nothing but which release played them.
    pub fn asks_the_same_as(&self, other: &Self) -> bool {
        (&self.plan, &self.scripts, &self.models) == (&other.plan, &other.scripts, &other.models)
    }

    pub fn read(path: &Path) -> Result<Self> {
        Self::parse(&read_text(path)?).map_err(|error| error.within(path.display()))
    }

    fn parse(text: &str) -> Result<Self> {
        let manifest: Self = serde_json::from_str(text)
            .map_err(|error| LabError::new(error).within("it is not an experiment's manifest"))?;
        match manifest.scripts.iter().find(|script| sha256(&script.text) != script.sha256) {
            Some(script) => refuse!("the text of `{}` does not match its hash", script.name),
            None => Ok(manifest),
        }
    }

    pub fn text(&self) -> String {
        format!("{:#}\n", serde_json::json!(self))
    }

    /// What tells this experiment from every other.
    pub fn id(&self) -> String {
        sha256(self.text())[..16].to_owned()
    }

    pub fn sources(&self) -> Vec<Source> {
        let source = |Script { format, name, text, .. }| Source { format, name, text: text.into() };
        self.scripts.iter().cloned().map(source).collect()
    }

    /// The ways in which another differs from it, in words.
    pub fn differences(&self, other: &Self) -> String {
        let (mine, theirs) = (serde_json::json!(self.plan), serde_json::json!(other.plan));
        let keys =
            |plan: &Value| plan.as_object().into_iter().flatten().map(|it| it.0.clone()).collect();
        let keys: BTreeSet<String> =
            [keys(&mine), keys(&theirs)].into_iter().flat_map(|it: Vec<_>| it).collect();
        let changed = keys.iter().filter(|key| mine[key] != theirs[key]);
        let changed = changed.map(|key| format!("`{key}` is {}, not {}", theirs[key], mine[key]));
        let others = [
            (self.bot_edition != other.bot_edition, "the bots of this release play otherwise"),
            (self.version != other.version, "it is from another version of Henka"),
            (self.models != other.models, "a learned bot's file differs"),
        ];
        let changed = others.into_iter().filter(|it| it.0).map(|it| it.1.to_owned()).chain(changed);
        let is_edited = |script: &&Script| {
            self.scripts.iter().any(|it| it.name == script.name) && !self.scripts.contains(script)
        };
        let edited = other.scripts.iter().filter(is_edited);
        let edited = edited.map(|script| format!("the text of `{}` differs", script.name));
        changed.chain(edited).collect::<Vec<_>>().join("; ")
    }
}

pub fn read_text(path: &Path) -> Result<String> {
    let bytes = henka_text::read_file(path, MAX_BYTES).map_err(LabError::new)?;
    Ok(henka_text::decode(&bytes).replace("\r\n", "\n").replace('\r', "\n"))
}

pub fn sha256(contents: impl AsRef<[u8]>) -> String {
    Sha256::digest(contents).iter().map(|byte| format!("{byte:02x}")).collect()
}
