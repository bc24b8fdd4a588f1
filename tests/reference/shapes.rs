//! Each board has the points and the neighbours that its description gives.

use std::collections::BTreeSet;

use super::board::{Board, Cell, Point};
use super::dice::Dice;
use super::rules::Rules;
use super::start;
use crate::harness::Folder;

/// The six neighbours of a cell in a honeycomb with slanted axes, in order round it.
const AROUND: [Cell; 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// Henka's board for the words after `new`.
pub fn henkas_board(folder: &Folder, line: &str) -> Board {
    let mut words = line.split(' ');
    let mut args = vec!["board", words.next().unwrap(), "--json"];
    args.extend(words.flat_map(|option| ["--set", option]));
    Board::from_json(&folder.run(&args).json())
}

/// Each point, paired with itself and with each neighbour, in order.
fn links(board: &Board) -> Vec<(&str, &str)> {
    let name = |point: Point| board.names[point].as_str();
    let from = |at: Point| board.neighbours[at].iter().map(move |&to| (name(at), name(to)));
    let mut links: Vec<_> = board.points().map(|point| (name(point), name(point))).collect();
    links.extend(board.points().flat_map(from));
    links.sort_unstable();
    links
}

/// The graph with these edges, whose points have no names worth comparing.
fn graph<T: Ord>(edges: &BTreeSet<[T; 2]>) -> Board {
    let points = Vec::from_iter(edges.iter().flatten().collect::<BTreeSet<_>>());
    let mut board = Board::default();
    board.names = vec![String::new(); points.len()];
    board.neighbours = vec![vec![]; points.len()];
    for edge in edges {
        let [from, to] = edge.each_ref().map(|end| points.binary_search(&end).unwrap());
        if !board.neighbours[from].contains(&to) {
            board.neighbours[from].push(to);
            board.neighbours[to].push(from);
        }
    }
    board
}

/// Whether two connected graphs are the same but for the names of their points.
fn are_alike(one: &Board, other: &Board) -> bool {
    let mut order = vec![0];
    for done in one.points() {
        let next = one.neighbours[order[done]].iter().filter(|point| !order.contains(point));
        order.extend(next.copied().collect::<Vec<_>>());
    }
    one.names.len() == other.names.len() && can_match(one, other, &order, &mut vec![])
}

/// Whether the rest of the points in `order` can be given `twins` in the other graph.
fn can_match(one: &Board, other: &Board, order: &[Point], twins: &mut Vec<Point>) -> bool {
    let Some(&point) = order.get(twins.len()) else { return true };
    let matched = order.iter().zip(twins.iter());
    let beside = matched.filter(|(earlier, _)| one.neighbours[point].contains(earlier));
    let beside: Vec<Point> = beside.map(|(_, &twin)| twin).collect();
    for twin in other.points() {
        let around = &other.neighbours[twin];
        if around.len() == one.neighbours[point].len()
            && beside.iter().all(|neighbour| around.contains(neighbour))
            && !twins.contains(&twin)
        {
            twins.push(twin);
            if can_match(one, other, order, twins) {
                return true;
            }
            twins.pop();
        }
    }
    false
}

/// The cells of a hexagon with `size` cells a side.
fn hexagon(size: i32) -> Vec<Cell> {
    let square = (-size..size).flat_map(|x| (-size..size).map(move |y| (x, y)));
    square.filter(|&(x, y)| x.abs().max(y.abs()).max((x + y).abs()) < size).collect()
}

fn beside((x, y): Cell, side: usize) -> Cell {
    (x + AROUND[side % 6].0, y + AROUND[side % 6].1)
}

#[test]
fn lattices_have_their_points_and_neighbours() {
    let lines = "go, go size=1, go size=27x2, go size=52, toroidal, toroidal size=3x4, holed, \
        holed size=9x7 hole=3, holed size=6 hole=1, ring, ring size=7x9 width=1";
    for line in lines.split(", ") {
        let (found, expected) =
            (henkas_board(&Folder::new(), line), start::lattice(&Rules::new(line)));
        assert_eq!(links(&found), links(&expected), "{line}");
    }
}

#[test]
fn hexagonal_is_the_corners_of_a_honeycomb() {
    for (line, size) in [("hexagonal", 5), ("hexagonal size=1", 1), ("hexagonal size=2", 2)] {
        let corner =
            |cell, side| BTreeSet::from([cell, beside(cell, side), beside(cell, side + 1)]);
        let rim = |cell| (0..6).map(move |side| [corner(cell, side), corner(cell, side + 1)]);
        let expected = graph(&hexagon(size).into_iter().flat_map(rim).collect());
        assert_eq!(expected.names.len() as i32, 6 * size * size);
        assert!(are_alike(&expected, &henkas_board(&Folder::new(), line)), "{line}");
    }
}

#[test]
fn triangular_is_a_hexagon_cut_into_triangles() {
    for (line, size) in [("triangular", 7), ("triangular size=2", 2), ("triangular size=3", 3)] {
        let cells = hexagon(size);
        let spokes = |&cell: &Cell| (0..6).map(move |side| [cell, beside(cell, side)]);
        let edges = cells.iter().flat_map(spokes).filter(|[_, to]| cells.contains(to));
        assert!(are_alike(&graph(&edges.collect()), &henkas_board(&Folder::new(), line)), "{line}");
    }
}

#[test]
fn round_is_rings_that_are_each_turned_half_a_step() {
    let boards =
        [("round", 9, 9), ("round rings=2 points=3", 2, 3), ("round rings=4 points=6", 4, 6)];
    for (line, rings, points) in boards {
        let mut edges = BTreeSet::new();
        for (ring, step) in (0..rings).flat_map(|ring| (0..points).map(move |step| (ring, step))) {
            let half_steps = 2 * step + ring % 2;
            let at = |ring, turn: i32| (ring, (half_steps + turn).rem_euclid(2 * points));
            if ring + 1 < rings {
                edges.extend([-1, 1].map(|turn| [at(ring, 0), at(ring + 1, turn)]));
            }
            if ring == 0 || ring + 1 == rings {
                edges.insert([at(ring, 0), at(ring, 2)]);
            }
        }
        assert!(are_alike(&graph(&edges), &henkas_board(&Folder::new(), line)), "{line}");
    }
}

#[test]
fn party_boards_are_connected_parts_of_a_lattice() {
    let whole = Board::lattice(25, 25, |_| true);
    for line in ["christmas-tree", "sinterklaas"] {
        let found = henkas_board(&Folder::new(), line);
        let is_kept = |cell| found.names.contains(&whole.names[whole.at(cell).unwrap()]);
        assert_eq!(links(&found), links(&Board::lattice(25, 25, is_kept)), "{line}");
        assert_eq!(found.regions(|_| true).len(), 1, "{line}");
    }
}

#[test]
fn a_graph_has_the_edges_of_its_file() {
    let (folder, mut dice) = (Folder::new(), Dice::new("graph", 0));
    let pairs = (0..60).map(|_| [0, 1].map(|_| format!("P{}", dice.below(20))));
    let edges: Vec<_> = pairs.filter(|[from, to]| from != to).collect();
    let written = |joint| edges.iter().map(|edge| edge.join(joint) + "\n").collect::<String>();
    folder.write("edges.txt", written(" "));
    folder.write("edges.dot", format!("graph {{\n{}}}\n", written(" -- ")));

    let both_ways = edges.iter().flat_map(|[a, b]| [(a, a), (a, b), (b, a), (b, b)]);
    let expected: BTreeSet<_> = both_ways.map(|(a, b)| (a.as_str(), b.as_str())).collect();
    for line in ["graph file=edges.txt", "graph file=edges.dot"] {
        assert_eq!(links(&henkas_board(&folder, line)), Vec::from_iter(expected.clone()), "{line}");
    }
}
