//! Cube go
//!
//! The board is the six faces of a cube, on which every point has four neighbours.
//!
//! It is drawn unfolded: four faces in a band round the cube, with the top above the second and the
//! bottom below it. Each face has its own points, and lines run on over the cube's edges.
//!
//! Ruling: rules that go by rows and columns do not combine with it, since those turn at the edges.

fn define(rule) {
    rule.option("size", 5, "How many points each side of a face has").range(1, 13);
    rule.takes_away("lattice");
    rule.takes_away("sides");
}

// A face of the unfolded cube, by how many faces lie to its left and below it.
fn face(board, right, up) {
    let size = board.option("size");
    board.block(right * size + 1, up * size + 1, (right + 1) * size, (up + 1) * size)
}

fn board(board) {
    let size = board.option("size");
    board.lattice(4 * size, 3 * size);
    let band = [0, 1, 2, 3].map(|right| face(board, right, 1));
    let tops = band.map(|face| face & board.row(2 * size));
    let bottoms = band.map(|face| face & board.row(size + 1));
    let top = face(board, 1, 2);
    let bottom = face(board, 1, 0);
    board.remove(board.points - top - bottom - board.block(1, size + 1, 4 * size, 2 * size));
    board.glue("left", "right");
    board.sew_reversed(top & board.column(size + 1), tops[0]);
    board.sew(top & board.column(2 * size), tops[2]);
    board.sew_reversed(top & board.side("top"), tops[3]);
    board.sew(bottom & board.column(size + 1), bottoms[0]);
    board.sew_reversed(bottom & board.column(2 * size), bottoms[2]);
    board.sew_reversed(bottom & board.side("bottom"), bottoms[3]);
}
