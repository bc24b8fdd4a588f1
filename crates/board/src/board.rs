//! A frozen graph.

use std::collections::BTreeMap;
use std::sync::{Arc, OnceLock};

use crate::wiring::{Wire, Wiring};
use crate::{BoardError, Builder, Edge, Grid, Part, Place, Point, PointSet, layout};

/// A simple graph with named points, and the geometry that it happens to have.
#[derive(Debug, Clone)]
pub struct Board {
    pub(crate) atlas: Arc<Atlas>,
    /// How many numbers the atlas has given out.
    len: usize,
    pub(crate) all: PointSet,
    pub(crate) grid: Option<Arc<Grid>>,
    pub(crate) wiring: Wiring,
    edge: OnceLock<PointSet>,
}

/// The names and places of all the points that a board has or has had.
#[derive(Debug, Clone)]
pub(crate) struct Atlas {
    pub names: Vec<String>,
    pub by_name: BTreeMap<String, Point>,
    pub given_places: Vec<Option<Place>>,
    /// Worked out when first asked for, so that a game that is never drawn pays nothing.
    pub places: OnceLock<Vec<Place>>,
    pub curved: bool,
    /// The rows and columns, with no point missing.
    pub lattice: Option<Arc<Grid>>,
    pub parts: Vec<Part>,
}

impl Board {
    pub(crate) fn assemble(
        atlas: Arc<Atlas>,
        all: PointSet,
        grid: Option<Arc<Grid>>,
        wires: Vec<Wire>,
    ) -> Self {
        let len = atlas.names.len();
        Self { wiring: Wiring::new(len, &all, wires), atlas, len, all, grid, edge: OnceLock::new() }
    }

    /// An ordinary go board.
    pub fn rectangle(width: usize, height: usize) -> Result<Self, BoardError> {
        Builder::grid(width, height)?.finish()
    }

    /// How many points it has, [missing](Self::missing) ones included. All numbers are under this.
    #[inline]
    #[allow(clippy::len_without_is_empty, reason = "a board is never empty")]
    pub fn len(&self) -> usize {
        self.len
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

    /// Every pair of neighbours, once.
    pub fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        self.points().flat_map(move |a| {
            let later = self.neighbours(a).iter().filter(move |b| a < **b);
            later.map(move |b| (a, *b))
        })
    }

    /// Every pair of points with an edge of any kind between them, once, and that edge.
    pub fn edges_with_kinds(&self) -> impl Iterator<Item = (Point, Point, Edge)> + '_ {
        let wires = self.wiring.wires.iter().map(|&([a, b], edge)| (a, b, edge));
        wires.filter(|(a, b, _)| self.all.contains(*a) && self.all.contains(*b))
    }

    /// The points through which a stone on this one breathes.
    #[inline]
    pub fn neighbours(&self, point: Point) -> &[Point] {
        self.wiring.neighbours.of(point)
    }

    /// The points whose stones are in one chain with a stone of their colour on this one.
    #[inline]
    pub fn linked(&self, point: Point) -> &[Point] {
        self.wiring.links.as_ref().unwrap_or(&self.wiring.neighbours).of(point)
    }

    /// Whether the [linked](Self::linked) points are everywhere the neighbours, as in go.
    #[inline(always)]
    pub fn links_neighbours(&self) -> bool {
        self.wiring.links.is_none()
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
        match self.wiring.stride {
            0 => self.neighbours(point),
            stride => &self.wiring.padded[point.index() * stride..][..stride],
        }
    }

    /// The points next to a set and not in it.
    #[inline]
    pub fn around(&self, set: &PointSet) -> PointSet {
        match set.only() {
            Some(point) => {
                self.neighbours(point).iter().copied().filter(|it| *it != point).collect()
            }
            None => &self.beside(set) - set,
        }
    }

    /// The points next to any point of a set, be they in it or not.
    pub fn beside(&self, set: &PointSet) -> PointSet {
        let mut around = PointSet::new();
        if set.len() * 4 > self.wiring.stencil().cost() {
            self.wiring.stencil().apply(set, &mut around);
        } else {
            set.iter().for_each(|at| around |= &self.neighbours(at).iter().copied().collect());
        }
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
        &self.atlas.names[point.index()]
    }

    /// The point of this name, in either letter case.
    pub fn point(&self, name: &str) -> Result<Point, BoardError> {
        match self.atlas.by_name.get(&name.to_uppercase()) {
            Some(point) if self.all.contains(*point) => Ok(*point),
            Some(point) => Err(BoardError::Missing(self.name(*point).to_owned())),
            None => Err(BoardError::NoSuchPoint(self.complain_of(name))),
        }
    }

    /// The points of a list of names, separated by commas or spaces.
    pub fn points_named(&self, list: &str) -> Result<PointSet, BoardError> {
        let names = list.split(|letter: char| letter == ',' || letter.is_whitespace());
        names.filter(|name| !name.is_empty()).map(|name| self.point(name)).collect()
    }

    /// Whether both boards have the same points under the same numbers, whatever their edges.
    pub fn has_same_points(&self, other: &Self) -> bool {
        self.atlas.names == other.atlas.names && self.all == other.all
    }

    /// Where a point is drawn: its given place to scale, or else one that is found for it.
    pub fn place(&self, point: Point) -> Place {
        self.places()[point.index()]
    }

    pub(crate) fn places(&self) -> &[Place] {
        self.atlas.places.get_or_init(|| layout::places(self))
    }

    /// The line along which an edge is drawn, from `a` to `b`: two places if it is straight.
    pub fn edge_path(&self, a: Point, b: Point) -> Vec<Place> {
        let (from, to) = (self.place(a), self.place(b));
        if self.atlas.curved { from.arc_to(to) } else { vec![from, to] }
    }

    /// The points that are drawn with a dot. Only a square lattice has any.
    pub fn star_points(&self) -> PointSet {
        let lattices = self.grid().into_iter().flat_map(Grid::lattices);
        lattices.fold(PointSet::new(), |all, lattice| &all | &lattice.star_points())
    }

    /// Its rows and columns, if it is a square lattice or part of one.
    #[inline]
    pub fn grid(&self) -> Option<&Grid> {
        self.grid.as_deref()
    }

    fn complain_of(&self, name: &str) -> String {
        if let Some(last) = self.parts().last() {
            let written = name.split_once(':').and_then(|(number, rest)| {
                Some((
                    number,
                    self.parts().get(number.parse::<usize>().ok()?.checked_sub(1)?)?,
                    rest,
                ))
            });
            let Some((number, part, rest)) = written else {
                let (name, count) = (henka_text::clipped(name), self.parts().len());
                let example = self.name(last.global(Point::new(0)));
                return format!(
                    "no point `{name}`: name a board from 1 to {count} first, as in {example}"
                );
            };
            return format!("on board {number} there is {}", part.board.complain_of(rest));
        }
        match &self.grid {
            Some(grid) => grid.complain_of(name),
            None => henka_text::unknown("point", name, self.atlas.by_name.keys()),
        }
    }
}
