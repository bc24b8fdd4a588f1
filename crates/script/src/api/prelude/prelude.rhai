// The part of the script API that is written with the rest of it. The line above each function
// gives its types, and the steps of work that a script is charged for a call.

/// In `unseal`, the points that more than one seat chose.
// fn clashes(game: Game, choices: Array) -> Points, for 0 steps
fn clashes(game, choices) {
    let chosen = no_points();
    let clashes = no_points();
    for choice in choices {
        let point = choice.points;
        if point.len != 1 { continue; }
        clashes |= chosen & point;
        chosen |= point;
    }
    clashes
}

/// The other colours' stones that touch the move under way, or else the last, and are in atari.
// get put_in_atari(game: Game) -> Points, for 0 steps
fn put_in_atari(game) {
    (game.played.neighbours - game.stones_of(game.mover)).with_liberties(1).chain
}

/// Looks up, right, down and left from a point, and slides the nearest stone each way if it is
/// one of the `loose`: away if it is also one of the `repelled`, and else towards the point.
/// None slides twice. Returns the points where those stones were and now are.
// fn slide_nearest(game: Game, point: Points, loose: Points, repelled: Points) -> Points, for 100 steps
fn slide_nearest(game, point, loose, repelled) {
    if point.len != 1 { throw `expected one point, but there are ${point.len}`; }
    let trail = no_points();
    for way in game.board.directions {
        let stone = point.nearest(way) & (loose - trail);
        if stone.is_empty { continue; }
        trail |= stone | game.slide(stone, if stone in repelled { way } else { -way });
    }
    trail
}
