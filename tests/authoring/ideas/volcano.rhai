//! Volcano
//!
//! The island starts small. Each capture raises a point of the shore, where lava colours a stone.
//!
//! A stone on new land is red as well, and so is in a chain with its red neighbours of any colour.

fn start(game) {
    game.remove_points(game.board.line(1));
}

fn place(game, move) {
    if move.points.meets(game.with_value("lava")) { move.also_coloured("red"); }
}

fn after_move(game) {
    if game.captured.is_empty { return; }
    let land = game.lot(game.board.missing_beside(game.board.points));
    game.restore_points(land);
    game.set_point_value(land, "lava", true);
}

fn panels(game) {
    game.tint(game.with_value("lava"), "red", "lava");
}
