//! The board and the stones with which a game starts.

use super::board::{Board, Point};
use super::position::Colour::{self, Black, White};
use super::position::Position;
use super::rules::Rules;

/// Boards that are no square lattice. `shapes` checks them, and games take them from Henka.
pub const GRAPHS: [&str; 6] =
    ["hexagonal", "triangular", "round", "christmas-tree", "sinterklaas", "graph"];

pub fn lattice(rules: &Rules) -> Board {
    let size = rules.text("size");
    let (width, height) = size.split_once('x').unwrap_or((size, size));
    let (width, height): (i32, i32) = (width.parse().unwrap(), height.parse().unwrap());
    let mut board = Board::lattice(width, height, |(x, y)| {
        if rules.has("holed") {
            let hole: i32 = rules.number("hole");
            let middle = |side: i32| (side - hole) / 2..(side - hole) / 2 + hole;
            !(middle(width).contains(&x) && middle(height).contains(&y))
        } else if rules.has("ring") {
            x.min(y).min(width - 1 - x).min(height - 1 - y) < rules.number("width")
        } else {
            true
        }
    });
    if rules.has("toroidal") {
        board.wrap(true);
    }
    board
}

pub fn position(rules: &Rules, board: &Board) -> Position {
    let mut position = Position::empty(board);
    let mut lay = |colour, names: &str| {
        for name in names.split(',').filter(|name| !name.is_empty()) {
            position.put(board.named(name), colour);
        }
    };
    for colour in Colour::ALL {
        lay(colour, rules.text(colour.name()));
    }
    if rules.has("tibetan") {
        lay(Black, "C3,C11,G15,L3,P7,P15");
        lay(White, "C7,C15,G3,L15,P3,P11");
    }
    if !["", "none"].contains(&rules.text("opening")) {
        lay(Black, "E6,D4,F4");
    }
    match rules.text("opening") {
        "ladder" => lay(White, "E4"),
        "ladder-high" => lay(White, "E5"),
        _ => {}
    }
    for point in handicap(board, rules.number("handicap")) {
        position.put(point, Black);
    }
    for point in board.points().filter(|_| rules.has("living")) {
        if let Some(colour) = layout(rules.text("layout"), board, point) {
            position.put(point, colour);
        }
    }
    position
}

/// The fixed placement of GTP 2, section 4.1.1.
fn handicap(board: &Board, stones: usize) -> Vec<Point> {
    let lines = |side: i32| {
        let edge = if side < 13 { 2 } else { 3 };
        (edge, side / 2, side - 1 - edge)
    };
    let ((left, x, right), (bottom, y, top)) = (lines(board.width), lines(board.height));
    let corners = [(left, bottom), (right, top), (left, top), (right, bottom)];
    let mut cells = [corners, [(left, y), (right, y), (x, bottom), (x, top)]].concat();
    cells.truncate(stones);
    if stones >= 5 && stones % 2 == 1 {
        cells.truncate(stones - 1);
        cells.push((x, y));
    }
    cells.into_iter().map(|cell| board.at(cell).unwrap()).collect()
}

fn layout(name: &str, board: &Board, point: Point) -> Option<Colour> {
    let [left, right, bottom, top] = board.lines(point);
    let (across, up) = (left.min(right), bottom.min(top));
    let both_among = |lines: [i32; 2]| lines.contains(&across) && lines.contains(&up);
    let is_black = match name {
        "border" => across == 1 || up == 1,
        "open-corners" => (across == 1) != (up == 1),
        "corner" if (across, up) == (3, 3) => return Some(White),
        "cross" | "corner" => (left == right) != (bottom == top),
        "scattered" => both_among([4, 10]) || both_among([3, 7]),
        _ => panic!("no layout {name}"),
    };
    is_black.then_some(Black)
}
