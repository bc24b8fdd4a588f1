//! Lucky dip
//!
//! Every twelve moves a new rule lasts for eight, and none comes twice until all have had a turn.

fn after_move(caller) {
    if caller.moves % 12 != 0 { return; }
    let rules = caller.shuffled([
        "atom", "electric", "twin-move", "toroidal", "one-colour",
        "simultaneous-capture", "checkers", "no-go", "simultaneous",
    ]);
    caller.decree(`${rules[caller.moves / 12 % rules.len]} for=8`);
}
