//! Quick fire
//!
//! Half an hour by the clock: six rules in an order drawn by lot, for three minutes each.

fn each_minute(caller) {
    let rules = caller.shuffled([
        "atom", "electric", "twin-move", "toroidal", "one-colour", "simultaneous-capture",
    ]);
    let turn = caller.minutes / 5;
    if turn >= rules.len { return; }
    switch caller.minutes % 5 {
        1 => caller.decree(rules[turn]),
        4 => caller.repeal(rules[turn]),
    }
}
