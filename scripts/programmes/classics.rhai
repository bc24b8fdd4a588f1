//! The classics
//!
//! The three decrees of the clubs' tradition, in a round of sixty moves.

fn after_move(caller) {
    switch caller.moves % 60 {
        15 => caller.decree("wrong-colour who=white"),
        16 => caller.decree("wrong-colour who=black"),
        30 => caller.decree("checkers for=6"),
        50 => caller.decree(`clear-lines line=${(caller.size + 1) / 2}`),
    }
}
