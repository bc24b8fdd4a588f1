//! The script reference and the definition file for editors, from the API's doc comments.

mod glossary;
mod hooks;
mod limits;

use std::collections::BTreeMap;

pub use glossary::{Term, glossary};

use crate::engine::{CONSTANTS, ENGINE};
use crate::registry::{ENTRIES, Entry, Form, Kind};

/// The version of the script API. A script that works with one works with all later ones.
pub const API_VERSION: u32 = 1;

/// The sections of the reference: the type that each is about, its heading and its first words.
const SECTIONS: [(Kind, &str, &str); 14] = [
    (Kind::Rule, "rule", "The parameter of `define`."),
    (Kind::NewOption, "Options", "What `rule.option` returns, to be refined in a chain."),
    (Kind::NewSeat, "New seats", "What `rule.seat` returns, to be refined in a chain."),
    (Kind::Game, "game", "The first parameter of every hook but `define`, `board` and `links`."),
    (Kind::Points, "Points", "A set of points. One point is a set of one, and `for` visits each."),
    (
        Kind::Board,
        "board",
        "The parameter of `board` and `links`, where it can change; also `game.board`.",
    ),
    (Kind::Seat, "Seats", "Someone who acts. A seat is not a colour, but may hold one."),
    (Kind::Offer, "Offers", "What `seat.may` returns, to be refined in a chain."),
    (Kind::Move, "Moves", "What `game.play` returns, and the second parameter of `place`."),
    (Kind::Event, "event", "The second parameter of `tell`."),
    (Kind::Choice, "Sealed choices", "The items of the second parameter of `unseal`."),
    (Kind::Shape, "Shapes", "A pattern of cells with no place on the board."),
    (Kind::Direction, "Directions", "Items of `board.directions` and `board.diagonals`."),
    (Kind::Any, "Functions", "These belong to no value."),
];

/// The section of an entry, unless it is Rhai's own.
fn section_of(entry: &Entry) -> Option<Kind> {
    let owner = entry.receiver().filter(|kind| kind.is_ours());
    owner.or(entry.result.is_ours().then_some(Kind::Any)).filter(|_| entry.name != "to_debug")
}

fn row(entry: &Entry) -> String {
    let gives = match entry.result {
        Kind::Nothing => "",
        Kind::Any if entry.name == "option" => "its value",
        Kind::Any => "",
        Kind::Points => "points",
        Kind::Number => "a number",
        other => other.described(),
    };
    let cells = [format!("`{}`", entry.usage()), gives.to_owned(), entry.about.clone()];
    format!("| {} |\n", cells.map(|cell| cell.replace('|', "\\|")).join(" | "))
}

/// The names of what Rhai itself offers on a type.
fn standard(owner: Kind) -> String {
    let own = ENTRIES.iter().filter(|it| it.receiver() == Some(owner) && section_of(it).is_none());
    let own =
        own.filter(|it| !it.is_operator() && !["print", "debug", "to_debug"].contains(&&*it.name));
    let mut names: Vec<String> = own.map(|entry| format!("`{}`", entry.name)).collect();
    names.dedup();
    names.join(" ")
}

/// The manual's page of everything that a script can call, in Markdown.
pub fn reference() -> String {
    let mut page = format!(
        "# Script reference\n\n\
         Everything that a script can define or call, in version {API_VERSION} of the script API. A \
         script that works\nwith one version works with all later ones. [Scripts](scripts.md) tells \
         how the parts fit together.\n\n\
         A property has no brackets. A colour is text, such as `\"black\"`. `whom`, `who` and \
         `owner` are a seat,\na colour, a side, `\"everyone\"`, `\"spectators\"`, an array of those, \
         or `()` for nobody. Columns, rows,\nlines and boards count from 1, and items of arrays \
         from 0.\n\n\
         ## Hooks\n\n\
         A hook that only asks can change neither the game nor `this`. Two rules that both have a \
         hook for one\nrule only do not combine.\n\n\
         | write | runs |\n|---|---|\n"
    );
    page.extend(hooks::all().map(|(usage, about)| format!("| `fn {usage}` | {about} |\n")));
    for (kind, heading, opening) in SECTIONS {
        page +=
            &format!("\n## {heading}\n\n{opening}\n\n| write | gives | meaning |\n|---|---|---|\n");
        let mut own: Vec<&Entry> =
            ENTRIES.iter().filter(|it| section_of(it) == Some(kind)).collect();
        own.sort_by_key(|entry| (entry.form == Form::Call, entry.is_operator()));
        let mut rows: Vec<String> = own.into_iter().map(row).collect();
        rows.dedup();
        page.extend(rows);
    }
    page += "\n## Rhai's own\n\nThe Rhai Book, at <https://rhai.rs/book>, describes these.\n\n";
    page += "| on | functions |\n|---|---|\n";
    for owner in [Kind::Array, Kind::Map, Kind::Text, Kind::Whole, Kind::Number] {
        page += &format!("| {} | {} |\n", owner.described(), standard(owner));
    }
    page + limits::section().as_str()
}

/// A Rhai definition file (`.d.rhai`) of the script API, for editors.
pub fn definitions() -> String {
    let mut file = format!("/// Henka's script API, version {API_VERSION}.\nmodule static;\n");
    for name in CONSTANTS {
        file += &format!("\n/// A type of argument, for `rule.verb`.\nconst {name}: String;\n");
    }
    let mut declarations = BTreeMap::new();
    for entry in ENTRIES.iter().filter(|entry| section_of(entry).is_some()) {
        let parameter = |(name, kind): &(String, Kind)| match entry.is_operator() {
            true => kind.name().to_owned(),
            // A word that Rhai reserves cannot name a parameter.
            false if ENGINE.compile(format!("let {name};")).is_err() => {
                format!("{name}_: {}", kind.name())
            }
            false => format!("{name}: {}", kind.name()),
        };
        let parameters: Vec<String> = entry.parameters.iter().map(parameter).collect();
        let keyword = match entry.form {
            _ if entry.is_operator() => "op",
            Form::Getter => "fn get",
            Form::Setter => "fn set",
            Form::Call => "fn",
        };
        let (name, result) = (&entry.name, entry.result.name());
        let declaration = format!("{keyword} {name}({}) -> {result};", parameters.join(", "));
        declarations.insert((section_of(entry), declaration), &entry.about);
    }
    for ((_, declaration), about) in declarations {
        file += &format!("\n/// {about}\n{declaration}\n");
    }
    file
}
