//! The course of a game: it goes on, can be ended, and comes out the same when it is played again.

use std::sync::Arc;

use henka_game::{Dice, Game, Library, Seat};
use henka_record::{Replay, record_text};

use super::{Kind, Sound, attempt, flaw, offers, views};

/// How often the seats try to end a game before it counts as endless.
const ENDINGS_TRIED: usize = 3;

/// The line of the action that a playout would make now, unless the game is over.
pub(super) fn playout_line(game: &Game, dice: &mut Dice) -> Sound<Option<String>> {
    let mut rehearsal = game.simulation();
    match rehearsal.act_randomly(dice) {
        Ok(made) => Ok(made.map(|(seat, action)| rehearsal.line(seat, &action))),
        Err(refusal) => offers::are_true(&mut game.clone(), offers::ALL, dice)
            .and_then(|_| flaw(Kind::Script, game, refusal)),
    }
}

pub(super) fn carry_out(game: &mut Game, line: &str) -> Sound {
    attempt(game, line)?.or_else(|refusal| {
        flaw(Kind::Replay, game, format!("a playout says `{line}`, which is refused: {refusal}"))
    })
}

/// Makes one random action, unless the game is over.
pub(super) fn step(game: &mut Game, dice: &mut Dice) -> Sound<bool> {
    playout_line(game, dice)?.map_or(Ok(false), |line| carry_out(game, &line).map(|()| true))
}

/// The game as it ends when every seat passes whenever it can. Nobody resigns.
pub(super) fn end(game: &Game, dice: &mut Dice) -> Sound<Game> {
    let cap = game.simulation().cap().min(henka_game::MAX_ACTIONS / 4);
    for _ in 0..ENDINGS_TRIED {
        let mut ending = game.clone();
        for _ in 0..cap {
            let Some(line) = playout_line(&ending, dice)? else { return Ok(ending) };
            let (name, action) = henka_text::first_word(&line);
            if action == "pass" {
                ending.roster().find(name).map_or(Ok(()), |seat| has_a_way_out(&ending, seat))?;
            }
            if attempt(&mut ending, &format!("{name} pass"))?.is_err() {
                carry_out(&mut ending, &line)?;
            }
        }
    }
    let message = format!(
        "the game does not end: it was still going after {cap} more actions, in each of \
         {ENDINGS_TRIED} tries, although the seats passed whenever they could"
    );
    flaw(Kind::Endless, game, message)
}

pub(super) fn has_a_way_out(game: &Game, seat: Seat) -> Sound {
    if !game.is_stuck(seat) {
        return Ok(());
    }
    let message = format!(
        "{} must act but has no legal action, and no rule says what happens then; offer a verb, \
         or write `fn stuck(game, seat)` with `game.lose(seat, \"no-move\")` or `game.pass()`",
        game.roster().name(seat)
    );
    flaw(Kind::Stuck, game, message)
}

/// The record gives every viewer the same replies as the game.
pub(super) fn replays(library: &Arc<dyn Library>, game: &Game) -> Sound {
    match Replay::of_record(&record_text(game, &[]), library.clone()) {
        Ok(replay) => views::are_alike(game, &replay.game, "the record replays differently"),
        Err(why) => flaw(Kind::Replay, game, format!("the record does not replay: {why}")),
    }
}

/// A playout, in which nobody is told anything, is a game that the referee judges the same way.
pub(super) fn rehearses(start: &Game, actions: usize, dice: &mut Dice) -> Sound {
    let (mut game, mut rehearsal) = (start.clone(), start.simulation());
    for _ in 0..actions {
        match rehearsal.act_randomly(dice) {
            Ok(Some((seat, action))) => {
                let line = rehearsal.line(seat, &action);
                if line.ends_with(" pass") {
                    has_a_way_out(&game, seat)?;
                }
                carry_out(&mut game, &line)?;
            }
            Ok(None) => break,
            Err(refusal) => {
                offers::are_true(&mut game, offers::ALL, dice)?;
                return flaw(Kind::Script, &game, refusal);
            }
        }
    }
    if (rehearsal.outcome(), rehearsal.moves()) == (game.outcome(), game.moves()) {
        return Ok(());
    }
    let [playout, referee] = [rehearsal.outcome(), game.outcome()]
        .map(|outcome| outcome.map_or("no result".to_owned(), ToString::to_string));
    flaw(Kind::Replay, &game, format!("a playout finds `{playout}`, but the referee `{referee}`"))
}
