//! Traced
//!
//! A square with a tail.

const SPOTS = [
    ["A1", 0, 0], ["B1", 1, 0], ["C1", 2, 0],
    ["A2", 0, 1], ["B2", 1, 1], ["C2", 2, 1],
    ["D3", 3.4, 1.45], ["A4", 0, 2],
    ["B4", 1, 2], ["C4", 2, 2],
];

const LINES = [
    ["A1", "A2"], ["A1", "B1"], ["A2", "A4"],
    ["A2", "B2"], ["A4", "B4"], ["B1", "B2"],
    ["B1", "C1"], ["B2", "B4"], ["B2", "C2"],
    ["B4", "C4"], ["C1", "C2"], ["C2", "C4"],
    ["C4", "D3"],
];

fn define(rule) {
    rule.without("size");
    rule.option("map", "plan", "The picture behind it").file("picture");
}

fn board(board) {
    board.clear();
    for spot in SPOTS {
        board.add(spot[0], spot[1], spot[2]);
    }
    for line in LINES {
        board.join(line[0], line[1]);
    }
}

fn setup(game) {
    game.put("black", "A4");
}

fn panels(game) {
    game.backdrop("map", #{ A1: [40, 120], C4: [120, 40] });
}
