//! Which of a script's functions are hooks.

use henka_game::Hook;

/// A function that the host calls by name.
pub(crate) struct Signature {
    pub name: &'static str,
    pub parameters: &'static [&'static str],
    /// `define` runs before there is a game, and is no [`Hook`].
    pub hook: Option<Hook>,
}

const fn hook(name: &'static str, parameters: &'static [&'static str], hook: Hook) -> Signature {
    Signature { name, parameters, hook: Some(hook) }
}

pub(crate) const SIGNATURES: [Signature; 22] = [
    Signature { name: "define", parameters: &["rule"], hook: None },
    hook("board", &["board"], Hook::Board),
    hook("setup", &["game"], Hook::Setup),
    hook("start", &["game"], Hook::Start),
    hook("before_turn", &["game"], Hook::BeforeTurn),
    hook("ready", &["game"], Hook::Ready),
    hook("permit", &["game"], Hook::Permit),
    hook("offer", &["game", "seat"], Hook::Offer),
    hook("stuck", &["game", "seat"], Hook::Stuck),
    hook("unseal", &["game", "choices"], Hook::Unseal),
    hook("place", &["game", "move"], Hook::Place),
    hook("effects", &["game"], Hook::Effects),
    hook("captures", &["game"], Hook::Captures),
    hook("after_captures", &["game"], Hook::AfterCaptures),
    hook("veto", &["game"], Hook::Veto),
    hook("after_move", &["game"], Hook::AfterMove),
    hook("next_colour", &["game"], Hook::NextColour),
    hook("score", &["game"], Hook::Score),
    hook("outcome", &["game"], Hook::Outcome),
    hook("tell", &["game", "event"], Hook::Tell),
    hook("remark", &["game"], Hook::Remark),
    hook("panels", &["game"], Hook::Panels),
];

/// `fn on_VERB(game, seat, ARG…)` says what a verb does.
pub(crate) const HANDLER: &str = "on_";
/// `fn extend_VERB(game, seat, path)` returns the points by which a path can go on.
pub(crate) const EXTENDER: &str = "extend_";

/// Whether a function's name is a prefix and a verb, with `_` for the verb's `-`.
pub(crate) fn is_for_verb(function: &str, prefix: &str, verb: &str) -> bool {
    let verb = verb.bytes().map(|letter| if letter == b'-' { b'_' } else { letter });
    function.strip_prefix(prefix).is_some_and(|rest| rest.bytes().eq(verb))
}
