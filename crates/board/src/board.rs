//! A frozen graph.

use std::collections::BTreeMap;
use std::sync::OnceLock;

use crate::stencil::Stencil;
use crate::{BoardError, Builder, Grid, Place, Point, PointSet, layout};

/// A simple graph with named points, and the geometry that it happens to have.
#[derive(Debug, Clone)]
pub struct Board {
    pub(crate) names: Vec<String>,
    pub(crate) by_name: BTreeMap<String, Point>,
    pub(crate) given_places: Vec<Option<Place>>,
    /// Worked out when first asked for, so that a game that is never drawn pays nothing.
    pub(crate) places: OnceLock<Vec<Place>>,
    pub(crate) curved: bool,
    pub(crate) edge: OnceLock<PointSet>,
    pub(crate) all: PointSet,
    /// The neighbours of point `p` are `adjacent[starts[p]..starts[p + 1]]`.
    pub(crate) starts: Vec<u32>,
    pub(crate) adjacent: Vec<Point>,
    /// The same, with each list filled up to `stride` with the rim; empty if that would waste much.
    pub(crate) padded: Vec<Point>,
    pub(crate) stride: usize,
    pub(crate) stencil: Stencil,
    pub(crate) grid: Option<Grid>,
}

impl Board {
    /// An ordinary go board.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, BoardError> {
        Builder::grid(width, height)?.finish()
    }

    /// How many points it has.
    #[inline]
    #[allow(clippy::len_without_is_empty, reason = "a board is never empty")]
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// Every point, as a set.
    #[inline]
    pub fn all(&self) -> &PointSet {
        &self.all
    }

    /// Every point, in number order.
    pub fn points(&self) -> impl Iterator<Item = Point> + '_ {
        self.all.iter()
    }

    /// Every edge, once.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.points().flat_map(move |a| {
            let later = self.neighbours(a).iter().filter(move |b| a < **b);
            later.map(move |b| (a, *b))
        })
    }

    /// The points joined to this one.
    #[inline]
    pub fn neighbours(&self, point: Point) -> &[Point] {
        let (start, end) = (self.starts[point.index()], self.starts[point.index() + 1]);
        &self.adjacent[start as usize..end as usize]
    }

    /// A number just past the last point's, which stands for whatever lies off the board.
    #[inline]
    pub fn rim(&self) -> Point {
        Point::new(self.len())
    }

    /// The points joined to this one, and perhaps the [rim](Self::rim) a few times, so that a loop
    /// over them runs equally long everywhere and its end is never mispredicted.
    #[inline(always)]
    pub fn padded_neighbours(&self, point: Point) -> &[Point] {
        match self.stride {
            0 => self.neighbours(point),
            stride => &self.padded[point.index() * stride..][..stride],
        }
    }

    /// The points next to a set and not in it.
    pub fn around(&self, set: &PointSet) -> PointSet {
        let mut around = PointSet::new();
        if set.len() * 4 > self.stencil.cost() {
            self.stencil.apply(set, &mut around);
        } else {
            for point in set.iter() {
                around.extend(self.neighbours(point).iter().copied());
            }
        }
        around -= set;
        around
    }

    /// The set, with all that can be reached from it by steps onto points of `through`.
    pub fn spread(&self, from: &PointSet, through: &PointSet) -> PointSet {
        let mut reached = from.clone();
        let mut front = from.clone();
        while !front.is_empty() {
            front = self.around(&front);
            front &= through;
            front -= &reached;
            reached |= &front;
        }
        reached
    }

    /// The connected parts of a set, in the order of their lowest points.
    pub fn components(&self, set: &PointSet) -> impl Iterator<Item = PointSet> + use<'_> {
        let mut rest = set.clone();
        std::iter::from_fn(move || {
            let part = self.spread(&PointSet::of(rest.first()?), &rest);
            rest -= &part;
            Some(part)
        })
    }

    /// The set, then the points one step from it, then those two steps from it, and so on.
    pub fn layers(&self, from: &PointSet) -> impl Iterator<Item = PointSet> + use<'_> {
        let mut reached = from.clone();
        let layers = std::iter::successors(Some(from.clone()), move |layer| {
            let next = &self.around(layer) - &reached;
            reached |= &next;
            Some(next)
        });
        layers.take_while(|layer| !layer.is_empty())
    }

    /// The points that lack a neighbour: with under four on a lattice, or else under the most.
    pub fn edge(&self) -> &PointSet {
        self.edge.get_or_init(|| {
            let degree = |point: &Point| self.neighbours(*point).len();
            let most = self.points().map(|point| degree(&point)).max().unwrap_or(0);
            let full = if self.grid.is_some() { 4 } else { most };
            self.points().filter(|point| degree(point) < full).collect()
        })
    }

    /// A point's name, in upper case.
    pub fn name(&self, point: Point) -> &str {
        &self.names[point.index()]
    }

    /// The point of this name, in either letter case.
    pub fn point(&self, name: &str) -> Result<Point, BoardError> {
        let found = self.by_name.get(&name.to_uppercase());
        found.copied().ok_or_else(|| BoardError::NoSuchPoint(self.complain_of(name)))
    }

    /// The points of a list of names, separated by commas or spaces.
    pub fn points_named(&self, list: &str) -> Result<PointSet, BoardError> {
        let names = list.split(|letter: char| letter == ',' || letter.is_whitespace());
        names.filter(|name| !name.is_empty()).map(|name| self.point(name)).collect()
    }

    /// Whether both boards have the same points under the same numbers, whatever their edges.
    pub fn has_same_points(&self, other: &Self) -> bool {
        self.names == other.names
    }

    /// Where a point is drawn: its given place to scale, or else one that is found for it.
    pub fn place(&self, point: Point) -> Place {
        self.places.get_or_init(|| layout::places(self))[point.index()]
    }

    /// The line along which an edge is drawn, from `a` to `b`: two places if it is straight.
    pub fn edge_path(&self, a: Point, b: Point) -> Vec<Place> {
        let (from, to) = (self.place(a), self.place(b));
        if self.curved { from.arc_to(to) } else { vec![from, to] }
    }

    /// The points that are drawn with a dot. Only a square lattice has any.
    pub fn star_points(&self) -> PointSet {
        self.grid().map(Grid::star_points).unwrap_or_default()
    }

    /// Its rows and columns, if it is a square lattice or part of one.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_ref()
    }

    fn complain_of(&self, name: &str) -> String {
        match &self.grid {
            Some(grid) => grid.complain_of(name),
            None => henka_text::unknown("point", name, self.by_name.keys()),
        }
    }
}
