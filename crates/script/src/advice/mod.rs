//! What the author of a mistake most likely meant.

pub(crate) mod calls;
pub(crate) mod duties;
pub(crate) mod layout;
pub(crate) mod runtime;
pub(crate) mod syntax;

use henka_stones::Colour;
use henka_text::{clipped, nearest};

/// Words of other languages, and of Rhai beyond the sandbox, with what to write here.
const FOREIGN: [(&str, &str); 21] = [
    ("and AND", "write `&&` for `and`"),
    ("or OR", "write `||` for `or`"),
    ("not NOT", "write `!` for `not`, as in `!(point in game.stones)`"),
    ("elif elsif elseif", "write `else if`"),
    ("then", "there is no `then`: write `if CONDITION { … }`"),
    ("def function func fun", "a function begins with `fn`, as in `fn after_move(game) { … }`"),
    ("var local mut int float bool", "a variable is declared as `let name = value;`"),
    ("True TRUE", "write `true`, in lower case"),
    ("False FALSE", "write `false`, in lower case"),
    ("None null nil undefined", "nothing is written `()`, and no points are `no_points()`"),
    ("self", "a rule keeps its state on `this`"),
    ("match case", "write `switch VALUE { \"a\" => …, _ => … }`"),
    ("foreach of", "a loop is written `for point in points { … }`"),
    (
        "import use require include export",
        "`import` is not available: a script reads no files. To bring in another rule, say \
         `rule.builds_on(\"NAME\")` in `define`",
    ),
    ("eval", "`eval` is not available: a script cannot run text as code"),
    ("sleep", "`sleep` is not available: a script has no clock"),
    ("timestamp", "`timestamp` is not available: a script has no clock"),
    ("try catch", "`try` is not available: an error ends the action, and the game is as it was"),
    ("rand random Math", "chance comes from `game.lot(…)`, so that a game can be replayed"),
    ("println console", "write `print(…)` to see a value"),
    ("lambda", "a closure is written `|item| item + 1`"),
];

/// Names that people guess, and what each is called here.
const SYNONYMS: [(&str, &str); 19] = [
    ("length size count", "len"),
    ("size", "width"),
    ("adjacent neighbour neighbor", "neighbours"),
    ("group string", "chain"),
    ("groups", "chains"),
    ("random rand choose pick roll dice", "lot"),
    ("shuffle", "shuffled"),
    ("last_move move point", "played"),
    ("current_player player turn colour", "to_move"),
    ("move_number move_count", "moves"),
    ("place add_stone set_stone", "put"),
    ("add_points add_score bonus score", "award"),
    ("announce message log", "say"),
    ("offer allow permit", "may"),
    ("includes has", "contains"),
    ("any", "some"),
    ("edges border rim", "edge"),
    ("x", "column"),
    ("y", "row"),
];

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|it| it == word)
}

/// What to write in place of a word that means nothing here.
pub(crate) fn foreign(word: &str) -> Option<&'static str> {
    FOREIGN.iter().find(|(words, _)| is_among(word, words)).map(|(_, advice)| *advice)
}

/// The name that a wrong one most likely stands for: itself in another style, its plural, a
/// synonym, or else the nearest in spelling.
pub(crate) fn likely<'a>(word: &str, names: &[&'a str]) -> Option<&'a str> {
    let synonyms = SYNONYMS.iter().filter(|(guesses, _)| is_among(word, guesses));
    let bare = |name: &str| name.replace('_', "").to_lowercase();
    let same = |wanted: &str| names.iter().find(|name| bare(name) == bare(wanted));
    let guess = same(word)
        .or_else(|| same(word.strip_prefix("get")?))
        .or_else(|| same(&format!("{word}s")))
        .or_else(|| synonyms.filter_map(|(_, name)| same(name)).next());
    guess.or_else(|| nearest(word, names)).copied()
}

fn is_point_name(word: &str) -> bool {
    let row = word.strip_prefix(|letter: char| letter.is_ascii_uppercase());
    row.is_some_and(|row| row.parse::<u8>().is_ok())
}

pub(crate) fn unknown_variable(name: &str, known: &[&str]) -> String {
    let (complaint, word) = (format!("no variable `{}`", clipped(name)), name.to_lowercase());
    if let Some(advice) = foreign(name) {
        advice.to_owned()
    } else if Colour::named(&word).is_some() {
        format!("{complaint}; a colour is text, so write \"{word}\"")
    } else if is_point_name(name) {
        format!("{complaint}; a point's name is text: \"{name}\", or `game.board.at(\"{name}\")`")
    } else if name == "board" && known.contains(&"game") {
        format!("{complaint}; here it is `game.board`")
    } else if matches!(name, "game" | "rule" | "seat" | "board" | "event") {
        format!("{complaint}; a function sees only its own parameters")
    } else if let Some(near) = likely(name, known) {
        format!("{complaint}; did you mean `{near}`?")
    } else if calls::has_property(crate::registry::Kind::Game, name) {
        format!("{complaint}; did you mean `game.{name}`?")
    } else {
        format!("{complaint}; declare it with `let`, keep it on `this`, or put text in quotes")
    }
}

pub(crate) const UNBOUND_THIS: &str = "there is no `this` here: call a helper that uses it as \
    `this.helper(…)`, and before a closure copy what it needs, as in `let zone = this.zone;`";

pub(crate) fn unset_field(name: &str, others: &[&str]) -> String {
    let name = clipped(name);
    match nearest(&name, others.iter().filter(|other| **other != name)) {
        Some(near) => format!("`this.{name}` has not been set; did you mean `this.{near}`?"),
        None => format!("`this.{name}` has not been set; give it a value in `fn start(game)`"),
    }
}
