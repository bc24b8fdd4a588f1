//! A random player who seeks out the rare cases, legal or not.

use super::action::{Action, Refusal, Seat, Verdict};
use super::dice::Dice;
use super::game::{Game, Phase};

/// Picks first a verb and a verdict, so that one ko is tried as readily as a hundred free points.
pub fn choose(
    game: &Game,
    seat: Seat,
    judged: &[(Action, Verdict)],
    is_late: bool,
    dice: &mut Dice,
) -> Action {
    let mut kinds: Vec<(&str, Verdict, Vec<&Action>)> = vec![];
    for (action, verdict) in judged {
        match kinds.iter_mut().find(|kind| (kind.0, kind.1) == (action.verb(), *verdict)) {
            Some(kind) => kind.2.push(action),
            None => kinds.push((action.verb(), *verdict, vec![action])),
        }
    }
    let (verb, _, actions) =
        dice.pick_weighted(&kinds, |&(verb, verdict, _)| weight(game, verb, verdict, is_late));

    // Left to chance, sealed choices would seldom be the same, and few moves would capture.
    let is_lively = |action: &&&Action| {
        if game.sealed.is_empty() {
            ["play", "move", "drop"].contains(verb)
                && game.effect(seat, action).is_ok_and(|effect| !effect.removed.is_empty())
        } else {
            game.sealed.values().any(|sealed| sealed == **action)
        }
    };
    let (earlier, later) = actions.split_at(dice.below(actions.len()));
    let lively = dice.percent(30).then(|| later.iter().chain(earlier).find(is_lively)).flatten();
    (*lively.unwrap_or(&later[0])).clone()
}

fn weight(game: &Game, verb: &str, verdict: Verdict, is_late: bool) -> usize {
    match (verb, verdict) {
        ("resign", Ok(())) if game.colours_left().len() > 2 => 12,
        ("resign", Ok(())) => 1,
        ("pass" | "agree" | "done", Ok(())) if is_late => 2000,
        ("dead", Ok(())) if is_late => 2000 / game.seats.len(),
        ("pass" | "lift", Ok(())) => 30,
        ("done", Ok(())) if game.phase == Phase::Layout => 30,
        ("dagger" | "pink" | "done" | "agree", Ok(())) => 80,
        (_, Ok(())) => 300,
        (_, Err(Refusal::Barred("wrong shape"))) => 40,
        (_, Err(Refusal::Ko(_) | Refusal::Barred(_))) => 150,
        (_, Err(Refusal::Suicide | Refusal::Unchanged)) => 20,
        (_, Err(Refusal::Occupied(_))) if game.is_phantom() => 30,
        ("play" | "pass" | "drop" | "move", Err(_)) => 10,
        (_, Err(_)) => 3,
    }
}
