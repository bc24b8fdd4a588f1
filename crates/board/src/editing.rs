//! Boards that differ from another by an edge or some points. No point changes its number, so the
//! stones, sets and events of a game mean the same on both.

use std::sync::{Arc, OnceLock};

use crate::board::Atlas;
use crate::builder::checked_name;
use crate::wiring::Wire;
use crate::{Board, BoardError, Edge, MAX_EDGES, MAX_POINTS, Place, Point, PointSet};

/// A change of a board in play.
#[derive(Debug, Clone, PartialEq)]
pub enum Edit {
    /// Two points get this edge, in addition to what they have.
    Join(Point, Point, Edge),
    /// Two points lose their edge.
    Cut(Point, Point),
    /// Points go missing, with their edges.
    Remove(PointSet),
    /// Missing points come back, with their edges.
    Restore(PointSet),
    /// A point of this name is added with no edges, or comes back if it is missing. A lattice that
    /// gains a new point is a lattice no longer.
    Add(String, Place),
}

impl Board {
    /// The board after a change.
    pub fn edited(&self, edit: &Edit) -> Result<Self, BoardError> {
        // The layout follows the edges, so it is settled before any of them changes.
        self.places();
        let (mut atlas, mut all) = (self.atlas.clone(), self.all.clone());
        let mut wires = self.wiring.wires.clone();
        let find = |wires: &[Wire], a: Point, b: Point| {
            wires.binary_search_by_key(&[a.min(b), a.max(b)], |wire| wire.0)
        };
        match *edit {
            Edit::Join(a, b, _) if a == b => return Err(BoardError::Loop(self.name(a).into())),
            Edit::Join(a, b, edge) => match find(&wires, a, b) {
                Ok(index) => wires[index].1 = wires[index].1 | edge,
                Err(_) if wires.len() >= MAX_EDGES => return Err(BoardError::TooManyEdges),
                Err(index) => wires.insert(index, ([a.min(b), a.max(b)], edge)),
            },
            Edit::Cut(a, b) => drop(find(&wires, a, b).map(|index| wires.remove(index))),
            Edit::Remove(ref points) => all -= points,
            Edit::Restore(ref points) => all |= &(points & &self.missing()),
            Edit::Add(ref name, place) => drop(all.insert(add(&mut atlas, name, place)?)),
        }
        if all.is_empty() {
            return Err(BoardError::Empty);
        }
        let grid = match all == self.all {
            true => self.grid.clone(),
            false => atlas.lattice.as_ref().map(|lattice| Arc::new(lattice.keeping(&all))),
        };
        Ok(Self::assemble(atlas, all, grid, wires))
    }

    /// The points that have been taken away in play, and can come back.
    pub fn missing(&self) -> PointSet {
        let on_lattice =
            |point: &Point| self.atlas.lattice.as_ref().is_none_or(|it| it.has(*point));
        let known: PointSet = (0..self.len()).map(Point::new).filter(on_lattice).collect();
        &known - &self.all
    }

    /// The missing points that would be neighbours of some points if they came back.
    pub fn missing_beside(&self, points: &PointSet) -> PointSet {
        let ends = self.wiring.wires.iter().filter(|wire| wire.1.breathes).map(|wire| wire.0);
        let steps = ends.flat_map(|[a, b]| [(a, b), (b, a)]);
        let reached: PointSet = steps.filter(|it| points.contains(it.0)).map(|it| it.1).collect();
        &reached & &self.missing()
    }

    /// This board with its points numbered as another's, if that has them all.
    pub fn numbered_as(&self, other: &Self) -> Option<Self> {
        if self.atlas.names == other.atlas.names {
            return Some(self.clone());
        }
        let numbers = self.atlas.names.iter().map(|name| other.atlas.by_name.get(name).copied());
        let numbers: Vec<Point> = numbers.collect::<Option<_>>()?;
        let number = |point: Point| numbers[point.index()];

        let mut places = other.places().to_vec();
        self.points().for_each(|point| places[number(point).index()] = self.place(point));
        let grid = self.grid().map(|grid| Arc::new(grid.renumbered(&number, other.len())));
        let atlas = Atlas {
            places: OnceLock::from(places),
            curved: self.atlas.curved,
            lattice: grid.clone(),
            ..Atlas::clone(&other.atlas)
        };
        let mut wires = self.wiring.wires.clone();
        for (ends, _) in &mut wires {
            *ends = ends.map(number);
            ends.sort_unstable();
        }
        wires.sort_unstable_by_key(|wire| wire.0);
        Some(Self::assemble(Arc::new(atlas), self.points().map(number).collect(), grid, wires))
    }
}

/// The point of a name, which is given the next number if it is new.
fn add(atlas: &mut Arc<Atlas>, name: &str, place: Place) -> Result<Point, BoardError> {
    let name = checked_name(name, Some(place))?;
    if let Some(point) = atlas.by_name.get(&name) {
        return Ok(*point);
    }
    if atlas.names.len() == MAX_POINTS {
        return Err(BoardError::TooManyPoints);
    }
    let (point, atlas) = (Point::new(atlas.names.len()), Arc::make_mut(atlas));
    atlas.by_name.insert(name.clone(), point);
    atlas.names.push(name);
    atlas.given_places.push(Some(place));
    atlas.places.get_mut().into_iter().for_each(|places| places.push(place));
    atlas.lattice = None;
    Ok(point)
}
