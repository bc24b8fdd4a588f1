//! Tilings, circles and what a drawing asks of a board.

use henka_board::{Board, BoardError, Builder, Place, PointSet, column_name};

/// How many points have 0, 1, … 6 neighbours.
fn degrees(board: &Board) -> [usize; 7] {
    let count = |degree| board.points().filter(|p| board.neighbours(*p).len() == degree).count();
    std::array::from_fn(count)
}

fn rings(count: usize, points: usize) -> Board {
    let mut builder = Builder::new();
    let ring = |n| builder.circle(&column_name(n), points, 2.0 + n as f32, (n % 2) as f32 / 2.0);
    let rings: Vec<PointSet> = (0..count).map(ring).collect::<Result<_, _>>().unwrap();
    rings.windows(2).for_each(|pair| builder.join_nearest(&pair[0], &pair[1], 2).unwrap());
    builder.join_loop(&rings[0]).unwrap();
    builder.join_loop(&rings[count - 1]).unwrap();
    builder.curve_edges();
    builder.finish().unwrap()
}

#[test]
fn a_honeycomb_has_six_times_its_side_squared_in_corners() {
    for side in [1, 2, 5, 26] {
        let board = Builder::honeycomb(side).unwrap().finish().unwrap();
        assert_eq!(degrees(&board), [0, 0, 6 * side, 6 * side * (side - 1), 0, 0, 0]);
    }
}

#[test]
fn a_hexagon_of_triangles_has_six_corners_and_six_neighbours_inside() {
    for side in [2, 7, 37] {
        let board = Builder::triangles(side).unwrap().finish().unwrap();
        let inside = 3 * (side - 1) * (side - 2) + 1;
        assert_eq!(degrees(&board), [0, 0, 0, 6, 6 * (side - 2), 0, inside]);
    }
}

#[test]
fn a_size_past_the_limit_is_refused() {
    for size in [0, 27, usize::MAX] {
        assert_eq!(Builder::honeycomb(size).err(), Some(BoardError::BadSide { size, most: 26 }));
    }
    assert_eq!(Builder::triangles(38).err(), Some(BoardError::BadSide { size: 38, most: 37 }));
    assert_eq!(Builder::new().circle("A", usize::MAX, 1.0, 0.0), Err(BoardError::TooManyPoints));
}

#[test]
fn rings_turned_by_half_steps_give_every_point_four_neighbours() {
    for (count, points) in [(9, 9), (2, 3), (64, 64), (4, 1024)] {
        assert_eq!(degrees(&rings(count, points)), [0, 0, 0, 0, count * points, 0, 0]);
    }
    let board = rings(9, 9);
    let around = board.around(&board.points_named("C1").unwrap());
    assert_eq!(around, board.points_named("B9 B1 D9 D1").unwrap());
}

#[test]
fn a_curved_edge_keeps_to_its_circle_and_goes_the_short_way() {
    let board = rings(9, 9);
    let [a, b] = ["J9", "J1"].map(|name| board.point(name).unwrap());
    let path = board.edge_path(a, b);
    assert_eq!((path[0], path[path.len() - 1]), (board.place(a), board.place(b)));
    let on_arc = |at: &Place| (at.radius() - path[0].radius()).abs() < 1e-3 && at.y > 0.0;
    assert!(path.len() > 2 && path.iter().all(on_arc));
}

#[test]
fn star_points_are_where_a_real_board_has_them() {
    let usual = [(19, "D4 K4 Q4 D10 K10 Q10 D16 K16 Q16"), (13, "D4 K4 G7 D10 K10")];
    for (size, names) in usual.into_iter().chain([(9, "C3 G3 E5 C7 G7"), (3, "")]) {
        let board = Board::rectangle(size, size).unwrap();
        assert_eq!(Ok(board.star_points()), board.points_named(names));
    }
}
