//! Clear the lines
//!
//! Once, every stone on one line, counted from each of the four edges, is taken off.
//!
//! The whole of each row and column goes, as nobody's prisoners.

fn define(rule) {
    rule.option("line", 10, "Which line, where the edge is 1").range(1, 52);
    rule.needs("lattice");
}

fn start(game) {
    let sides = ["left", "right", "top", "bottom"];
    game.remove(sides.map(|side| game.board.side(side, game.option("line"))));
    game.retire();
}
