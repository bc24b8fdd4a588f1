//! Districts
//!
//! In place of a move a player may draw a district, which pays whoever owns more of it at the end.

const TINTS = ["red", "blue", "green", "purple"];

fn define(rule) {
    rule.option("prizes", [6, 4, 2], "What each district pays, in order").range(1, 100);
    rule.verb("Wahlkreis", [POINTS], "Draw a district of three to five connected points");
    rule.needs("turns");
}

fn start(game) {
    this.drawn = 0;
}

fn offer(game, seat) {
    if this.drawn == game.option("prizes").len { return; }
    let free = game.board.points - game.with_value("district");
    seat.may("Wahlkreis", subsets(free, 3..=5)).otherwise("a district is connected, and new");
}

fn extend_Wahlkreis(game, seat, chosen) {
    chosen.neighbours
}

fn on_Wahlkreis(game, seat, points) {
    game.set_point_value(points, "district", this.drawn);
    this.drawn += 1;
    game.end_move();
}

fn score(game) {
    for (prize, number) in game.option("prizes") {
        let district = game.with_value("district", number);
        for colour in game.colours {
            let owned = district & game.area_of(colour);
            if owned.len * 2 > district.len { game.award(colour, prize); }
        }
    }
}

fn panels(game) {
    for (prize, number) in game.option("prizes") {
        game.tint(game.with_value("district", number), TINTS[number % 4], `pays ${prize}`);
    }
}
