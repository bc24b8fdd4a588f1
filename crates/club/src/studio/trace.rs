//! What each hook did to an action, in words.

use henka_board::{Board, PointSet};
use henka_game::{Effect, Hook, HookCall};
use serde_json::{Value, json};

/// The most points that are named in one effect.
const NAMED: usize = 8;

fn names(board: &Board, points: &PointSet) -> String {
    let known = points.iter().filter(|point| point.index() < board.len());
    let names = Vec::from_iter(known.take(NAMED).map(|point| board.name(point))).join(" ");
    match points.len().saturating_sub(NAMED) {
        0 => names,
        more => format!("{names} and {more} more"),
    }
}

fn worded(effect: &Effect, board: &Board) -> String {
    match effect {
        Effect::Put(colour, points) => format!("put {colour} on {}", names(board, points)),
        Effect::Removed(points) => format!("cleared {}", names(board, points)),
        Effect::Redirected => "changed where the stone lands, or its colour".to_owned(),
        Effect::Requested => "made or used up the move".to_owned(),
        Effect::Awarded(colour, points) => format!("awarded {points} to {colour}"),
        Effect::MovesAgain => "gave another move".to_owned(),
        Effect::Named(colour) => format!("gave the turn to {colour}"),
        Effect::Said => "made an announcement".to_owned(),
        Effect::Ended => "ended the game".to_owned(),
        Effect::Refused(why) => format!("refused it: {}", why.lines().next().unwrap_or_default()),
    }
}

/// The calls that could change the game, in order, each with the name of its function.
pub fn trace(calls: &[HookCall], board: &Board) -> Value {
    let entry = |call: &HookCall| {
        let handler = call.verb.as_ref().map(|verb| format!("on_{}", verb.replace('-', "_")));
        let named = henka_script::hook_names().find(|(hook, _)| *hook == call.hook);
        let hook = handler.or(named.map(|(_, name)| name.to_owned()));
        let effects = Vec::from_iter(call.effects.iter().map(|effect| worded(effect, board)));
        json!({ "rule": call.rule, "hook": hook, "effects": effects })
    };
    calls
        .iter()
        .filter(|call| !call.hook.only_asks() && call.hook != Hook::Tell)
        .map(entry)
        .collect()
}
