//! What a model was trained for.

use std::collections::BTreeMap;

use henka_game::{InformationState, Source};
use serde::{Deserialize, Serialize};

/// A search counts the game itself, so a model serves at any komi.
const FREE_OPTION: &str = "komi";

/// The scripts and options of a game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    /// The name and text of each script and input file, but for the base rule.
    sources: Vec<(String, String)>,
    base: String,
    options: BTreeMap<String, String>,
}

impl Subject {
    /// That of a seat's game.
    pub fn of(seat: InformationState) -> Self {
        let (base, sources, options) = seat.rules();
        let own = sources.iter().filter(|it| it.format != Source::RULE || it.name != base);
        Self {
            sources: own.map(|source| (source.name.clone(), source.text.to_string())).collect(),
            base: base.to_owned(),
            options: options.iter().map(|(spec, it)| (spec.name.clone(), it.to_string())).collect(),
        }
    }

    pub(super) fn variant(&self) -> String {
        let names: Vec<&str> = self.sources.iter().map(|(name, _)| &**name).collect();
        if names.is_empty() { self.base.clone() } else { names.join("+") }
    }

    /// How another differs, in words, if in a way that matters. A script may have been moved.
    pub(super) fn difference(&self, other: &Self) -> Option<String> {
        if !self.sources.iter().map(|it| &it.1).eq(other.sources.iter().map(|it| &it.1)) {
            return Some(match other.variant() == self.variant() {
                true => "its script has changed since".to_owned(),
                false => format!("this game is `{}`", other.variant()),
            });
        }
        let mut options = self.options.iter().filter(|(key, _)| *key != FREE_OPTION);
        options.find_map(|(key, value)| {
            let now = other.options.get(key).filter(|now| *now != value)?;
            Some(format!("for {key}={value} where this game has {key}={now}"))
        })
    }
}
