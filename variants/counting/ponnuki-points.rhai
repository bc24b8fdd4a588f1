//! Ponnuki points
//!
//! Each ponnuki is worth extra points at the count.
//!
//! A ponnuki is the capture of a single stone away from the edge, by stones of one colour on every
//! side of it.
//!
//! Ruling: other stones near by do not spoil it, and each capture in a ko counts.

fn define(rule) {
    rule.option("bonus", 5.0, "What a ponnuki is worth").multiple_of(0.5);
}

fn after_captures(game) {
    let inland = game.captured - game.board.edge;
    for colour in game.colours {
        for point in inland & game.eyes_of(colour) {
            game.award(colour, game.option("bonus"));
            game.say("ponnuki", "{colour} makes a ponnuki", #{ colour: colour, points: point });
        }
    }
}

fn panels(game) {
    for colour in game.colours { game.panel(`Extra points of ${colour}`, game.awarded_to(colour)); }
}
