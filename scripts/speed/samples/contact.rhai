//! Contact
//!
//! A stone earns half a point for each opposing stone that it touches.

fn after_move(game) {
    for point in game.played.neighbours {
        if point.colour == game.opponent {
            game.award(game.mover, 0.5);
        }
    }
}
