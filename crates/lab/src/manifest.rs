//! The manifest: all that it takes to run an experiment again, on any machine.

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
    pub fn new(plan: Plan, sources: Vec<Source>) -> Self {
        let scripts = sources.into_iter().map(|Source { format, name, text }| Script {
            format,
            name,
            sha256: sha256(&text),
            text: text.to_string(),
        });
        Self { version: VERSION.to_owned(), plan, scripts: scripts.collect() }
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
        sha256(&self.text())[..16].to_owned()
    }

    pub fn sources(&self) -> Vec<Source> {
        let source = |Script { format, name, text, .. }| Source { format, name, text: text.into() };
        self.scripts.iter().cloned().map(source).collect()
    }

    /// The ways in which another differs from it, in words.
    pub fn differences(&self, other: &Self) -> String {
        let fields = |it: &Self| {
            let plan = serde_json::json!(it.plan).as_object().cloned().unwrap_or_default();
            plan.into_iter().chain([("version".to_owned(), Value::from(&*it.version))])
        };
        let changed = fields(self).zip(fields(other)).filter(|(mine, theirs)| mine != theirs);
        let changed =
            changed.map(|((key, mine), (_, theirs))| format!("`{key}` is {theirs}, not {mine}"));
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

pub fn sha256(text: &str) -> String {
    Sha256::digest(text).iter().map(|byte| format!("{byte:02x}")).collect()
}
