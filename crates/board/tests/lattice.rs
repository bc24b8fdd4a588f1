//! Square lattices: names, holes, seams, handicaps and shapes.

use henka_board::{Board, BoardError, Builder, Offset, PointSet, Seam, Shape, Side, Symmetry};

fn neighbours(board: &Board, name: &str) -> PointSet {
    board.around(&board.points_named(name).unwrap())
}

fn glued(size: usize, seam: Seam) -> Board {
    let mut builder = Builder::grid(size, size).unwrap();
    builder.glue(Side::Left, Side::Right, seam).unwrap();
    builder.finish().unwrap()
}

#[test]
fn columns_skip_i_and_go_on_past_z() {
    let board = Board::rectangle(52, 1).unwrap();
    let names: Vec<&str> = board.points().map(|point| board.name(point)).collect();
    assert_eq!(names[7..9], ["H1", "J1"]);
    assert_eq!(names[24..27], ["Z1", "AA1", "AB1"]);
    assert_eq!(names[49..], ["AZ1", "BA1", "BB1"]);
}

#[test]
fn a_seam_joins_opposite_sides_and_a_twist_turns_one_over() {
    let (tube, strip) = (glued(5, Seam::Glued), glued(5, Seam::Twisted));
    assert_eq!(neighbours(&tube, "a1"), tube.points_named("A2 B1 E1").unwrap());
    assert_eq!(neighbours(&strip, "a1"), strip.points_named("A2 B1 E5").unwrap());
}

#[test]
fn points_round_a_hole_keep_their_names_and_a_ray_stops_at_it() {
    let mut builder = Builder::grid(5, 5).unwrap();
    builder.remove(&builder.draft().points_named("C3").unwrap());
    let board = builder.finish().unwrap();
    assert_eq!(neighbours(&board, "D3"), board.points_named("D2 D4 E3").unwrap());
    let ray = board.grid().unwrap().ray(board.point("A3").unwrap(), Offset::new(1, 0));
    assert_eq!(ray.collect::<PointSet>(), board.points_named("B3").unwrap());
}

#[test]
fn shifting_by_the_word_agrees_with_stepping_each_point() {
    for board in [glued(19, Seam::Twisted), Board::rectangle(52, 7).unwrap()] {
        let grid = board.grid().unwrap();
        let set: PointSet = board.points().filter(|point| point.index() % 7 < 2).collect();
        let each: PointSet = set.iter().flat_map(|p| board.neighbours(p).to_vec()).collect();
        assert_eq!(board.around(&set), &each - &set);
        for offset in Symmetry::ALL.images(Offset::new(3, 1)) {
            let mut shifted = PointSet::new();
            grid.shift_into(&set, offset, &mut shifted);
            assert_eq!(shifted, set.iter().filter_map(|p| grid.step(p, offset)).collect());
        }
    }
}

#[test]
fn handicaps_follow_the_gtp_table() {
    let board = Board::rectangle(19, 19).unwrap();
    let expect = |stones, names| {
        assert_eq!(board.grid().unwrap().handicap(stones), board.points_named(names));
    };
    expect(2, "D4 Q16");
    expect(3, "D4 Q16 D16");
    expect(5, "D4 Q16 D16 Q4 K10");
    expect(6, "D4 Q16 D16 Q4 D10 Q10");
    expect(8, "D4 Q16 D16 Q4 D10 Q10 K4 K16");
    for (size, stones) in [(6, 2), (7, 5), (18, 5), (19, 10), (19, 1)] {
        let refused = Board::rectangle(size, size).unwrap().grid().unwrap().handicap(stones);
        assert!(matches!(refused, Err(BoardError::Handicap(_))), "{size}, {stones}");
    }
}

#[test]
fn a_shape_with_no_symmetry_has_as_many_images_as_the_group_has_members() {
    let ell = Shape::from_picture("X./X./XX").unwrap();
    let images = Symmetry::NAMED.map(|(_, group)| ell.turned(group).len());
    assert_eq!(images, [8, 4, 4, 4, 2, 2, 2, 2, 2, 1]);
}

#[test]
fn a_picture_reads_the_same_spaced_or_indented() {
    let spaced = Shape::from_picture("\n   X . X\r\n   X X X\n").unwrap();
    assert_eq!(spaced.picture(), ["X.X", "XXX"]);
}

#[test]
fn a_chain_across_a_seam_keeps_its_shape() {
    let board = glued(5, Seam::Glued);
    let (grid, chain) = (board.grid().unwrap(), board.points_named("E1 A1 A2").unwrap());
    let shape = Shape::of(&chain, grid).unwrap();
    assert_eq!(shape.picture(), [".X", "XX"]);
    assert!(shape.covers(&chain, grid));
}
