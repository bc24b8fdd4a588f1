//! Sunjang baduk
//!
//! The old Korean game: seventeen fixed stones, and a count after the inner stones are lifted.
//!
//! Each colour has eight stones on the fourth line. Black's first move is on the centre point, and
//! is set up with them, so White starts. With `opening=false` the board is empty, and may be any.
//!
//! At the count, each player lifts all their stones but the walls, which are those that touch a
//! point outside their area. The score is the empty points within the walls. Prisoners are not
//! counted. A wall may have cutting points, but no stone of it may be left in atari.
//!
//! Ruling: where lifting would leave an atari, the stone on that last liberty stays. Eyes in a seki
//! count. Komi is 4.5, as in the game's last years.

fn define(rule) {
    rule.option("opening", true, "Whether the fixed stones are set up");
    rule.fix("scoring", "area");
    rule.prefer("komi", 4.5);
    if !rule.option("opening") { return; }
    rule.needs("lattice");
    rule.fix("size", 19);
    rule.fix("handicap", 0);
    rule.prefer("first", "white");
}

fn setup(game) {
    if !game.option("opening") { return; }
    game.put("black", ["D10 D16 G4 G16 N4 N16 Q4 Q10", game.board.centre]);
    game.put("white", "D4 D7 D13 K4 K16 Q7 Q13 Q16");
}

fn score(game) {
    for colour in game.colours { game.award(colour, -walls(game, colour).len); }
}

fn walls(game, colour) {
    let own = game.stones_of(colour);
    let walls = own & (game.board.points - game.area_of(colour)).neighbours;
    loop {
        let props = no_points();
        for wall in walls.parts {
            let liberties = wall.neighbours & (own | game.empty);
            if liberties.len == 1 { props |= liberties & own; }
        }
        if props.is_empty { return walls; }
        walls |= props;
    }
}
