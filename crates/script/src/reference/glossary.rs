//! The reference as data, from which an editor completes and explains a word.

use super::{hooks, section_of};
use crate::diagnosis::first_token;
use crate::registry::{ENTRIES, Entry, Form};

/// A hook, a function, a method or a property.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Term {
    /// The type that it belongs to, as a definition file names it: `?` for none, and `fn` for a hook.
    pub owner: &'static str,
    /// Its name.
    pub name: String,
    /// How it is written.
    pub usage: String,
    /// The type of what it gives.
    pub gives: &'static str,
    /// What it means.
    pub about: String,
}

/// Everything in the [reference](super::reference) that is written with a name.
pub fn glossary() -> Vec<Term> {
    let hooks = hooks::all().map(|(usage, about)| Term {
        owner: "fn",
        name: first_token(&usage).to_owned(),
        usage,
        gives: "()",
        about: about.to_owned(),
    });
    let term = |entry: &Entry| {
        Some(Term {
            owner: section_of(entry)?.name(),
            name: entry.name.clone(),
            usage: entry.usage(),
            gives: entry.result.name(),
            about: entry.about.clone(),
        })
    };
    let named = ENTRIES.iter().filter(|entry| !entry.is_operator() && entry.form != Form::Setter);
    let mut terms: Vec<Term> = hooks.chain(named.filter_map(term)).collect();
    terms.dedup();
    terms
}
