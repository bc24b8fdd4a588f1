//! Drawings of square lattices.

use std::sync::Arc;

use henka_board::{Board, Builder, Seam, Side};
use henka_draw::{Diagram, Style, side_by_side, text};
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
    diagram.marks.insert(board.point("B4").unwrap(), "pink".into());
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
        "    A B C",
        "    ~ ~ ~",
        "3 ~ . . . ~ 3",
        "2 ~ .   . ~ 2",
        "1 ~ . . . ~ 1",
        "    ~ ~ ~",
        "    A B C",
        "~ left joins right reversed, top joins bottom",
        "Also joined: A2--B3",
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
