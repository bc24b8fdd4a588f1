//! Mistakes that show in a script's syntax tree, whether or not a game ever reaches them.
//!
//! The linter speaks only where it is sure. A value whose type it cannot tell passes.

mod inspector;
mod intent;
mod state;
mod wanted;
mod words;

use henka_game::{Game, Refusal, Source};
use henka_text::{clipped, nearest};

use crate::diagnosis::{Finding, Listing};
use crate::hooks::{VERB_PREFIXES, is_for_verb, meant_by, parameters_of};
use crate::tree::Body;
use crate::{program, soundness};
use inspector::Inspector;
use words::Vocabulary;

/// The most mistakes that are reported of one script.
const MOST_REPORTED: usize = 20;

/// The mistakes in a script, in the order of its text, each with its file, line and caret.
///
/// `game` is a game that has the script among its rules. It tells which options, verbs and seats
/// there are; without one those names are not checked.
pub fn lint(source: &Source, game: Option<&Game>) -> Vec<Refusal> {
    let listing = Listing::new(source);
    let ast = match program::parse(&source.text, &listing) {
        Ok(ast) => ast,
        Err(finding) => return vec![listing.report(&finding)],
    };
    let bodies = Body::all(&ast);
    let vocabulary = Vocabulary::new(ast.statements(), &bodies, game);
    let mut findings = soundness::check(&ast, &bodies, &listing);
    findings.extend(Inspector::new(&bodies, &vocabulary, &listing).inspect());
    findings.extend(state::check(&bodies, &listing));
    findings.extend(intent::check(&bodies, game, &listing));
    findings.extend(bodies.iter().filter_map(|it| unused(it, &bodies, &vocabulary, &listing)));
    findings.sort_by_key(|finding| finding.offset);
    findings.dedup_by_key(|finding| finding.offset);
    findings.iter().take(MOST_REPORTED).map(|finding| listing.report(finding)).collect()
}

/// Refuses a text that is not Rhai, with the likely meaning of its first slip.
pub fn check_syntax(source: &Source) -> Result<(), Refusal> {
    let listing = Listing::new(source);
    program::parse(&source.text, &listing).map(drop).map_err(|finding| listing.report(&finding))
}

/// An error that the game found, shown where the script has in quotes a word that it names.
pub fn locate(source: &Source, error: &Refusal) -> Option<Refusal> {
    let listing = Listing::new(source);
    let offset = error.message.split('`').skip(1).step_by(2).find_map(|word| {
        let quoted = format!("\"{word}\"");
        let mut places = listing.text.match_indices(&quoted).map(|(offset, _)| offset);
        places.find(|offset| listing.code[*offset..].starts_with('"'))
    })?;
    let message = error.message.rsplit("in `define`: ").next()?.to_owned();
    Some(listing.report(&Finding { offset: offset + 1, message }))
}

/// A function that neither the host nor the script calls.
fn unused(body: &Body, all: &[Body], known: &Vocabulary, listing: &Listing) -> Option<Finding> {
    let name = body.name.as_str();
    let is_called = all.iter().any(|other| other.name != name && other.used.contains(name));
    if is_called || body.is_closure() || parameters_of(name).is_some() {
        return None;
    }
    let prefix = VERB_PREFIXES.into_iter().find(|prefix| name.starts_with(prefix));
    let message = match prefix {
        None => format!(
            "`{}` is not a hook, and nothing calls it; `henka manual hooks` lists them",
            clipped(name)
        ),
        Some(prefix) => {
            let verbs = known.verbs.as_ref()?;
            if verbs.iter().any(|verb| is_for_verb(name, prefix, verb)) {
                return None;
            }
            let verb = clipped(&name[prefix.len()..]);
            let advice = match (nearest(&verb, verbs), meant_by(name)) {
                (Some(near), _) => format!("did you mean `{prefix}{}`?", near.replace('-', "_")),
                (_, Some(hook)) => format!("did you mean the hook `{hook}`?"),
                _ => "declare it with `rule.verb` in `define`".to_owned(),
            };
            format!("there is no verb `{verb}`, so nothing calls this; {advice}")
        }
    };
    Some(listing.finding(message, listing.find_function(name)))
}
