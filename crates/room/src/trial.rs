//! Trying a decree on a game of its own.

use std::sync::Arc;

use henka_bot::Bot;
use henka_game::{Game, Library, Reason, Setup, Source, overlaid};

use crate::error::Result;

/// No script of the club's can have this name, so it hides none.
const CRIER: &str = "the crier";
/// The size of the board on which every rule is tried.
const SMALL: usize = 9;

/// A plain game with a seat that decrees.
pub fn proving_ground(library: &Arc<dyn Library>, size: Option<usize>) -> Result<Game> {
    let text = include_str!("crier.rhai").into();
    let crier = Source { format: Source::RULE.to_owned(), name: CRIER.to_owned(), text };
    let options = size.map(|size| ("size".to_owned(), size.to_string())).into_iter().collect();
    let setup = Setup { variant: CRIER.to_owned(), options, seed: 1 };
    Ok(Game::new(overlaid(library, vec![crier]), setup)?)
}

/// Those of the rules that a game cannot take once it has begun, since they change its seats or its points.
pub fn misfits(
    library: &Arc<dyn Library>,
    rules: impl IntoIterator<Item = String>,
) -> Result<Vec<String>> {
    let game = proving_ground(library, Some(SMALL))?;
    let conflicts = |name: &String| {
        let outcome = game.clone().act(&format!("crier proclaim {name}"));
        outcome.is_err_and(|refusal| refusal.reason == Reason::Conflict)
    };
    Ok(rules.into_iter().filter(conflicts).collect())
}

/// Has a seat that is to act do something at random, and says whether one could.
pub fn act_at_random(game: &mut Game, seed: u64) -> bool {
    let Some(seat) = game.to_act().seats().next() else { return false };
    let Ok(action) = Bot::Random.choose(game.information_state(seat), seed) else { return false };
    // In a hidden game some tries are refused, which is as good a thing to happen as any.
    let _ = game.act(&format!("{} {action}", game.roster().name(seat)));
    true
}
