//! Three fronts
//!
//! Two players share several boards and one turn, and whoever wins more of the boards wins.
//!
//! A turn is one move on any board, as in `play 3:C3`, or a pass. Ko is judged on all the boards
//! together. After two passes each board is counted alone, with komi.
//!
//! Ruling: a drawn board is nobody's, and points that other rules award count on no board.

fn define(rule) {
    rule.option("sizes", [9, 13, 19], "The boards' sizes").holds("size");
    rule.side_by_side(rule.option("sizes"));
    rule.needs("two colours");
}

fn outcome(game) {
    let lead = 0;
    for (part, index) in game.board.parts {
        let black = game.score_of("black", part);
        let white = game.score_of("white", part);
        let count = #{ number: index + 1, black: black, white: white };
        game.say("counted", "Board {number}: black {black}, white {white}", count);
        if black > white { lead += 1; }
        if white > black { lead -= 1; }
    }
    if lead == 0 { return game.stop("draw"); }
    game.win(if lead > 0 { "black" } else { "white" }, "more-boards");
}
