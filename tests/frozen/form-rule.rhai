//! Every idea
//!
//! All at once.

fn define(rule) {
    rule.fix("size", 9);
    rule.prefer("komi", 0.5);
    rule.verb("bomb", [STONE], "Remove the points no further than 1 from the chosen point");
}

fn start(game) {
    this.bomb_left = game.per_colour(1);
}

fn permit(game) {
    // Before each move: bar the neighbours of
    // the last stone played, because “give the
    // last stone some room”.
    game.forbid(game.played.neighbours, "give the last stone some room");
    // Before each move: bar the picked points
    // (C3 E5), because “it is closed”.
    game.forbid(game.board.at("C3 E5"), "it is closed");
}

fn offer(game, seat) {
    if this.bomb_left[game.to_move] > 0 {
        seat.may("bomb");
    }
}

fn on_bomb(game, seat, point) {
    // When the special move “bomb” is used by
    // either player on a stone (at most 1
    // each): remove the points no further than
    // 1 from the chosen point.
    this.bomb_left[game.to_move] -= 1;
    game.remove(point.within(1));
    game.end_move();
}

fn after_captures(game) {
    // When a move captures: let the player move
    // again.
    game.move_again();
    // When a move captures: give the win to the
    // player.
    game.win(game.mover, "club rule");
}

fn aftermath(game) {
    // When a stone is played: turn the
    // neighbours of the last stone played to
    // the colour of the player.
    game.recolour(game.played.neighbours & game.stones, game.mover);
    game.capture(game.without_liberty);
}

fn after_move(game) {
    // After every 20 moves: remove one by lot
    // of all the stones; announce
    // “Earthquake!”.
    if game.moves % 20 == 0 {
        game.remove(game.lot(game.stones));
        game.say("Earthquake!");
    }
}

fn score(game) {
    // At the count, for each player: award the
    // player a bonus of 5 for each of those of
    // the area of the player that are among the
    // picked points (C3 E5).
    for colour in game.colours {
        game.award(colour, 5 * (game.area_of(colour) & game.board.at("C3 E5")).len);
    }
}

fn panels(game) {
    game.tint(game.board.at("C3 E5"), "blue");
    game.panel("Uses of bomb left", this.bomb_left);
}
