//! The reference's table of hooks.

use crate::hooks::SIGNATURES;

/// When each hook runs and what it is for, and whether only one rule can have it.
const HOOKS: [(&str, &str); 24] = [
    ("define", "Before there is a game: declares options, verbs and seats."),
    ("board", "Changes or replaces the board. One rule only."),
    ("links", "After `board`, whichever rule has that: adds edges and links, or takes some away."),
    ("setup", "Puts down the opening stones. A decreed rule's is not run."),
    ("start", "When the rule comes into force: gives `this` its first values."),
    ("before_turn", "Before every move, a second one in the same turn included."),
    (
        "ready",
        "With several boards: returns whether this one may move now. Only asks. One rule only.",
    ),
    ("permit", "Bars points to the colour to move. Only asks."),
    ("offer", "Says which verbs a seat that is to act may use. Only asks."),
    ("stuck", "When a seat has nothing legal, not even a pass: says what happens then."),
    ("unseal", "When all the choices of an `ask_sealed` are in, with an array of them."),
    ("place", "As a move is about to land: may change its points or its colour."),
    ("effects", "After the stones land, and before any are captured."),
    ("captures", "Captures stones in place of go's own rule. One rule only."),
    ("after_captures", "After the captures, if there were any."),
    ("aftermath", "After captures and suicide are settled, and before ko. Not for a pass."),
    ("veto", "When the move has done all that it does: may refuse the move. Not for a pass."),
    ("after_move", "After every move, passes and lost moves included."),
    ("next_colour", "After every move: returns the colour to move next. One rule only."),
    ("score", "At the count, with the dead stones off: awards points."),
    ("outcome", "After the count: may name the winner whatever the score. One rule only."),
    (
        "tell",
        "For every event: says who sees it. Having it hides all stones that it does not show. \
         Cannot change the game. One rule only.",
    ),
    ("remark", "After a move has been told, under a rule with `tell`: may say or show more."),
    (
        "panels",
        "Whenever the game is shown: puts notes beside the board, and draws on it. Only asks.",
    ),
];

/// The functions that are named after a verb.
const OF_VERBS: [(&str, &str); 5] = [
    (
        "on_VERB(game, seat, …)",
        "When a seat uses the rule's verb, with a parameter for each argument. It uses up no move \
         unless it calls `play`, `pass`, `skip` or `end_move`.",
    ),
    ("on_play(game, seat, point)", "In place of what `play` does. One rule only."),
    ("on_pass(game, seat)", "In place of what `pass` does. One rule only."),
    (
        "extend_VERB(game, seat, path)",
        "For a verb with a `PATH`: returns the points that can come next. A verb with `POINTS` may \
         have it too, and it then gets those chosen so far as a set. Only asks.",
    ),
    (
        "narrow_VERB(game, seat, given)",
        "Returns the values on offer for a verb's next argument, from an array of those before it. \
         It is asked for each after the first for which `seat.may` gave none. Only asks.",
    ),
];

/// How each hook is written, and when it runs.
pub(super) fn all() -> impl Iterator<Item = (String, &'static str)> {
    let hooks = SIGNATURES.iter().map(|hook| {
        let about = HOOKS.iter().find(|(name, _)| *name == hook.name).map_or("", |it| it.1);
        (format!("{}({})", hook.name, hook.parameters.join(", ")), about)
    });
    hooks.chain(OF_VERBS.map(|(usage, about)| (usage.to_owned(), about)))
}
