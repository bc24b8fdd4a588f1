//! Two boards, with pieces to drop.

use super::{COUNT, trial};

const SYMMETRIES: &str = "|rotations|rectangle|diagonals|half-turn|mirror-left-right|\
    mirror-top-bottom|diagonal|antidiagonal|none";

#[test]
fn bughouse() {
    trial(&format!(
        "bughouse size=3|4|4x3 timing=|independent cross_ko=|shape {COUNT} symmetry={SYMMETRIES}"
    ))
    .games(14)
    .must_see(&[
        "large drop",
        "drop forbidden",
        "drop suicide",
        "drop occupied",
        "exact count",
    ]);
}

/// Black can at once take a piece that differs from each of its images.
#[test]
fn bughouse_under_each_symmetry() {
    for symmetry in SYMMETRIES.split('|') {
        let stones = "white=B2,B3,B4,C2 black=A2,A3,A4,B5,C4,C3,B1,C1";
        trial(&format!("bughouse|bughouse+toroidal size=5 {stones} symmetry={symmetry}"))
            .games(2)
            .length(10)
            .crowding(0)
            .must_see(&["large piece in hand"]);
    }
}

#[test]
fn bughouse_kos() {
    trial("bughouse size=2|3x1|4x1|2x3 timing=|independent cross_ko=|shape suicide=||true")
        .games(18)
        .must_see(&["total ko", "simple ko", "play ko", "drop ko"]);
}

/// Black can take two stones with a chain of two, which is then in atari.
#[test]
fn bughouse_shape_ko() {
    trial("bughouse size=6x1 black=D1 white=A1,B1,E1 cross_ko=shape timing=|independent")
        .games(6)
        .length(12)
        .crowding(0)
        .must_see(&["shape ko"]);
}

#[test]
fn bughouse_on_a_torus() {
    trial(&format!(
        "bughouse+toroidal size=3|4 timing=|independent cross_ko=|shape symmetry={SYMMETRIES}"
    ))
    .games(6)
    .must_see(&["drop"]);
}
