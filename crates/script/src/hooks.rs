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

pub(crate) const SIGNATURES: [Signature; 24] = [
    Signature { name: "define", parameters: &["rule"], hook: None },
    hook("board", &["board"], Hook::Board),
    hook("links", &["board"], Hook::Links),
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
    hook("aftermath", &["game"], Hook::Aftermath),
    hook("veto", &["game"], Hook::Veto),
    hook("after_move", &["game"], Hook::AfterMove),
    hook("next_colour", &["game"], Hook::NextColour),
    hook("score", &["game"], Hook::Score),
    hook("outcome", &["game"], Hook::Outcome),
    hook("tell", &["game", "event"], Hook::Tell),
    hook("remark", &["game"], Hook::Remark),
    hook("panels", &["game"], Hook::Panels),
];

/// Each hook that has a function of a fixed name, with that name.
pub fn hook_names() -> impl Iterator<Item = (Hook, &'static str)> {
    SIGNATURES.iter().filter_map(|signature| Some((signature.hook?, signature.name)))
}

pub(crate) fn signature(name: &str) -> Option<&'static Signature> {
    SIGNATURES.iter().find(|signature| signature.name == name)
}

/// The parameters of a function that the host calls whatever the script declares.
pub(crate) fn parameters_of(name: &str) -> Option<&'static [&'static str]> {
    match name {
        "on_play" => Some(&["game", "seat", "point"]),
        "on_pass" => Some(&["game", "seat"]),
        _ => signature(name).map(|signature| signature.parameters),
    }
}

/// Names that people guess for hooks, without any `on_`, and the hook that each means.
const GUESSES: [(&str, &str); 9] = [
    ("move stone placed played", "after_move"),
    ("capture captured", "after_captures"),
    ("init initialise initialize begin main", "start"),
    ("turn", "before_turn"),
    ("legal is_legal allowed allow forbid before_move", "permit"),
    ("end game_over finish winner", "outcome"),
    ("scoring count", "score"),
    ("next_player next_turn", "next_colour"),
    ("options", "define"),
];

/// The hook that an unused function is most likely meant to be.
pub(crate) fn meant_by(name: &str) -> Option<&'static str> {
    let bare = name.strip_prefix(HANDLER).unwrap_or(name);
    let guess = GUESSES.iter().find(|(words, _)| words.split(' ').any(|word| word == bare));
    let names: Vec<&str> = SIGNATURES.iter().map(|signature| signature.name).collect();
    guess.map(|(_, hook)| *hook).or_else(|| crate::advice::likely(bare, &names))
}

/// `fn on_VERB(game, seat, ARG…)` says what a verb does.
pub(crate) const HANDLER: &str = "on_";
/// `fn extend_VERB(game, seat, path)` returns the points by which a path can go on.
pub(crate) const EXTENDER: &str = "extend_";
/// `fn narrow_VERB(game, seat, given)` returns the values on offer for the next argument.
pub(crate) const NARROWER: &str = "narrow_";
/// How the name of each function for a verb begins.
pub(crate) const VERB_PREFIXES: [&str; 3] = [HANDLER, EXTENDER, NARROWER];

/// Whether a function's name is a prefix and a verb in any letter case, with `_` for the verb's `-`.
pub(crate) fn is_for_verb(function: &str, prefix: &str, verb: &str) -> bool {
    fn plain(name: &str) -> impl Iterator<Item = char> {
        name.chars().flat_map(char::to_lowercase).map(|it| if it == '-' { '_' } else { it })
    }
    function.strip_prefix(prefix).is_some_and(|rest| plain(rest).eq(plain(verb)))
}
