//! Thue-Morse go
//!
//! Move n, counted from 0, is Black's when n has an even number of binary ones, and else White's.
//!
//! So the moves go Black, White, White, Black, White, Black, Black, White, and so on. That shares
//! out the lead so evenly that komi is only 0.5.
//!
//! Ruling: a pass is a move, and gives up no other. Whoever starts has Black's part. With more than
//! two colours, each binary one goes a colour further round.

fn define(rule) {
    rule.prefer("komi", 0.5);
}

fn start(game) {
    this.first = game.to_move;
}

fn next_colour(game) {
    mover_of(game, this.first, game.moves)
}

fn mover_of(game, first, move) {
    let colours = game.colours;
    colours[(colours.index_of(first) + binary_ones(move)) % colours.len]
}

fn binary_ones(n) {
    if n == 0 { 0 } else { n % 2 + binary_ones(n / 2) }
}

fn panels(game) {
    let coming = [];
    for ahead in 1..=4 { coming.push(mover_of(game, this.first, game.moves + ahead)); }
    game.panel("After this move", coming);
}
