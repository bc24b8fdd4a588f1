//! What a caller says: a decree with all its options, or free text.

use std::sync::Arc;

use henka_game::{Library, OptionSpec, Reason, Setup, Source, Value, Viewer, parse_settings};
use serde::{Deserialize, Serialize};

use crate::error::{Result, bad_input};
use crate::pinned::Pinned;
use crate::trial::{act_at_random, proving_ground};

/// The most letters in a call.
const LONGEST: usize = 300;
/// A rule that retires within so many actions of its decree is one that acts once.
const ACTIONS_WATCHED: u64 = 6;
/// The keys of a decree that are not its rule's options: how long it lasts, and its identity.
const MOVES: &str = "for";
pub(crate) const TAG: &str = "call";

/// What a caller says to the room: a decree, or free text.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Words {
    /// The name of the decreed rule.
    pub rule: Option<String>,
    /// What follows `decree` or `announce` at a table.
    pub text: String,
    /// The rule's title, or the free text.
    pub title: String,
    /// What the rule does, in a sentence.
    pub summary: String,
    /// Every option of the rule, whether or not the caller set it.
    pub(crate) settings: Vec<Setting>,
    /// Each table counts these for itself.
    pub moves: Option<u32>,
    /// Whether it comes to an end at a table without the caller's doing.
    pub passing: bool,
    /// What the decree read when it was made. Every table gets these, however late it starts.
    pub(crate) sources: Vec<Pinned>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(from = "StoredSetting")]
pub(crate) struct Setting {
    pub name: String,
    /// What the option means, in the script's words.
    about: String,
    value: String,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum StoredSetting {
    Whole {
        name: String,
        about: String,
        value: String,
    },
    /// Release 0.1 stored `KEY=VALUE`.
    Bare(String),
}

impl From<StoredSetting> for Setting {
    fn from(stored: StoredSetting) -> Self {
        match stored {
            StoredSetting::Whole { name, about, value } => Self { name, about, value },
            StoredSetting::Bare(text) => {
                let (name, value) = text.split_once('=').unwrap_or((&text, ""));
                Self { name: name.to_owned(), about: String::new(), value: value.to_owned() }
            }
        }
    }
}

fn one_line(text: &str) -> Result<String> {
    let text = henka_text::one_line(text);
    if text.chars().count() > LONGEST {
        let text = henka_text::clipped(&text);
        return Err(bad_input(format!("a call can have {LONGEST} letters; `{text}` has more")));
    }
    Ok(text)
}

/// The options that a rule adds to those of every game, with their values under some settings.
pub fn own_options(
    library: &Arc<dyn Library>,
    rule: &str,
    settings: &[(String, String)],
) -> Result<Vec<(OptionSpec, Value)>> {
    let options = |variant: &str, settings: &[_]| {
        Setup { variant: variant.to_owned(), options: settings.to_vec(), seed: 1 }
            .resolve(library.clone())
    };
    let (common, all) = (options(library.base(), &[])?, options(rule, settings)?);
    // A rule may give a common name, such as `size`, a meaning of its own.
    let is_own = |spec: &OptionSpec| {
        common.get(&spec.name).is_none_or(|(usual, _)| usual.about != spec.about)
    };
    Ok(all
        .iter()
        .filter(|(spec, _)| is_own(spec))
        .map(|(spec, it)| (spec.clone(), it.clone()))
        .collect())
}

/// A rule that makes no game by itself may still be decreed, so the given settings always count.
fn settings(library: &Arc<dyn Library>, rule: &str, given: &[(String, String)]) -> Vec<Setting> {
    let own = own_options(library, rule, given).unwrap_or_default().into_iter();
    let own =
        own.map(|(spec, it)| Setting { name: spec.name, about: spec.about, value: it.to_string() });
    let mut all: Vec<_> = own.collect();
    for (name, value) in given.iter().cloned() {
        if all.iter().all(|known| known.name != name) {
            all.push(Setting { name, about: String::new(), value });
        }
    }
    all
}

impl Words {
    /// Free text, perhaps for so many moves.
    pub fn announcement(text: &str, moves: Option<u32>, passing: bool) -> Result<Self> {
        let text = one_line(text)?;
        if text.is_empty() {
            return Err(bad_input("there is nothing to say; give a rule or some text"));
        }
        let passing = passing || moves.is_some();
        Ok(Self { title: text.clone(), text, moves, passing, ..Self::default() })
    }

    /// Checks `RULE [for=MOVES] [KEY=VALUE …]`. A rule that does not combine with plain go is let
    /// through: people at wooden boards may still play it, and each table gives its own answer.
    pub fn decree(library: &Arc<dyn Library>, text: &str) -> Result<Self> {
        let text = one_line(text)?;
        let mut game = proving_ground(library, None)?;
        let was_taken = match game.act(&format!("crier proclaim {text}")) {
            Err(refusal) if refusal.reason != Reason::Conflict => return Err(refusal.into()),
            outcome => outcome.is_ok(),
        };
        let words = henka_text::words(&text).map_err(bad_input)?;
        let (name, given) = words.split_first().ok_or(bad_input("name a rule"))?;
        let script = library.find(Source::RULE, &name.to_lowercase())?;
        let read =
            game.journal().iter().flat_map(|entry| &entry.sources).filter(|it| **it != script);
        let sources = [&script].into_iter().chain(read).map(Pinned::from).collect();
        let (lasting, given): (Vec<_>, Vec<_>) =
            parse_settings(given)?.into_iter().partition(|(key, _)| key == MOVES);
        let moves = lasting.last().and_then(|(_, moves)| moves.parse().ok());
        (0..ACTIONS_WATCHED).take_while(|seed| act_at_random(&mut game, *seed)).for_each(drop);
        let has_retired = !game.view(Viewer::Referee).rules.iter().any(|rule| rule.decreed);
        let about = henka_script::about(&script.name, &script.text);
        Ok(Self {
            text,
            title: about.title,
            summary: about.summary,
            settings: settings(library, &script.name, &given),
            moves,
            passing: moves.is_some() || was_taken && has_retired,
            sources,
            rule: Some(script.name),
        })
    }

    /// The scripts and files of a decree, as they were when it was made.
    pub fn sources(&self) -> Vec<Source> {
        self.sources.iter().map(Source::from).collect()
    }

    /// Whether it does its work once, and is then over.
    pub fn acts_once(&self) -> bool {
        self.passing && self.moves.is_none()
    }

    /// Whether two say the same, though perhaps for different times. Rules go by their names, since
    /// two may have one title.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        let is_same_text = self.rule.is_some() || self.text == other.text;
        self.rule == other.rule && self.settings == other.settings && is_same_text
    }
}
