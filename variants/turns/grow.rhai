//! Grow
//!
//! Either start a new chain, or add a stone to each of any number of your chains at once.
//!
//! The turn of Christian Freeling's Sygo, with ordinary captures. `play POINT` may not touch an own
//! stone. In `grow POINT …` each point touches an own chain, and no chain, as it stood before the
//! move, touches two of them. The stones go down as one move, which is suicide if any of their
//! chains has no liberty after the captures.

fn define(rule) {
    rule.verb("grow", [POINTS], "Add a stone to each of some of your chains");
    rule.needs("turns");
}

fn offer(game, seat) {
    let liberties = game.stones_of(game.to_move).liberties;
    seat.may_not_play(liberties, "a stone that touches one of your own must be grown");
    seat.may("grow", liberties & game.playable)
        .otherwise("each stone must touch one of your chains, and no chain two of them");
}

fn extend_grow(game, seat, chosen) {
    let grown = (chosen.neighbours & game.stones_of(game.to_move)).chain;
    game.empty - grown.neighbours
}

fn on_grow(game, seat, points) {
    game.play(points);
}
