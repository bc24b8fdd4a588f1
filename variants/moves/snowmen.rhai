//! Snowmen
//!
//! Each stone counts down its owner's moves, and melts when it reaches 0.
//!
//! It starts at `life`, and passes count. It melts at the end of the move, once captures and
//! suicide have been judged, and is nobody's prisoner.
//!
//! Ruling: a stone that was there before this rule, or that another rule puts down, starts with a
//! whole life too. Where moves are sealed, every stone ages in each round.

fn define(rule) {
    rule.option("life", 20, "How many of its owner's later moves a stone lasts").range(1, 1000);
}

fn start(game) {
    game.set_stone_value(game.stones - game.stones_of("neutral"), "life", game.option("life"));
}

fn after_move(game) {
    let fresh = game.stones - game.with_value("life") - game.stones_of("neutral");
    let own = if game.provides("turns") { game.stones_of(game.to_move) } else { game.stones };
    game.add_stone_value(own - fresh - game.stones_of("neutral"), "life", -1);
    game.set_stone_value(fresh, "life", game.option("life"));
    game.remove(game.with_value("life", 0));
}

fn panels(game) {
    game.write_values("life");
}
