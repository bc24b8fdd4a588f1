//! The edges of a board, and the arrays in which a point's neighbours are looked up.

use std::ops::BitOr;
use std::sync::OnceLock;

use crate::stencil::Stencil;
use crate::{Point, PointSet};

/// Lists of neighbours are padded to one length unless some point has more than this.
const MOST_PADDED: usize = 8;

/// What an edge does for the stones at its ends.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Edge {
    /// Whether its ends are neighbours, so that a stone on one has a liberty on the other.
    pub breathes: bool,
    /// Whether stones of one colour on its ends are one chain.
    pub links: bool,
    /// Whether it is drawn.
    pub drawn: bool,
}

impl Edge {
    /// A line of an ordinary go board.
    pub const LINE: Self = Self { breathes: true, links: true, drawn: true };
    /// An ordinary line that is left out of drawings.
    pub const UNDRAWN: Self = Self { drawn: false, ..Self::LINE };
    /// A link between stones, which gives no liberty.
    pub const LINK: Self = Self { breathes: false, links: true, drawn: false };
}

impl BitOr for Edge {
    type Output = Self;
    fn bitor(self, other: Self) -> Self {
        Self {
            breathes: self.breathes | other.breathes,
            links: self.links | other.links,
            drawn: self.drawn | other.drawn,
        }
    }
}

/// Two points, the lower first, and the edge between them.
pub(crate) type Wire = ([Point; 2], Edge);

/// For each point, a list of others in rising order.
#[derive(Debug, Clone)]
pub(crate) struct Adjacency {
    /// The list of point `p` is `lists[starts[p]..starts[p + 1]]`.
    starts: Vec<u32>,
    lists: Vec<Point>,
}

impl Adjacency {
    fn new(points: usize, pairs: impl Iterator<Item = [Point; 2]> + Clone) -> Self {
        let mut starts = vec![0; points + 2];
        pairs.clone().flatten().for_each(|point| starts[point.index() + 2] += 1);
        (2..starts.len()).for_each(|index| starts[index] += starts[index - 1]);
        let mut lists = vec![Point::new(0); starts[points + 1] as usize];
        for (from, to) in pairs.flat_map(|[a, b]| [(a, b), (b, a)]) {
            let end = &mut starts[from.index() + 1];
            lists[*end as usize] = to;
            *end += 1;
        }
        starts.pop();
        Self { starts, lists }
    }

    #[inline]
    pub fn of(&self, point: Point) -> &[Point] {
        let (start, end) = (self.starts[point.index()], self.starts[point.index() + 1]);
        &self.lists[start as usize..end as usize]
    }
}

#[derive(Debug, Clone)]
pub(crate) struct Wiring {
    /// In order. Those of a missing point are kept for when it comes back.
    pub wires: Vec<Wire>,
    pub neighbours: Adjacency,
    /// The same, with each list filled up to `stride` with the rim; empty if that would waste much.
    pub padded: Vec<Point>,
    pub stride: usize,
    /// What links stones, where that differs from what they breathe through.
    pub links: Option<Adjacency>,
    stencil: OnceLock<Stencil>,
}

impl Wiring {
    /// The wiring of so many points, of which only some may be there.
    pub fn new(points: usize, present: &PointSet, wires: Vec<Wire>) -> Self {
        let is_whole = present.len() == points;
        let is_there = |wire: &&Wire| is_whole || wire.0.iter().all(|end| present.contains(*end));
        let adjacency = |wanted: fn(Edge) -> bool| {
            let wires = wires.iter().filter(is_there).filter(move |wire| wanted(wire.1));
            Adjacency::new(points, wires.map(|wire| wire.0))
        };
        let neighbours = adjacency(|edge| edge.breathes);
        let differ = wires.iter().any(|(_, edge)| edge.links != edge.breathes);
        let links = differ.then(|| adjacency(|edge| edge.links));

        let lists = || (0..points).map(|index| neighbours.of(Point::new(index)));
        let stride = lists().map(<[Point]>::len).max().filter(|most| *most <= MOST_PADDED);
        let stride = stride.map_or(0, |most| most.max(4));
        let mut padded = vec![Point::new(points); points * stride];
        for (row, list) in padded.chunks_mut(stride.max(1)).zip(lists()) {
            row[..list.len()].copy_from_slice(list);
        }
        Self { wires, neighbours, padded, stride, links, stencil: OnceLock::new() }
    }

    /// The neighbours, as a relation that is applied to whole sets.
    #[inline]
    pub fn stencil(&self) -> &Stencil {
        self.stencil.get_or_init(|| {
            let points = (0..self.neighbours.starts.len() - 1).map(Point::new);
            let pairs = |from| self.neighbours.of(from).iter().map(move |to| (from, *to));
            Stencil::new(points.flat_map(pairs))
        })
    }
}
