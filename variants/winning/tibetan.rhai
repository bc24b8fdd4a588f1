//! Tibetan go
//!
//! On 17x17, from twelve fixed stones, every stone must be played within reach of another.
//!
//! White moves first and wins ties. A handicap is given in points, through `komi`.
//!
//! - Reach is a step, a diagonal, a one-point jump or a small knight's move. Ruling: from a stone
//!   of either colour, whatever lies between; the game's first stone must be within reach of a
//!   3-3 stone, which under `reach=own` is one of the mover's.
//! - Nobody may play where the opponent's move just removed one of their stones, so a snapback
//!   must wait like a ko.
//! - Whoever owns the centre point at the count gains 5.
//! - A player loses 20 if the opponent owns all four corners.
//!
//! Other sources have no reach rule and other bonuses, and the tradition of a group tax is
//! unclear, so those are options.

const REACH = [[1, 0], [1, 1], [2, 0], [2, 1]];

fn define(rule) {
    rule.option("reach", ["any", "own", "off"], "Whose stones a new stone must be near");
    rule.option("centre_bonus", 5.0, "For owning the centre point").multiple_of(0.5);
    rule.option("corner_penalty", 20.0, "For losing all four corners").multiple_of(0.5);
    rule.option("group_tax", false, "Whether each group costs 2");
    rule.fix("size", 17);
    rule.fix("scoring", "area");
    rule.fix("handicap", 0);
    rule.prefer("komi", 0);
    rule.prefer("first", "white");
    rule.ties_go_to("white");
    rule.needs("lattice");
}

fn setup(game) {
    game.put("black", "C3 C11 G15 L3 P7 P15");
    game.put("white", "C7 C15 G3 L15 P3 P11");
}

// The stones that a new one must be near.
fn anchors(game) {
    if game.option("reach") == "own" { game.stones_of(game.to_move) } else { game.stones }
}

// Where the game's first stone may go, or `()` once that says nothing.
fn opening(game) {
    let corners = game.board.corners(3);
    if game.moves == game.passes && corners in game.stones {
        (anchors(game) & corners).leaps(REACH)
    }
}

fn has_reach(game) {
    // A decree sets up no stones.
    game.option("reach") != "off" && !(game.moves == game.passes && game.stones.is_empty)
}

fn permit(game) {
    game.forbid(game.lost, "your stone was just captured there");
    if !has_reach(game) { return; }
    let near = opening(game);
    if near != () { game.restrict(near, "the first stone must be within reach of a 3-3 stone"); }
    game.restrict(anchors(game).leaps(REACH), "it is out of reach of every stone that counts");
}

// A number as players write it, without a final ".0".
fn written(number) {
    if number == number.floor() { number.to_int() } else { number }
}

fn panels(game) {
    if game.phase == "play" && has_reach(game) {
        let reach = opening(game) ?? anchors(game).leaps(REACH);
        game.tint(game.empty - reach, "grey", "out of reach");
    }
    let bonus = written(game.option("centre_bonus"));
    let penalty = written(game.option("corner_penalty"));
    if bonus != 0 { game.tint(game.board.centre, "yellow", `worth ${bonus} more`); }
    if penalty != 0 { game.tint(game.board.corners(1), "red", `losing all four costs ${penalty}`); }
}

fn score(game) {
    for colour in game.colours {
        let area = game.area_of(colour);
        if game.board.centre in area {
            game.award(colour, game.option("centre_bonus"));
        }
        if game.board.corners(1) in area {
            game.award(game.opponent_of(colour), -game.option("corner_penalty"));
        }
        if game.option("group_tax") {
            game.award(colour, -2 * game.groups_of(colour));
        }
    }
}
