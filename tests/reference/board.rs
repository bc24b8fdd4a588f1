//! Points and their neighbours.

use std::collections::BTreeSet;

use serde_json::Value;

pub type Point = usize;
pub type Points = BTreeSet<Point>;
/// A column and a row, from 0 at the bottom left; or the difference of two such.
pub type Cell = (i32, i32);

/// Up, right, down, left.
pub const DIRECTIONS: [Cell; 4] = [(0, 1), (1, 0), (0, -1), (-1, 0)];
pub const DIAGONALS: [Cell; 4] = [(1, 1), (1, -1), (-1, -1), (-1, 1)];

#[derive(Clone, Default)]
pub struct Board {
    pub names: Vec<String>,
    pub neighbours: Vec<Vec<Point>>,
    /// Where each point lies, row by row. A board that is no square lattice has none.
    pub cells: Vec<Cell>,
    pub width: i32,
    pub height: i32,
    wraps: bool,
}

impl Board {
    /// A square lattice with only the cells that `keep` allows.
    pub fn lattice(width: i32, height: i32, keep: impl Fn(Cell) -> bool) -> Self {
        let rows = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
        let cells: Vec<Cell> = rows.filter(|&cell| keep(cell)).collect();
        let names = cells.iter().map(|&cell| cell_name(cell)).collect();
        let mut board = Self { names, cells, width, height, ..Self::default() };
        board.wrap(false);
        board
    }

    /// The graph that `henka board --json` printed.
    pub fn from_json(json: &Value) -> Self {
        let names = json["points"].as_array().unwrap().iter();
        let names: Vec<String> = names.map(|name| name.as_str().unwrap().to_owned()).collect();
        let mut board = Self { neighbours: vec![vec![]; names.len()], names, ..Self::default() };
        for edge in json["edges"].as_array().unwrap() {
            let [from, to] = [0, 1].map(|end| board.named(edge[end].as_str().unwrap()));
            board.neighbours[from].push(to);
            board.neighbours[to].push(from);
        }
        board
    }

    /// Joins or parts the opposite edges of a lattice.
    pub fn wrap(&mut self, wraps: bool) {
        self.wraps = wraps;
        let around = |point| DIRECTIONS.iter().filter_map(|&way| self.step(point, way)).collect();
        self.neighbours = self.points().map(around).collect();
    }

    pub fn points(&self) -> std::ops::Range<Point> {
        0..self.names.len()
    }

    pub fn named(&self, name: &str) -> Point {
        self.names.iter().position(|known| known == name).expect(name)
    }

    pub fn at(&self, (x, y): Cell) -> Option<Point> {
        let (x, y) =
            if self.wraps { (x.rem_euclid(self.width), y.rem_euclid(self.height)) } else { (x, y) };
        self.cells.binary_search_by_key(&(y, x), |&(x, y)| (y, x)).ok()
    }

    pub fn step(&self, point: Point, (right, up): Cell) -> Option<Point> {
        let (x, y) = self.cells[point];
        self.at((x + right, y + up))
    }

    pub fn centre(&self) -> Option<Point> {
        let odd = self.width % 2 == 1 && self.height % 2 == 1;
        self.at((self.width / 2, self.height / 2)).filter(|_| odd)
    }

    /// On which line a point lies, counted from the left, right, bottom and top edges.
    pub fn lines(&self, point: Point) -> [i32; 4] {
        let (x, y) = self.cells[point];
        [x + 1, self.width - x, y + 1, self.height - y]
    }

    /// All that can be reached from `start` by way of points that are `open`.
    pub fn flood(&self, start: Point, open: impl Fn(Point) -> bool) -> Vec<Point> {
        let mut is_found = vec![false; self.names.len()];
        is_found[start] = true;
        let (mut found, mut waiting) = (vec![], vec![start]);
        while let Some(point) = waiting.pop() {
            found.push(point);
            for &next in &self.neighbours[point] {
                if !is_found[next] && open(next) {
                    is_found[next] = true;
                    waiting.push(next);
                }
            }
        }
        found
    }

    /// The connected parts of the points that are `open`.
    pub fn regions(&self, open: impl Fn(Point) -> bool) -> Vec<Vec<Point>> {
        let mut left: Points = self.points().filter(|&point| open(point)).collect();
        let mut regions = vec![];
        while let Some(&start) = left.first() {
            let region = self.flood(start, &open);
            for point in &region {
                left.remove(point);
            }
            regions.push(region);
        }
        regions
    }

    /// Every neighbour of these points, perhaps more than once.
    pub fn around<'a>(&'a self, points: &'a [Point]) -> impl Iterator<Item = Point> + 'a {
        points.iter().flat_map(|&point| &self.neighbours[point]).copied()
    }
}

fn cell_name((x, y): Cell) -> String {
    let letter = |index: i32| char::from(b"ABCDEFGHJKLMNOPQRSTUVWXYZ"[index as usize]);
    match x / 25 {
        0 => format!("{}{}", letter(x), y + 1),
        lap => format!("{}{}{}", letter(lap - 1), letter(x % 25), y + 1),
    }
}
