//! Why a call or a property does not fit the API. The linter and the interpreter both ask.

use henka_text::{clipped, listed};

use super::{foreign, is_among, likely};
use crate::registry::{ENTRIES, Entry, Form, Kind, named};

/// Members that people look for, and how the same is said here.
const IDIOMS: [(Kind, &str, &str); 9] = [
    (Kind::Game, "colour_at color_at stone_at at get", "a point knows its stone: `point.colour`"),
    (Kind::Game, "is_empty is_occupied", "write `point in game.empty`"),
    (Kind::Game, "history last_move_of", "keep `game.played` on `this` in `after_move`"),
    (Kind::Points, "map sort reduce find", "make an array first, with `.to_array()`"),
    (Kind::Points, "push add insert append remove", "write `a |= b` to add, or `a -= b` to take"),
    (Kind::Points, "diagonals diagonal", "write `points.leaps([[1, 1]])`"),
    (Kind::Points, "name", "write `points.to_string()`"),
    (Kind::Points, "up down left right", "write `points.step(\"up\")`"),
    (Kind::Array, "sum", "write `array.reduce(|sum, item| sum + item, 0)`"),
];

pub(crate) fn has_property(receiver: Kind, name: &str) -> bool {
    named(name, Form::Getter).any(|entry| entry.is_for(receiver))
}

fn usages<'a>(entries: impl IntoIterator<Item = &'a Entry>) -> String {
    let mut usages: Vec<String> =
        entries.into_iter().map(|it| format!("`{}`", it.usage())).collect();
    usages.dedup();
    listed(usages.iter().take(3), "or")
}

/// The complaint about a name that a receiver does not have in any form. A member that gives the
/// `wanted` kind of value is suggested before any other.
fn no_member(receiver: Kind, name: &str, noun: &str, helpers: &[&str], wanted: Kind) -> String {
    let complaint = match receiver {
        Kind::Any => format!("no {noun} `{}`", clipped(name)),
        _ => format!("{} has no {noun} `{}`", receiver.described(), clipped(name)),
    };
    let idiom = IDIOMS.iter().find(|(kind, names, _)| *kind == receiver && is_among(name, names));
    if let Some((.., advice)) = idiom {
        return format!("{complaint}; {advice}");
    }
    let own: Vec<&Entry> = ENTRIES.iter().filter(|entry| entry.is_for(receiver)).collect();
    let names: Vec<&str> = own.iter().map(|it| it.name.as_str()).chain(helpers.to_vec()).collect();
    let gives_wanted = |it: &&&Entry| {
        wanted != Kind::Any
            && (it.result == wanted || it.result.is_numeric() && wanted.is_numeric())
    };
    let fitting: Vec<&str> = own.iter().filter(gives_wanted).map(|it| it.name.as_str()).collect();
    let ours = |it: &&Entry| it.name == name && it.receiver().is_some_and(Kind::is_ours);
    let of_board = ENTRIES.iter().filter(ours).find(|it| it.receiver() == Some(Kind::Board));
    if let Some(entry) = of_board.filter(|_| receiver == Kind::Game) {
        format!("{complaint}; did you mean `game.{}`?", entry.usage())
    } else if let Some(near) = likely(name, &fitting).or_else(|| likely(name, &names)) {
        let usage = own.iter().find(|entry| entry.name == near).map(|entry| entry.usage());
        format!("{complaint}; did you mean `{}`?", usage.as_deref().unwrap_or(near))
    } else if ENTRIES.iter().any(|it| ours(&it)) {
        format!("{complaint}; there is {}", usages(ENTRIES.iter().filter(ours)))
    } else {
        let topic = if receiver.is_ours() { receiver.name() } else { "reference" };
        format!("{complaint}; `henka manual {}` lists them", topic.to_lowercase())
    }
}

pub(crate) fn wrong_property(receiver: Kind, name: &str, wanted: Kind) -> String {
    let methods: Vec<_> = named(name, Form::Call).filter(|it| it.is_for(receiver)).collect();
    match receiver {
        Kind::Nothing => format!("there is nothing here, only `()`, so there is no `{name}`"),
        _ if methods.is_empty() => no_member(receiver, name, "property", &[], wanted),
        _ => format!("`{name}` is a method, so it needs brackets: {}", usages(methods)),
    }
}

