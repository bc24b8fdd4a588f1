//! Electric go
//!
//! In each direction a new stone pulls the nearest stone if it is opposing, and else pushes it.
//!
//! Go électrique. An opposing stone slides until it touches the new one. One of the mover's own
//! slides away until it reaches the edge or the next stone. The rim of a hole is an edge.
//!
//! Ruling: nothing is captured until all sliding is over. Then every opposing chain without a
//! liberty is removed, and if any of the mover's chains has none, the move is suicide. Where lines
//! wrap round, the directions are taken in the order up, right, down, left; the new stone never
//! moves, and a stone found in one direction is not found again in another. A move of several
//! stones takes them in turn from the bottom left.

fn define(rule) {
    rule.needs("lattice");
    rule.takes_away("stones that stay put");
}

fn effects(game) {
    let poles = game.placed;
    let loose = game.stones - poles;
    for pole in poles {
        loose -= game.slide_nearest(pole, loose, game.stones_of(pole.colour));
    }
}

// While a point is chosen, arrows show the slides that a stone there would set off.
fn panels(game) {
    let pole = game.chosen & game.empty;
    let loose = game.stones;
    let room = game.empty - pole;
    for way in ["up", "right", "down", "left"] {
        let stone = pole.nearest(way) & loose;
        if stone.is_empty { continue; }
        let end = if stone.colour == game.to_move { stone } else { pole.step(way) };
        while stone.colour == game.to_move && end.step(way) in room { end = end.step(way); }
        game.arrow(stone, end, "blue");
        loose -= stone;
        room = (room | stone) - end;
    }
}
