//! A game from another program in Henka's terms: its variant, and the referee's verbs.

use henka_game::Source;
use henka_sgf::{Marker, Spot, Step, point_name};

use crate::Catalogue;

/// The rule that a marker stands for, and its options as `KEY=VALUE`. The rule is a built-in one,
/// since a game's file must not lead to a path.
pub fn marked_rule(marker: &Marker) -> Option<(&'static str, Vec<String>)> {
    let fits = |pattern: &str| {
        let value = pattern.strip_prefix(marker.name)?.strip_prefix('[')?.strip_suffix(']')?;
        (value == "*" || value.eq_ignore_ascii_case(&marker.value)).then_some(())
    };
    let mut rows = include_str!("../markers.txt").lines().map(str::split_whitespace);
    let words = rows.find_map(|mut words| words.next().and_then(fits).map(|()| words))?;
    let mut words = words.map(|word| word.replace('*', &marker.value));
    let name = words.next()?.to_lowercase().replace([' ', '_'], "-");
    let (rule, _) = Catalogue::built_in(Source::RULE).find(|(known, _)| *known == name)?;
    Some((rule, words.collect()))
}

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
