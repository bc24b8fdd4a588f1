//! Drawings of boards that are not square lattices.

use std::sync::Arc;

use henka_board::{Board, Builder, Place, Point, column_name};
use henka_draw::{Diagram, Style, text};
use henka_stones::Colour;

fn graph(points: &[(&str, f32, f32)], edges: &[(usize, usize)]) -> Builder {
    let mut builder = Builder::new();
    for &(name, x, y) in points {
        builder.point(name, Some(Place { x, y })).unwrap();
    }
    edges.iter().for_each(|(a, b)| builder.join(Point::new(*a), Point::new(*b)).unwrap());
    builder
}

fn rings(count: usize, points: usize) -> Builder {
    let mut builder = Builder::new();
    let ring = |n| builder.circle(&column_name(n), points, 2.0 + n as f32, (n % 2) as f32 / 2.0);
    let rings: Vec<_> = (0..count).map(ring).collect::<Result<_, _>>().unwrap();
    rings.windows(2).for_each(|pair| builder.join_nearest(&pair[0], &pair[1], 2).unwrap());
    builder.join_loop(&rings[0]).unwrap();
    builder.join_loop(&rings[count - 1]).unwrap();
    builder
}

/// The board with one black stone.
fn drawn(board: &Board, stone: &str, style: Style) -> Vec<String> {
    let mut diagram = Diagram::new(Arc::new(board.clone()));
    diagram.stones.insert(board.point(stone).unwrap(), Colour::Black);
    text(&diagram, style).lines().map(str::to_owned).collect()
}

fn plain(builder: &Builder, stone: &str) -> Vec<String> {
    drawn(&builder.finish().unwrap(), stone, Style::Plain)
}

#[test]
fn a_honeycomb_is_drawn_as_hexagons_with_both_lines_of_a_row_numbered() {
    let expected = [
        r"   A B C",
        r"2    .    2",
        r"    / \",
        r"2  .   X  2",
        r"   |   |",
        r"1  .   .  1",
        r"    \ /",
        r"1    .    1",
        r"   A B C",
    ];
    assert_eq!(plain(&Builder::honeycomb(1).unwrap(), "C2"), expected);
}

#[test]
fn rings_are_unrolled_with_their_edges_across_the_cut() {
    let expected = [
        r"     1 1 2 2 3 3",
        r"B ~ ---.---X---.- ~ B",
        r"    \ / \ / \ / \",
        r"A ~ -.---.---.--- ~ A",
        r"     1 1 2 2 3 3",
    ];
    assert_eq!(plain(&rings(2, 3), "B2")[..5], expected);
}

#[test]
fn the_largest_regular_boards_have_every_edge_drawn() {
    let (honeycomb, triangles) = (Builder::honeycomb(26).unwrap(), Builder::triangles(37).unwrap());
    // Each edge that is not level is one stroke, and one at the cut of a ring is on both sides.
    let slopes_of_triangles = 2 * (3 * 37 * 37 - 5 * 37 + 2);
    let slopes_of_rings = 63 * (2 * 64 + 1);
    let boards = [(honeycomb, 9 * 26 * 26 - 3 * 26), (triangles, slopes_of_triangles)];
    for (builder, strokes) in boards.into_iter().chain([(rings(64, 64), slopes_of_rings)]) {
        let board = builder.finish().unwrap();
        let drawing = drawn(&board, board.name(Point::new(0)), Style::Plain).concat();
        assert_eq!(drawing.matches(['/', '\\', '|']).count(), strokes);
        assert!(!drawing.contains("joined"));
    }
}

#[test]
fn an_edge_that_would_pass_through_a_point_is_left_to_a_note() {
    let mut builder = Builder::triangles(2).unwrap();
    let [left, right] = ["A2", "E2"].map(|name| builder.point(name, None).unwrap());
    builder.join(left, right).unwrap();
    assert_eq!(plain(&builder, "C2").last().unwrap(), "Also joined: A2--E2");
}

#[test]
fn points_whose_names_are_no_coordinates_have_them_alongside() {
    let towns = [("Ely", 0.0, 0.0), ("Rye", 1.0, 0.0), ("Ayr", 1.0, 1.0)];
    let lines = plain(&graph(&towns, &[(0, 1), (1, 2)]), "rye");
    let (top, bottom) = (&lines[0], &lines[lines.len() - 1]);
    assert_eq!(top.trim(), ". AYR");
    assert!(bottom.starts_with("ELY .--") && bottom.ends_with("--X RYE"), "{bottom}");
    assert_eq!([top.find('.'), lines[1].find('|')], [bottom.find('X'); 2]);
}

#[test]
fn a_tangle_is_listed_with_what_is_on_each_neighbour() {
    let mut builder = Builder::new();
    let points = builder.circle("", 9, 2.0, 0.0).unwrap();
    builder.join_nearest(&points, &points, 8).unwrap();
    let lines = plain(&builder, "3");
    assert_eq!(lines.len(), 9);
    assert_eq!(lines[0], " . 1 --  . 2   X 3   . 4   . 5   . 6   . 7   . 8   . 9");
}

#[test]
fn any_small_graph_shows_each_name_and_stone_in_either_style() {
    for seed in 1..150_usize {
        let (count, mut builder) = (1 + seed % 17, Builder::new());
        for n in 0..count {
            let place = Place { x: (n * seed % 7) as f32, y: (n * n % 5) as f32 };
            let name = column_name(n) + ["", "碁", "_LONG_NAME"][seed % 3];
            let point = builder.point(&name, (n % 4 < seed % 5).then_some(place)).unwrap();
            for other in (0..n).filter(|other| (other * 7 + n * seed) % 11 < 1 + seed % 4) {
                builder.join(point, Point::new(other)).unwrap();
            }
        }
        let board = builder.finish().unwrap();
        for (style, stone) in [(Style::Plain, 'X'), (Style::Coloured, '●')] {
            let lines = drawn(&board, board.name(Point::new(0)), style);
            let drawing = lines.concat();
            assert!(drawing.contains(stone) && !lines.iter().any(|line| line.ends_with(' ')));
            let named = board.points().all(|point| drawing.contains(board.name(point)));
            assert!(named, "{}", lines.join("\n"));
        }
    }
}
