//! What belongs in which hook, and what each may return. The linter and the host both ask.

use henka_game::Hook;

use crate::hooks::signature;
use crate::registry::Kind;

/// The methods that work in just one hook.
const HOMES: [(Kind, &str, &str); 6] = [
    (Kind::Game, "forbid restrict", "permit"),
    (Kind::Game, "panel panel_for panel_of label label_for", "panels"),
    (Kind::Game, "write write_values tint line arrow fog backdrop", "panels"),
    (
        Kind::Game,
        "write_for write_values_for tint_for line_for arrow_for fog_for backdrop_for",
        "panels",
    ),
    (Kind::Game, "play_another_leg", "outcome"),
    (Kind::Seat, "may offer may_not may_not_play", "offer"),
];

/// The methods of `game` that change it, among those that people try in a hook that only asks.
const DEEDS: &str = "put remove capture shift slide play pass skip end_move end_turn move_again \
    award win lose stop end_play count_now say say_to lot chance shuffled ask ask_sealed give \
    shift_each decree slide_nearest shift_all cycle_all recolour mark unmark \
    forget_passes add_prisoners join cut add_point remove_points restore_points add_colour \
    set_stone_value set_point_value add_stone_value add_point_value";

/// Why a method cannot work where a hook calls it.
pub(crate) fn misplaced(function: &str, receiver: Kind, method: &str) -> Option<String> {
    let is_among = |names: &str| names.split_whitespace().any(|name| name == method);
    let hook = signature(function)?.hook?;
    let home = HOMES.iter().find(|(kind, names, _)| *kind == receiver && is_among(names));
    if let Some((.., home)) = home.filter(|(.., home)| *home != function) {
        let parameters = signature(home)?.parameters.join(", ");
        return Some(format!("`{method}` works only in `fn {home}({parameters})`"));
    }
    (receiver == Kind::Game && hook.only_asks() && is_among(DEEDS)).then(|| {
        format!(
            "`{function}` only answers a question, so it cannot use `{method}`; do that in \
             `before_turn` or `after_move`, and keep what you need on `this`"
        )
    })
}

/// What a hook must return, if a value of this kind shows that its author meant something else.
pub(crate) fn wanted_instead(hook: Hook, found: Kind) -> Option<&'static str> {
    use Kind::*;
    Some(match (hook, found) {
        (_, Any) | (Hook::Ready, Flag) | (Hook::NextColour, Text) => return None,
        (Hook::Ready, _) => "true or false",
        (Hook::NextColour, _) => "a colour",
        (Hook::Permit, Points | Flag | Text) => "nothing (call `game.forbid` or `game.restrict`)",
        (Hook::Veto, Flag | Text) => "nothing (call `game.refuse`)",
        (Hook::Offer, Flag | Text) => "nothing (call `seat.may` or `seat.may_not`)",
        (Hook::Captures, Points) => "nothing (call `game.capture`)",
        (Hook::Score, Whole | Number) => "nothing (call `game.award`)",
        (Hook::Outcome, Text | Seat | Flag) => "nothing (call `game.win`)",
        (Hook::Tell, Flag) => "nothing (call `event.show`)",
        (Hook::Panels, Text | Whole | Number) => "nothing (call `game.panel`)",
        _ => return None,
    })
}

pub(crate) fn wrong_result(function: &str, found: Kind) -> Option<String> {
    let wanted = wanted_instead(signature(function)?.hook?, found)?;
    Some(format!("`{function}` must return {wanted}, but it returns {}", found.described()))
}
