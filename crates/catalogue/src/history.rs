//! An SGF game in the referee's verbs.

use henka_board::column_name;
use henka_sgf::{Spot, Step};

fn names(spots: &[Spot]) -> String {
    let names = spots.iter().map(|(column, row)| format!("{}{}", column_name(*column), row + 1));
    names.collect::<Vec<_>>().join(" ")
}

/// What the referee would say to make a step happen, legal or not: `force black D4`.
pub fn referee_lines(step: &Step) -> Vec<String> {
    match step {
        Step::Move { colour, point: None, .. } => vec![format!("force {colour} pass")],
        Step::Move { colour, point: Some(spot), .. } => {
            vec![format!("force {colour} {}", names(&[*spot]))]
        }
        Step::Setup(setup) => {
            let edits =
                [("clear", &setup.empty), ("put black", &setup.black), ("put white", &setup.white)];
            let edits = edits.into_iter().filter(|(_, spots)| !spots.is_empty());
            let edits = edits.map(|(verb, spots)| format!("{verb} {}", names(spots)));
            edits.chain(setup.to_move.map(|colour| format!("turn {colour}"))).collect()
        }
    }
}
