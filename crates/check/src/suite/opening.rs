//! A game must be able to begin.

use henka_board::Point;
use henka_game::{Dice, Game};
use henka_text::first_word;

use super::{Kind, Sound, attempt, course, flaw};

/// The verb of the first action that is not a pass. One side may have to wait for another.
fn first_verb(start: &Game) -> Sound<Option<String>> {
    let mut game = start.clone();
    for _ in start.roster().seats() {
        let Some(line) = course::playout_line(&game, &mut Dice::new(1))? else { break };
        match first_word(first_word(&line).1).0 {
            "pass" | "agree" => attempt(&mut game, &line).map(drop)?,
            verb => return Ok(Some(verb.to_owned())),
        }
    }
    Ok(None)
}

/// The game, if anybody can do more at its start than pass. A rule whose own verbs only move
/// stones is given some to move.
pub(super) fn playable(start: &Game) -> Sound<Option<Game>> {
    if first_verb(start)?.is_some() {
        return Ok(Some(start.clone()));
    }
    let (mut game, board) = (start.clone(), start.board());
    let colours = start.roster().colours();
    let points = (0..board.len()).step_by(4).take(6).map(Point::new);
    for (point, colour) in points.zip(std::iter::repeat(colours).flat_map(|it| it.iter())) {
        attempt(&mut game, &format!("referee put {colour} {}", board.name(point))).map(drop)?;
    }
    Ok(first_verb(&game)?.filter(|verb| verb != "play").map(|_| game))
}

/// Somebody can do more at the start than pass, on any board that has room for a stone.
pub(super) fn exists(game: &Game) -> Sound {
    if !game.journal().is_empty() || game.board().edges().next().is_none() {
        return Ok(());
    }
    match (game.outcome(), playable(game)?) {
        (Some(outcome), _) => {
            flaw(Kind::Stuck, game, format!("the game is over at once: {outcome}"))
        }
        (_, None) => flaw(Kind::Stuck, game, "there is no legal action at the start but to pass"),
        _ => Ok(()),
    }
}
