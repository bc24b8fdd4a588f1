//! An SGF game in the referee's verbs.

use henka_sgf::{Spot, Step, point_name};

fn names(spots: &[Spot]) -> String {
    spots.iter().copied().map(point_name).collect::<Vec<_>>().join(" ")
}

/// What the referee would say to make a step happen, legal or not: `force black D4`.
pub fn referee_lines(step: &Step) -> Vec<String> {
    match step {
        Step::Move { colour, point: None, .. } => vec![format!("force {colour} pass")],
        Step::Move { colour, point: Some(spot), .. } => {
            vec![format!("force {colour} {}", point_name(*spot))]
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
