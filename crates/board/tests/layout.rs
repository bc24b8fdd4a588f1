//! Places for points that have none, and the scale of those that have.

use henka_board::{Board, BoardError, Builder, MAX_POINTS, Place, Point};

type Edges = Vec<(usize, usize)>;

fn graph(count: usize, edges: Edges, given: &[(usize, f32, f32)]) -> Board {
    let mut builder = Builder::new();
    for index in 0..count {
        let place = given.iter().find(|at| at.0 == index).map(|&(_, x, y)| Place { x, y });
        builder.point(&index.to_string(), place).unwrap();
    }
    for (a, b) in edges.into_iter().filter(|(a, b)| a != b) {
        builder.join(Point::new(a), Point::new(b)).unwrap();
    }
    builder.finish().unwrap()
}

fn path(count: usize) -> Edges {
    (1..count).map(|n| (n - 1, n)).collect()
}

fn without_places(board: &Board) -> Board {
    graph(board.len(), board.edges().map(|(a, b)| (a.index(), b.index())).collect(), &[])
}

fn places(board: &Board) -> Vec<Place> {
    board.points().map(|point| board.place(point)).collect()
}

fn assert_roomy(board: &Board) {
    let places = places(board);
    for (index, place) in places.iter().enumerate() {
        assert!(place.is_finite(), "{place:?}");
        assert!(places[..index].iter().all(|other| place.distance(*other) > 0.7), "{index}");
    }
}

#[test]
fn a_flat_graph_is_unfolded_with_neighbours_about_one_apart() {
    let flat =
        [Builder::grid(9, 9), Builder::grid(52, 52), Builder::honeycomb(5), Builder::triangles(7)];
    let flat = flat.map(|builder| without_places(&builder.unwrap().finish().unwrap()));
    let ring = graph(30, [path(30), vec![(29, 0)]].concat(), &[]);
    for board in flat.into_iter().chain([ring, graph(MAX_POINTS, path(MAX_POINTS), &[])]) {
        assert_roomy(&board);
        for (a, b) in board.edges() {
            let length = board.place(a).distance(board.place(b));
            assert!((0.7..1.7).contains(&length), "{length} among {} points", board.len());
        }
    }
}

#[test]
fn stones_never_overlap_however_tangled_or_scattered_the_graph() {
    let star = (1..MAX_POINTS).map(|leaf| (0, leaf)).collect();
    let tree = (1..MAX_POINTS).map(|child| (child / 2, child)).collect();
    let complete = (0..240).flat_map(|a| (0..a).map(move |b| (a, b))).collect();
    let tangle = (0..30_000).map(|n| (n % MAX_POINTS, n * n % 4093)).collect();
    let pairs = (0..1000).map(|n| (2 * n, 2 * n + 1)).collect();
    for edges in [star, tree, complete, tangle, pairs, Vec::new()] {
        assert_roomy(&graph(MAX_POINTS, edges, &[]));
    }
    (1..6).for_each(|count| assert_roomy(&graph(count, path(count), &[])));
}

#[test]
fn given_places_keep_their_shape_in_any_unit() {
    for unit in [1e-20, 0.001, 72.0, 1e12] {
        let board = graph(3, path(3), &[(0, 0.0, 0.0), (1, unit, 0.0), (2, unit, 2.0 * unit)]);
        let expected = [(0.0, 0.0), (1.0, 0.0), (1.0, 2.0)].map(|(x, y)| Place { x, y });
        assert!(places(&board).iter().zip(expected).all(|(at, to)| at.distance(to) < 1e-4));
    }
}

#[test]
fn points_without_a_place_are_fitted_between_those_with_one() {
    let board = graph(6, path(5), &[(0, 0.0, 0.0), (4, 400.0, 0.0)]);
    assert_roomy(&board);
    for (index, place) in places(&board)[..5].iter().enumerate() {
        assert!(place.distance(Place { x: index as f32, y: 0.0 }) < 0.3, "{place:?}");
    }
}

#[test]
fn a_lone_place_far_from_the_origin_leaves_room_for_its_neighbours() {
    assert_roomy(&graph(9, path(9), &[(0, f32::MAX, f32::MIN)]));
}

#[test]
fn a_place_that_is_no_number_is_refused() {
    for x in [f32::NAN, f32::INFINITY] {
        let refused = Builder::new().point("a", Some(Place { x, y: 0.0 }));
        assert_eq!(refused, Err(BoardError::BadPlace("A".into())));
    }
}
