//! Sierpiński go
//!
//! The board is a triangle made of three smaller ones that touch at their corners, again and again.
//!
//! Every point has four neighbours, but for the three outer corners, which have two. The default
//! board has 123 points.

fn define(rule) {
    rule.option("size", 4, "How often a triangle is made of three smaller ones").range(1, 6);
}

fn board(board) {
    let centres = [[0.0, 0.0]];
    for level in 0..board.option("size") {
        let side = 2.0 ** level;
        let right = centres.map(|at| [at[0] + side, at[1]]);
        let above = centres.map(|at| [at[0] + side / 2, at[1] + side * sqrt(3.0) / 2]);
        centres += right + above;
    }
    board.polygons(3, centres);
}
