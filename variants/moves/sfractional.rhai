//! Sfractional go
//!
//! Each stone has its player's colour and a second one, and is in a chain of each.
//!
//! The second colour comes from the list `secondary`, and moves on after each pair of moves. Chains
//! and their liberties are found for each colour apart, so they overlap. After a move, the chains
//! without a liberty that do not hold the new stone go, and then all that still have none. A stone
//! goes whole when any of its chains does. Only black and white count for area.
//!
//! Ruling: self-capture is legal, unless it repeats a position, as that of a lone stone does.

fn define(rule) {
    rule.option("secondary", ["red", "blue"], "The second colours, in order")
        .list_of(["red", "blue", "green", "yellow"]);
    rule.needs("two colours");
    rule.needs("turns");
    if rule.option("secondary").is_empty { rule.reject("`secondary` needs at least one colour"); }
}

fn secondary(game) {
    let colours = game.option("secondary");
    colours[game.moves / 2 % colours.len]
}

fn place(game, move) {
    if move.lifted.is_empty { move.also_coloured(secondary(game)); }
}

fn captures(game) {
    game.capture(game.without_liberty_apart_from(game.played));
    game.capture(game.without_liberty);
}

fn panels(game) {
    game.panel("Second colour", secondary(game));
}
