//! Boards that change in play, and boards side by side.

use henka_board::{Board, BoardError, Builder, Edge, Edit, Offset, Place, PointSet};

fn names(board: &Board, points: &PointSet) -> String {
    points.iter().map(|point| board.name(point)).collect::<Vec<_>>().join(" ")
}

fn neighbours(board: &Board, name: &str) -> String {
    names(board, &board.around(&board.points_named(name).unwrap()))
}

#[test]
fn an_edge_comes_and_goes() {
    let board = Board::rectangle(3, 3).unwrap();
    let [a1, b1, c3] = ["A1", "B1", "C3"].map(|name| board.point(name).unwrap());
    let bridged = board.edited(&Edit::Join(c3, a1, Edge::LINE)).unwrap();
    assert_eq!(neighbours(&bridged, "A1"), "B1 A2 C3");
    assert_eq!(neighbours(&bridged.edited(&Edit::Cut(a1, b1)).unwrap(), "A1"), "A2 C3");
}

#[test]
fn a_missing_point_keeps_its_number_and_comes_back_with_its_edges() {
    let board = Board::rectangle(3, 3).unwrap();
    let centre = board.points_named("B2").unwrap();
    let holed = board.edited(&Edit::Remove(centre.clone())).unwrap();
    assert_eq!(holed.point("B2"), Err(BoardError::Missing("B2".into())));
    assert_eq!(holed.point("C3"), board.point("C3"));
    assert_eq!((neighbours(&holed, "B1"), holed.missing()), ("A1 C1".into(), centre.clone()));
    assert_eq!(holed.grid().unwrap().at(1, 1), None);
    assert_eq!(neighbours(&holed.edited(&Edit::Restore(centre)).unwrap(), "B1"), "A1 C1 B2");
}

#[test]
fn a_new_point_is_drawn_where_it_is_put() {
    let place = Place { x: -1.0, y: 0.0 };
    let board = Board::rectangle(2, 2).unwrap().edited(&Edit::Add("quay".into(), place)).unwrap();
    assert_eq!(board.place(board.point("QUAY").unwrap()), place);
    assert!(board.grid().is_none());
}

#[test]
fn a_board_with_fewer_points_takes_the_numbers_of_the_whole() {
    let (whole, mut builder) = (Board::rectangle(3, 3).unwrap(), Builder::grid(3, 3).unwrap());
    builder.remove(&whole.points_named("A1").unwrap());
    let cornerless = builder.finish().unwrap();
    let renumbered = cornerless.numbered_as(&whole).unwrap();
    assert_eq!(renumbered.point("C3"), whole.point("C3"));
    assert_eq!(neighbours(&renumbered, "B1"), "C1 B2");
    assert!(whole.numbered_as(&cornerless).is_none());
}

#[test]
fn boards_side_by_side_keep_their_own_lattices() {
    let boards = [2, 3].map(|side| Board::rectangle(side, side).unwrap());
    let board = Board::side_by_side(boards.into()).unwrap();
    let (grid, [edge, centre]) =
        (board.grid().unwrap(), ["1:B1", "2:B2"].map(|it| board.point(it).unwrap()));
    assert_eq!(neighbours(&board, "2:A1"), "2:B1 2:A2");
    assert_eq!(grid.step(edge, Offset::new(1, 0)), None);
    assert_eq!(grid.step(centre, Offset::new(1, 1)), board.point("2:C3").ok());
    assert_eq!((board.part_of(centre), grid.line_at(centre)), (1, 2));
    assert!(board.point("1:C3").unwrap_err().to_string().starts_with("on board 1 there is no"));
}
