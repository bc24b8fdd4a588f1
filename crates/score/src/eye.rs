//! Whether one enclosed space is room for two eyes, or a killing shape.

use std::collections::BTreeMap;

use henka_board::{Board, Point, PointSet};

/// Some of the points of a small space, a bit each.
type Mask = u8;

/// The largest killing shape has six stones. A space with three points more is taken to live.
const MOST_READ: usize = Mask::BITS as usize;

/// Whether the owner of a space, moving first, can divide it in spite of the dead stones in it.
pub(crate) fn makes_two_eyes(board: &Board, space: &PointSet, dead: &PointSet) -> bool {
    if !(3..=MOST_READ).contains(&space.len()) {
        return space.len() > MOST_READ;
    }
    let points: Vec<Point> = space.iter().collect();
    let mask = |holds: &dyn Fn(Point) -> bool| {
        (0..points.len()).filter(|at| holds(points[*at])).fold(0, |mask, at| mask | 1 << at)
    };
    let beside = |point: &Point| mask(&|other| board.neighbours(*point).contains(&other));
    let mut reader =
        Reader { neighbours: points.iter().map(beside).collect(), known: BTreeMap::new() };
    reader.owner_divides(mask(&|_| true), mask(&|point| dead.contains(point)))
}

/// Reads a space out. The wall is taken to be safe, and a stone of the owner's to join it.
struct Reader {
    neighbours: Vec<Mask>,
    known: BTreeMap<(Mask, Mask), bool>,
}

impl Reader {
    fn owner_divides(&mut self, space: Mask, intruders: Mask) -> bool {
        if space.count_ones() < 3 {
            return false;
        }
        if let Some(known) = self.known.get(&(space, intruders)) {
            return *known;
        }
        let moves = || each(space & !intruders).map(|stone| space & !stone);
        let divides = moves().any(|rest| self.is_divided(rest))
            || moves().any(|rest| self.survives_any_reply(rest, intruders));
        self.known.insert((space, intruders), divides);
        divides
    }

    fn survives_any_reply(&mut self, space: Mask, intruders: Mask) -> bool {
        // The space is in one piece, so the intruders have a liberty unless they fill it.
        let intruders = if intruders == space { 0 } else { intruders };
        let replies = each(space & !intruders).map(|stone| intruders | stone);
        let mut replies = replies.filter(|after| *after != space).chain([intruders]);
        replies.all(|after| self.owner_divides(space, after))
    }

    fn is_divided(&self, space: Mask) -> bool {
        let mut reached = space & space.wrapping_neg();
        for _ in 1..space.count_ones() {
            for point in each(reached) {
                reached |= self.neighbours[point.trailing_zeros() as usize] & space;
            }
        }
        reached != space
    }
}

fn each(mask: Mask) -> impl Iterator<Item = Mask> {
    (0..Mask::BITS).map(|at| 1 << at).filter(move |point| mask & point != 0)
}