pub(crate) fn wrong_setter(receiver: Kind, name: &str, value: Kind) -> String {
    if let Some(setter) = named(name, Form::Setter).find(|it| it.is_for(receiver)) {
        format!("`{name}` takes {}, not {}", setter.parameters[1].1.described(), value.described())
    } else if has_property(receiver, name) {
        format!("`{name}` can be read but not set")
    } else if receiver == Kind::Rule {
        format!("to give an option a default, write `rule.prefer(\"{}\", value)`", clipped(name))
    } else {
        let (owner, name) = (receiver.described(), clipped(name));
        format!("{owner} has no `{name}` to set; a rule keeps its own state as `this.{name}`")
    }
}

/// What is wrong with a call, whose receiver is the first of its arguments.
pub(crate) fn wrong_call(name: &str, given: &[Kind], is_method: bool, helpers: &[&str]) -> String {
    let receiver = given.first().copied().filter(|_| is_method);
    let fits = |entry: &&Entry| receiver.is_none_or(|receiver| entry.is_for(receiver));
    let own: Vec<&Entry> = named(name, Form::Call).filter(fits).collect();
    let mut as_long = own.iter().filter(|entry| entry.parameters.len() == given.len());
    let is_ours = |entry: &&&Entry| entry.receiver().is_some_and(Kind::is_ours);
    if !is_method && own.iter().any(|it| is_ours(&it)) && !given.iter().any(|it| it.is_ours()) {
        return format!("`{name}` is a method: {}", usages(own));
    }
    let misfit = as_long.next().filter(|_| as_long.next().is_none()).and_then(|entry| {
        let mut pairs = entry.parameters.iter().zip(given);
        Some((entry, pairs.find(|((_, wanted), given)| !wanted.may_be(**given))?))
    });
    if let Some((entry, ((parameter, wanted), given))) = misfit {
        let hint = match (wanted, given) {
            (Kind::Points, Kind::Text) => "; name points with `game.board.at(\"D4\")`",
            (Kind::Text, Kind::Seat) => "; a seat has a `.colour` and a `.name`",
            (Kind::Text, Kind::Nothing) if parameter == "colour" => {
                "; an empty point has no colour, and a pass has no stone"
            }
            (Kind::Array, Kind::Text) => "; put it in square brackets",
            (Kind::Whole, Kind::Number) if parameter == "percent" => "; a quarter is 25",
            (Kind::Whole, Kind::Number) => "; `.to_int()` makes one",
            (Kind::Text, Kind::Whole | Kind::Points) => "; put it in text as `${value}`",
            _ => "",
        };
        let (usage, wanted, given) = (entry.usage(), wanted.described(), given.described());
        return format!("in `{usage}`, `{parameter}` must be {wanted}, but it is {given}{hint}");
    }
    match receiver {
        Some(receiver) if own.is_empty() && has_property(receiver, name) => {
            let getter = named(name, Form::Getter).filter(|it| it.is_for(receiver));
            format!("`{name}` is a property, so it has no brackets: {}", usages(getter))
        }
        _ if !own.is_empty() => format!("these arguments do not fit: write {}", usages(own)),
        Some(Kind::Nothing) => format!("there is nothing here, only `()`, to call `{name}` on"),
        Some(receiver) => no_member(receiver, name, "method", helpers, Kind::Any),
        None => match foreign(name) {
            Some(advice) => advice.to_owned(),
            None => no_member(Kind::Any, name, "function", helpers, Kind::Any),
        },
    }
}

pub(crate) fn wrong_operands(operator: &str, given: &[Kind]) -> String {
    let described = listed(given.iter().map(|kind| kind.described()), "and");
    let hint = match given {
        [Kind::Nothing, _] => "; give it a first value",
        [Kind::Flag, Kind::Whole] => "; make two comparisons, as in `1 < n && n < 5`",
        [Kind::Points] => "; test it with `.is_empty`",
        [Kind::Points, Kind::Text] => "; name points with `game.board.at(\"D4\")`",
        [Kind::Seat, Kind::Text] => "; a seat has a `.colour` and a `.name`",
        [Kind::Points, Kind::Whole] => "; its size is `.len`",
        _ => "",
    };
    format!("`{operator}` does not work on {described}{hint}")
}

pub(crate) fn wrong_condition(found: Kind) -> String {
    let hint = match found {
        Kind::Points | Kind::Array => "; ask `.is_empty`",
        Kind::Whole | Kind::Number => "; compare it, as in `> 0`",
        _ => "",
    };
    let found = found.described();
    format!("a condition must be true or false, but this is {found}{hint}")
}
