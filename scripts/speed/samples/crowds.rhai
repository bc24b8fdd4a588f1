//! Crowds
//!
//! A stone may not touch more than two of its own.

fn veto(game) {
    let friends = game.played.neighbours.filter(|point| point.colour == game.mover);
    if friends.len > 2 {
        game.refuse("that is too crowded");
    }
}
