//! Drawings of square lattices.

use std::sync::Arc;

use henka_board::{Board, Builder, Edge, Edit, Seam, Side};
use henka_draw::{Diagram, Style, side_by_side, text};
use henka_scene::{Figure, Line, Tint, Zone};
use henka_stones::Colour;

fn with_stones(board: Board, stones: &[(Colour, &str)]) -> Diagram {
    let mut diagram = Diagram::new(Arc::new(board));
    for (colour, names) in stones {
        let points = diagram.board.points_named(names).unwrap();
        diagram.stones.extend(points.iter().map(|point| (point, *colour)));
    }
    diagram
}

fn plain(diagram: &Diagram) -> Vec<String> {
    text(diagram, Style::Plain).lines().map(str::to_owned).collect()
}

#[test]
fn the_last_move_dead_stones_marks_and_territory_each_have_a_sign() {
    let stones = [(Colour::Black, "A1 B1 D4"), (Colour::White, "E5 B4")];
    let mut diagram = with_stones(Board::rectangle(5, 5).unwrap(), &stones);
    let board = diagram.board.clone();
    diagram.last = board.points_named("A1 B1").unwrap();
    diagram.dead = board.points_named("E5").unwrap();
    diagram.mark(board.point("B4").unwrap(), "pink");
    diagram.territory.insert(board.point("E4").unwrap(), Colour::Black);
    let expected = [
        "  A B C D E",
        "5 . . . .[O]5",
        "4 .<O>. X x 4",
        "3 . . + . . 3",
        "2 . . . . . 2",
        "1(X X). . . 1",
        "  A B C D E",
        "< > pink: B4",
        "[ ] dead: E5",
        "Territory: x black",
    ];
    assert_eq!(plain(&diagram), expected);
}

#[test]
fn every_colour_has_its_own_letter() {
    let names = ["A1", "B1", "C1", "D1", "E1", "F1", "G1", "H1"];
    let stones: Vec<_> = Colour::ALL.into_iter().zip(names).collect();
    let diagram = with_stones(Board::rectangle(8, 1).unwrap(), &stones);
    assert_eq!(plain(&diagram)[1], "1 X O R B G Y # ? 1");
}

#[test]
fn holes_seams_and_changed_edges_are_all_shown() {
    let mut builder = Builder::grid(3, 3).unwrap();
    builder.glue(Side::Left, Side::Right, Seam::Twisted).unwrap();
    builder.glue(Side::Top, Side::Bottom, Seam::Glued).unwrap();
    let [a1, a2, b3] = ["A1", "A2", "B3"].map(|name| builder.point(name, None).unwrap());
    builder.cut(a1, a2);
    builder.join(a2, b3).unwrap();
    builder.remove(&builder.draft().points_named("B2").unwrap());
    let expected = [
        "    A   B   C",
        "    ~   ~   ~",
        "3 ~ .   .=1 .   ~ 3",
        "2 ~ .=1     .   ~ 2",
        "1 ~ .   .   .   ~ 1",
        "    ~   ~   ~",
        "    A   B   C",
        "~ left joins right reversed, top joins bottom",
        "Bridges: A2--B3(=1)",
        "Not joined: A1--A2",
    ];
    assert_eq!(plain(&with_stones(builder.finish().unwrap(), &[])), expected);
}

#[test]
fn a_column_of_two_letters_is_read_downwards() {
    let lines = plain(&with_stones(Board::rectangle(27, 1).unwrap(), &[]));
    let ends: Vec<&str> = lines.iter().map(|line| &line[50..]).collect();
    assert_eq!(ends, ["  A A", "Z A B", ". . . 1", "Z A A", "  A B"]);
}

#[test]
fn blocks_line_up_whatever_their_colour_codes_and_heights() {
    let blocks = ["\x1b[31mab\x1b[0m\n碁\n".to_owned(), "1\n2\n3".to_owned()];
    assert_eq!(side_by_side(&blocks), "\x1b[31mab\x1b[0m   1\n碁   2\n     3\n");
}

#[test]
fn text_and_further_colours_follow_their_points_in_widened_columns() {
    let mut diagram = with_stones(Board::rectangle(3, 2).unwrap(), &[(Colour::Black, "A1 B2")]);
    let at = |name| diagram.board.point(name).unwrap();
    let (a1, b2, c1) = (at("A1"), at("B2"), at("C1"));
    diagram.mark(a1, "3");
    diagram.mark(c1, "爆発");
    diagram.further.insert(b2, [Colour::Red].into_iter().collect());
    diagram.last.insert(a1);
    let expected =
        ["  A     B     C", "2 .     Xr    .     2", "1(X3)   .     .爆発 1", "  A     B     C"];
    assert_eq!(plain(&diagram), expected);
}

#[test]
fn zones_fog_and_arrows_replace_empty_points_and_have_notes() {
    let mut diagram = with_stones(Board::rectangle(4, 3).unwrap(), &[(Colour::White, "A1 A3")]);
    let board = diagram.board.clone();
    let (points, tint) = (board.points_named("A3 B3").unwrap(), Tint::RED);
    let [from, to] = ["A1", "C1"].map(|name| board.point(name).unwrap());
    diagram.add(Figure::Zone(Zone { points, tint, caption: "hot".into() }));
    diagram.add(Figure::Fog(board.points_named("D2 D3").unwrap()));
    diagram.add(Figure::Line(Line { from, to, tint, is_arrow: true }));
    let expected = [
        "  A B C D",
        "3 O : . % 3",
        "2 . . . % 2",
        "1 O > > . 1",
        "  A B C D",
        ": hot, and at: A3",
        "% fog",
        "Arrows: A1->C1",
    ];
    assert_eq!(plain(&diagram), expected);
}

#[test]
fn a_board_is_drawn_as_it_has_been_changed_in_play() {
    let board = Board::rectangle(3, 3).unwrap();
    let at = |name| board.point(name).unwrap();
    let edits = [
        Edit::Join(at("A1"), at("C1"), Edge::LINE),
        Edit::Cut(at("A3"), at("B3")),
        Edit::Remove(board.points_named("B2").unwrap()),
    ];
    let changed = edits.iter().fold(board.clone(), |board, edit| board.edited(edit).unwrap());
    let expected = [
        "  A   B   C",
        "3 .   .   .   3",
        "2 .       .   2",
        "1 .=1 .   .=1 1",
        "  A   B   C",
        "Bridges: A1--C1(=1)",
        "Not joined: A3--B3",
    ];
    assert_eq!(plain(&with_stones(changed, &[])), expected);
}
