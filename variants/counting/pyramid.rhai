//! Pyramid go
//!
//! At the count, a point is worth 1 plus its distance from the edge.
//!
//! Counting is by area. On 19x19 the first line is worth 1 a point, and the centre 10.
//!
//! Ruling: the edge is every point that lacks a neighbour, so the rim of a hole is one. Distance
//! is in steps along the board's lines.

fn define(rule) {
    rule.fix("scoring", "area");
    rule.needs("edge");
}

// The count has given each point its first 1.
fn score(game) {
    let layers = game.board.edge.layers;
    for colour in game.colours {
        let area = game.area_of(colour);
        for (layer, distance) in layers { game.award(colour, distance * (area & layer).len); }
    }
}
