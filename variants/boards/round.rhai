//! Round go
//!
//! The board is rings of points with no centre and no edge: every point has four neighbours.
//!
//! Harald Schwarz's board. Alternate rings are turned half a step, and each point joins the two
//! nearest in each neighbouring ring. Only the innermost and outermost rings also join along
//! themselves. A point's letter is its ring, from the inside, and its number counts clockwise.

fn define(rule) {
    rule.without("size");
    rule.option("rings", 9, "How many rings there are").range(2, 52);
    rule.option("points", 9, "How many points each ring has").range(3, 52);
}

fn board(board) {
    let points = board.option("points");
    let rings = [];
    for n in 0..board.option("rings") {
        rings.push(board.circle(n + 1, points, points / 4.0 + n, (n % 2) / 2.0));
        if n > 0 {
            board.join_nearest(rings[n - 1], rings[n], 2);
        }
    }
    board.join_loop(rings[0]);
    board.join_loop(rings[-1]);
    board.curve_edges();
}
