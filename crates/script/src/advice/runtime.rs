//! The interpreter's errors in an author's words.

use henka_text::{clipped, counted};
use rhai::EvalAltResult::{self, *};

use super::{UNBOUND_THIS, calls, unknown_variable, unset_field};
use crate::diagnosis::{Finding, Listing, first_token, is_in_word};
use crate::engine::{MAX_CALL_DEPTH, MAX_VARIABLES};
use crate::registry::Kind;
use crate::sandbox::too_large;

/// The words that follow each occurrence of something in a script's code.
fn words_after<'a>(listing: &'a Listing, prefix: &str) -> Vec<&'a str> {
    listing.code.split(prefix).skip(1).map(first_token).collect()
}

/// Rhai gives a call that it could not find as `name (type, type)`.
fn missing_function(signature: &str, is_method: bool, listing: &Listing) -> String {
    let (name, types) = signature.split_once(" (").unwrap_or((signature, ")"));
    let types = types.strip_suffix(')').unwrap_or(types).split(", ").filter(|it| !it.is_empty());
    let given: Vec<Kind> = types.map(Kind::named).collect();
    let helpers = words_after(listing, "fn ");
    if !name.starts_with(|letter: char| letter.is_alphabetic() || letter == '_') {
        calls::wrong_operands(name, &given)
    } else if helpers.contains(&name) && !given.first().is_some_and(|it| it.is_ours() && is_method)
    {
        let count = counted(given.len().saturating_sub(is_method.into()), "argument");
        format!("`fn {}` does not take {count}", clipped(name))
    } else {
        calls::wrong_call(name, &given, is_method || name == "contains", &helpers)
    }
}

/// Rhai gives a property that it could not find as a sentence, with the names in quotes.
fn missing_property(sentence: &str) -> String {
    match sentence.split('\'').skip(1).step_by(2).collect::<Vec<_>>()[..] {
        [name, owner] => calls::wrong_property(Kind::named(owner), name, Kind::Any),
        [name, owner, value] => calls::wrong_setter(Kind::named(owner), name, Kind::named(value)),
        _ => sentence.to_owned(),
    }
}

/// Rhai blames a limit on the hook as a whole. If that has one open-ended loop, or the script has,
/// it is the likely cause.
fn suspect_loop(hook: usize, code: &str) -> Option<usize> {
    let is_loop = |at: &usize| {
        !code[..*at].ends_with(is_in_word) && matches!(first_token(&code[*at..]), "loop" | "while")
    };
    let loops: Vec<usize> = code.match_indices(['l', 'w']).map(|it| it.0).filter(is_loop).collect();
    let end = code[hook..].find("\nfn ").map_or(code.len(), |length| hook + length);
    let within: Vec<usize> = loops.iter().copied().filter(|at| (hook..end).contains(at)).collect();
    match (&within[..], &loops[..]) {
        ([only], _) | ([], [only]) => Some(*only),
        _ => None,
    }
}

/// What to add to the API's complaint about a call, from the code that leads up to it.
pub(crate) fn hint(complaint: &str, offset: usize, listing: &Listing) -> &'static str {
    if complaint.starts_with("no point `") && !listing.code.contains(".fix(") {
        return "; if the rule is for one size only, say so in `define`: `rule.fix(\"size\", 19)`";
    }
    if complaint.starts_with("the board can be changed only") {
        return "; in play, wall points off with `game.put(\"neutral\", points)`";
    }
    if !complaint.ends_with("one point, but there are 0") {
        return "";
    }
    let function = listing.code[..offset].rsplit("fn ").next().unwrap_or_default();
    match function.contains(".played") {
        true => "; a pass plays no stone, so write `for point in game.played { … }`",
        false => "; ask `.is_empty` first, or go through the points with `for`",
    }
}

pub(crate) fn explain(error: EvalAltResult, offset: usize, listing: &Listing) -> Finding {
    let is_limit = matches!(error, ErrorTerminated(..) | ErrorDataTooLarge(..));
    let is_at_hook = listing.code[..offset].trim_end().ends_with("fn");
    let suspect = suspect_loop(offset, &listing.code).filter(|_| is_limit && is_at_hook);
    let offset = suspect.unwrap_or(offset);
    let before = listing.code[..offset].trim_end();
    let owner = before.trim_end_matches(is_in_word);
    let described = |name: &str| Kind::named(name).described();
    let message = match error {
        ErrorRuntime(thrown, _) | ErrorTerminated(thrown, _) => thrown.to_string(),
        ErrorStackOverflow(_) => {
            format!("functions call each other over {MAX_CALL_DEPTH} deep; does one call itself?")
        }
        ErrorDataTooLarge(..) => too_large(),
        ErrorTooManyVariables(_) => format!("a function can have {MAX_VARIABLES} variables"),
        ErrorUnboundThis(_) => UNBOUND_THIS.to_owned(),
        ErrorVariableNotFound(name, _) => unknown_variable(&name, &[]),
        ErrorPropertyNotFound(name, _) if before.ends_with("this.") => {
            unset_field(&name, &words_after(listing, "this."))
        }
        ErrorPropertyNotFound(name, _) => {
            let name = clipped(&name);
            format!("this map has no `{name}`; for a default, write `map.get(key) ?? 0`")
        }
        // Rhai makes a missing field `()` before it adds to it.
        ErrorFunctionNotFound(call, _) if owner.ends_with("this.") && call.contains(" ((),") => {
            unset_field(&before[owner.len()..], &words_after(listing, "this."))
        }
        ErrorFunctionNotFound(call, _) => missing_function(&call, before.ends_with('.'), listing),
        ErrorDotExpr(sentence, _) => missing_property(&sentence),
        ErrorMismatchDataType(wanted, found, _) if wanted == "bool" => {
            calls::wrong_condition(Kind::named(&found))
        }
        ErrorMismatchDataType(wanted, found, _) if Kind::named(&wanted) != Kind::Any => {
            let hint = if Kind::named(&wanted) == Kind::Text { "; try `.to_string()`" } else { "" };
            format!("expected {}, but this is {}{hint}", described(&wanted), described(&found))
        }
        ErrorArrayBounds(length, index, _) => {
            format!("there is no item {index} in an array of {length}; the first is item 0")
        }
        ErrorIndexingType(what, _) => {
            let hint = if Kind::named(&what) == Kind::Points { "; try `.to_array()`" } else { "" };
            format!("{} has no numbered items{hint}", described(&what))
        }
        ErrorFor(_) => "`for` needs points, an array or a range such as `0..5`".to_owned(),
        ErrorAssignmentToConstant(..) | ErrorNonPureMethodCallOnConstant(..) => {
            "a constant cannot be changed; a rule keeps its state on `this`".to_owned()
        }
        ErrorDataRace(..) => {
            "a closure cannot use the value that it is changing; give it a copy, made with `let`"
                .to_owned()
        }
        mut other => other.clear_position().to_string(),
    };
    Finding { offset, message }
}
