//! Games that are quick to play.

use std::sync::Arc;

use henka_game::{Game, Library, Reason, Refusal, Setup};

/// The sizes that are tried, in order. Most rules take the first.
const SIZES: [usize; 7] = [5, 2, 3, 7, 9, 11, 13];
/// The same for a rule that has an option `sizes` in its place.
const SEVERAL_SIZES: [&str; 3] = ["3,5", "2,3", "7,7"];
/// A smaller board leaves too little room for a rule to show, and a larger one only takes longer.
const POINTS: std::ops::RangeInclusive<usize> = 19..=40;

/// A game on a small board, unless the size is set or the rules allow no other.
pub fn small_game(library: &Arc<dyn Library>, setup: &Setup) -> Result<Game, Refusal> {
    let mut best: Option<Game> = None;
    let is_set = setup.options.iter().any(|(key, _)| key == "size");
    for size in SIZES.into_iter().filter(|_| !is_set) {
        let mut sized = setup.clone();
        sized.options.push(("size".to_owned(), size.to_string()));
        match Game::new(library.clone(), sized) {
            Ok(game) if POINTS.contains(&game.board().len()) => return Ok(game),
            Ok(game) if game.board().len() < *POINTS.start() => {}
            Ok(game) if size > SIZES[0] => return Ok(best.unwrap_or(game)),
            Ok(game) => drop(best.insert(game)),
            Err(refusal) if refusal.reason == Reason::Conflict => break,
            Err(_) => {}
        }
    }
    let is_set = is_set || setup.options.iter().any(|(key, _)| key == "sizes");
    let side_by_side = |sizes: &str| {
        let mut sized = setup.clone();
        sized.options.push(("sizes".to_owned(), sizes.to_owned()));
        Game::new(library.clone(), sized).ok()
    };
    let best =
        best.or_else(|| SEVERAL_SIZES.into_iter().filter(|_| !is_set).find_map(side_by_side));
    best.map_or_else(|| Game::new(library.clone(), setup.clone()), Ok)
}
