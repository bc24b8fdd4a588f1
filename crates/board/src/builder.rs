//! A board under construction.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use petgraph::stable_graph::{NodeIndex, StableUnGraph};

use crate::board::Atlas;
use crate::{
    Board, BoardError, Edge, Grid, MAX_EDGES, MAX_NAME, MAX_POINTS, MAX_SIDE, Offset, Place, Point,
    PointSet, Seam, Shape, Side, column_name,
};

#[derive(Debug, Clone)]
struct Node {
    name: String,
    place: Option<Place>,
    removed: bool,
}

/// A graph that can still change. Its points keep their numbers until [`Builder::finish`].
#[derive(Debug, Clone, Default)]
pub struct Builder {
    graph: StableUnGraph<Node, Edge>,
    by_name: BTreeMap<String, Point>,
    /// While set, point `n` lies in column `n % width` and row `n / width`.
    lattice: Option<Lattice>,
    curved: bool,
}

#[derive(Debug, Clone, Copy)]
struct Lattice {
    width: usize,
    seams: [Seam; 2],
}

fn node(point: Point) -> NodeIndex {
    NodeIndex::new(point.index())
}

/// A point's name in upper case, if it and its place will do.
pub(crate) fn checked_name(name: &str, place: Option<Place>) -> Result<String, BoardError> {
    let name = name.to_uppercase();
    let breaks_a_line = |c: char| c.is_whitespace() || c.is_control() || c == ',' || c == '"';
    if place.is_some_and(|place| !place.is_finite()) {
        Err(BoardError::BadPlace(henka_text::clipped(&name)))
    } else if !(1..=MAX_NAME).contains(&name.chars().count()) || name.contains(breaks_a_line) {
        Err(BoardError::BadName(henka_text::clipped(&name)))
    } else {
        Ok(name)
    }
}

