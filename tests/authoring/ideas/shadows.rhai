//! Shadows
//!
//! A stone on the small board shades four points of the large one, where only its owner may play.

fn define(rule) {
    rule.side_by_side([3, 6]);
    rule.needs("turns");
}

fn shadow(game, points) {
    let shaded = no_points();
    for point in points & game.board.parts[0] {
        let column = point.column * 2;
        let row = point.row * 2;
        shaded |= game.board.block(column - 1, row - 1, column, row);
    }
    shaded & game.board.parts[1]
}

fn permit(game) {
    game.forbid(shadow(game, game.stones_of(game.opponent)), "it lies in your opponent's shadow");
}

fn panels(game) {
    for colour in game.colours {
        game.tint(shadow(game, game.stones_of(colour)), colour, `only for ${colour}`);
    }
    game.tint(shadow(game, game.chosen), "orange", "would be shaded");
}
