//! The reader and the writer, against the FF[4] specification and the habits of real programs.

mod diagrams;
mod encodings;
mod foreign;
mod game;
mod properties;
mod syntax;
mod writing;

use henka_sgf::{MainLine, Spot, Step};

fn read(text: &str) -> MainLine {
    henka_sgf::read(text, 1).unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn refusal(text: &str) -> String {
    henka_sgf::read(text, 1).unwrap_err().to_string()
}

/// The warnings, one to a line.
fn warnings(text: &str) -> String {
    read(text).warnings.iter().map(ToString::to_string).collect::<Vec<_>>().join("\n")
}

/// The steps as a player would say them, such as `add black C3, white next; white G7; black pass`.
fn steps(text: &str) -> String {
    let name = |&(column, row): &Spot| format!("{}{}", henka_board::column_name(column), row + 1);
    let words = |step: &Step| match step {
        Step::Move { colour, point, .. } => {
            format!("{} {}", colour.name(), point.as_ref().map_or("pass".to_owned(), name))
        }
        Step::Setup(setup) => {
            let lists =
                [("add black", &setup.black), ("add white", &setup.white), ("clear", &setup.empty)];
            let lists = lists.iter().filter(|(_, spots)| !spots.is_empty()).map(|(verb, spots)| {
                format!("{verb} {}", spots.iter().map(name).collect::<Vec<_>>().join(" "))
            });
            let next = setup.to_move.map(|colour| format!("{} next", colour.name()));
            lists.chain(next).collect::<Vec<_>>().join(", ")
        }
    };
    read(text).steps.iter().map(words).collect::<Vec<_>>().join("; ")
}