impl Builder {
    /// A graph with no points yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// A square lattice.
    pub fn grid(width: usize, height: usize) -> Result<Self, BoardError> {
        if [width, height].iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
            return Err(BoardError::BadSize(width, height));
        }
        let mut builder = Self::new();
        for index in 0..width * height {
            let (column, row) = (index % width, index / width);
            let name = format!("{}{}", column_name(column), row + 1);
            let point = builder.point(&name, Some(Place { x: column as f32, y: row as f32 }))?;
            if row > 0 {
                builder.join(point, Point::new(index - width))?;
            }
            if column > 0 {
                builder.join(point, Point::new(index - 1))?;
            }
        }
        builder.lattice = Some(Lattice { width, seams: [Seam::Open; 2] });
        Ok(builder)
    }

    /// The part of a square lattice that a shape covers.
    pub fn shaped(shape: &Shape) -> Result<Self, BoardError> {
        let (width, height) = shape.extent();
        let mut builder = Self::grid(width, height)?;
        let mut outside: PointSet = (0..width * height).map(Point::new).collect();
        for cell in shape.cells() {
            outside.remove(Point::new(cell.y as usize * width + cell.x as usize));
        }
        builder.remove(&outside);
        Ok(builder)
    }

    /// The point of this name, which is added if it is new. A lattice that gains a point is a
    /// lattice no longer.
    pub fn point(&mut self, name: &str, place: Option<Place>) -> Result<Point, BoardError> {
        let name = checked_name(name, place)?;
        if let Some(&point) = self.by_name.get(&name) {
            let known = &mut self.graph[node(point)];
            known.place = place.or(known.place);
            return Ok(point);
        }
        if self.graph.node_count() == MAX_POINTS {
            return Err(BoardError::TooManyPoints);
        }
        let point = Point::new(self.graph.node_count());
        self.by_name.insert(name.clone(), point);
        self.graph.add_node(Node { name, place, removed: false });
        self.lattice = None;
        Ok(point)
    }

    /// Joins two points, unless they are joined already.
    pub fn join(&mut self, a: Point, b: Point) -> Result<(), BoardError> {
        self.join_by(a, b, Edge::LINE)
    }

    /// Gives two points an edge, in addition to what they have.
    pub fn join_by(&mut self, a: Point, b: Point, edge: Edge) -> Result<(), BoardError> {
        if a == b {
            return Err(BoardError::Loop(self.graph[node(a)].name.clone()));
        }
        match self.graph.find_edge(node(a), node(b)) {
            Some(known) => self.graph[known] = self.graph[known] | edge,
            None => drop(self.graph.add_edge(node(a), node(b), edge)),
        }
        if self.graph.edge_count() > MAX_EDGES {
            return Err(BoardError::TooManyEdges);
        }
        Ok(())
    }

    /// Joins points in a loop: each to the next, and the last to the first.
    pub fn join_loop(&mut self, points: &PointSet) -> Result<(), BoardError> {
        let next = points.iter().skip(1).chain(points.first());
        points.iter().zip(next).filter(|(a, b)| a != b).try_for_each(|(a, b)| self.join(a, b))
    }

    /// Joins each point of `from` to the `count` points of `to` that are placed nearest to it.
    /// Points that were given no place are left alone.
    pub fn join_nearest(
        &mut self,
        from: &PointSet,
        to: &PointSet,
        count: usize,
    ) -> Result<(), BoardError> {
        let (from, to) = (self.placed(from.iter()), self.placed(to.iter()));
        for (point, place) in from {
            let others = to.iter().filter(|(other, _)| *other != point);
            let mut others: Vec<_> = others.map(|(p, at)| (place.distance(*at), *p)).collect();
            if count < others.len() {
                others
                    .select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
            }
            others.iter().take(count).try_for_each(|(_, other)| self.join(point, *other))?;
        }
        Ok(())
    }

    /// Joins every two points that are placed no further apart than this, give or take rounding.
    pub fn join_within(&mut self, distance: f32) -> Result<(), BoardError> {
        let placed = self.placed(self.numbers());
        for (index, (point, place)) in placed.iter().enumerate() {
            let mut near =
                placed[..index].iter().filter(|it| place.distance(it.1) <= distance * 1.01);
            near.try_for_each(|(other, _)| self.join(*point, *other))?;
        }
        Ok(())
    }

    fn placed(&self, points: impl Iterator<Item = Point>) -> Vec<(Point, Place)> {
        let place = |point| self.graph.node_weight(node(point))?.place;
        points.filter_map(|point| Some((point, place(point)?))).collect()
    }

    /// Has every edge drawn as an arc that winds round the origin.
    pub fn curve_edges(&mut self) {
        self.curved = true;
    }

    /// Takes away the edge between two points, if there is one.
    pub fn cut(&mut self, a: Point, b: Point) {
        if let Some(edge) = self.graph.find_edge(node(a), node(b)) {
            self.graph.remove_edge(edge);
        }
    }

    /// Keeps two neighbours' stones from being one chain. Each still breathes through the other.
    pub fn unlink(&mut self, a: Point, b: Point) {
        if let Some(edge) = self.graph.find_edge(node(a), node(b)) {
            self.graph[edge].links = false;
        }
    }

    /// Takes points away with their edges. The others keep their names.
    pub fn remove(&mut self, points: &PointSet) {
        for point in points.iter() {
            if let Some(gone) = self.graph.node_weight_mut(node(point)) {
                gone.removed = true;
                self.by_name.remove(&gone.name);
            }
        }
    }

    /// Joins a side of a lattice to the opposite one.
    pub fn glue(&mut self, a: Side, b: Side, seam: Seam) -> Result<(), BoardError> {
        let lattice = self.lattice.as_mut().ok_or(BoardError::NoGrid)?;
        let (axis, length, outward) = match (a, b) {
            (Side::Left, Side::Right) | (Side::Right, Side::Left) => {
                (0, lattice.width, Offset::new(1, 0))
            }
            (Side::Top, Side::Bottom) | (Side::Bottom, Side::Top) => {
                (1, self.graph.node_count() / lattice.width, Offset::new(0, 1))
            }
            _ => return Err(BoardError::NotOpposite),
        };
        if length < 3 {
            return Err(BoardError::TooNarrowToGlue(length));
        }
        lattice.seams[axis] = seam;
        let grid = self.lay_grid(Some).ok_or(BoardError::NoGrid)?;
        for point in grid.line_from([Side::Right, Side::Top][axis], 1).iter() {
            if let Some(beyond) = grid.step(point, outward) {
                self.join(point, beyond)?;
            }
        }
        Ok(())
    }

    /// The graph so far, under this builder's point numbers, to ask questions of.
    pub fn draft(&self) -> Board {
        self.freeze(&self.numbers().collect::<Vec<_>>())
    }

    /// The finished board, with its points numbered afresh.
    pub fn finish(&self) -> Result<Board, BoardError> {
        let kept: Vec<Point> = self.numbers().filter(|point| self.has(*point)).collect();
        if kept.is_empty() {
            return Err(BoardError::Empty);
        }
        Ok(self.freeze(&kept))
    }

    fn numbers(&self) -> impl Iterator<Item = Point> + use<> {
        (0..self.graph.node_count()).map(Point::new)
    }

    fn has(&self, point: Point) -> bool {
        !self.graph[node(point)].removed
    }

    fn lay_grid(&self, renumber: impl Fn(Point) -> Option<Point>) -> Option<Grid> {
        let Lattice { width, seams } = self.lattice?;
        let cells = self.numbers().map(|point| renumber(point).filter(|_| self.has(point)));
        Some(Grid::new(width, cells.collect(), seams))
    }

    /// A board whose point `n` is `order[n]`.
    fn freeze(&self, order: &[Point]) -> Board {
        let renumber = |old: Point| {
            let new = order.binary_search(&old).ok().filter(|_| self.has(old));
            new.map(Point::new)
        };
        let wire = |edge| {
            let (a, b) = self.graph.edge_endpoints(edge)?;
            let [a, b] = [a, b].map(|end| renumber(Point::new(end.index())));
            Some(([a?.min(b?), a?.max(b?)], self.graph[edge]))
        };
        let mut wires: Vec<_> = self.graph.edge_indices().filter_map(wire).collect();
        wires.sort_unstable_by_key(|wire| wire.0);

        let nodes = || order.iter().map(|old| &self.graph[node(*old)]);
        let named = self.by_name.iter();
        let grid = self.lay_grid(renumber).map(Arc::new);
        let atlas = Atlas {
            names: nodes().map(|node| node.name.clone()).collect(),
            by_name: named
                .filter_map(|(name, old)| Some((name.clone(), renumber(*old)?)))
                .collect(),
            given_places: nodes().map(|node| node.place).collect(),
            places: OnceLock::new(),
            curved: self.curved,
            lattice: grid.clone(),
            parts: Vec::new(),
        };
        let all = order.iter().filter_map(|old| renumber(*old)).collect();
        Board::assemble(Arc::new(atlas), all, grid, wires)
    }
}
