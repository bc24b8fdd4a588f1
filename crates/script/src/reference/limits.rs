//! The reference's table of limits, from the constants that set them.

use henka_board::{MAX_EDGES, MAX_POINTS, MAX_SIDE};

use crate::engine::{
    MAX_ACTION_WORK, MAX_CALL_DEPTH, MAX_HOOK_WORK, MAX_ITEMS, MAX_TEXT, MAX_VARIABLES,
};

pub(super) fn section() -> String {
    format!(
        "\n## Limits\n\n\
         A script reaches no file, network, clock or environment: `import`, `eval`, `sleep`, \
         `timestamp` and\n`try` are not available. Past a limit the action is refused as a \
         `script-error`, and the game is as\nit was. Work is counted in steps and not by the \
         clock, so a limit is the same on every machine.\n\n\
         | what | at most |\n|---|---|\n\
         | work in one call of a hook | {MAX_HOOK_WORK} steps |\n\
         | work in all the hooks of one action, view or list of actions | {MAX_ACTION_WORK} steps |\n\
         | functions that call each other | {MAX_CALL_DEPTH} deep |\n\
         | variables in a function | {MAX_VARIABLES} |\n\
         | a value, or all of `this` | {MAX_ITEMS} items and {MAX_TEXT} bytes of text |\n\
         | a board | {MAX_POINTS} points and {MAX_EDGES} edges; a lattice has {MAX_SIDE} points a side |\n\n\
         [Architecture](architecture.md#limits) has the limits of a game.\n"
    )
}
