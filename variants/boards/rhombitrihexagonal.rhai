//! Rhombitrihexagonal go
//!
//! The board is hexagons with squares and triangles between them, and a stone goes on any corner.
//!
//! A point inside has four neighbours, as in go, but lies on a triangle, two squares and a hexagon.
//! The default board has 114 points.

fn define(rule) {
    rule.option("size", 3, "How many hexagons each side of the board has").range(1, 15);
}

fn board(board) {
    let reach = board.option("size") - 1;
    let pitch = 1 + sqrt(3.0);
    let centres = [];
    for row in -reach..=reach {
        let last = 2 * reach - abs(row);
        for place in 0..=last {
            centres.push([pitch * (place - last / 2.0), pitch * row * sqrt(3.0) / 2]);
        }
    }
    board.polygons(6, centres);
    board.join_within(1);
}
