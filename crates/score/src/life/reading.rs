//! How many eyes one small space is worth, found by playing it out.

use std::collections::BTreeMap;

use henka_board::{Board, Point, PointSet};

/// Some of the points of a small space, a bit each.
type Mask = u16;

/// The largest killing shape has six stones. A space with three points more is taken to live.
const MOST_REAL: usize = 8;
/// The most points that are read, false eyes included.
const MOST_READ: usize = 10;

/// The eyes, up to two, that the owner of a space can make by moving first, in spite of the dead
/// stones in it.
pub(super) fn eyes(
    board: &Board,
    space: &PointSet,
    false_eyes: &PointSet,
    dead: &PointSet,
) -> usize {
    match (space - false_eyes).len() {
        0 => return 0,
        real if real > MOST_REAL || space.len() > MOST_READ => return 2,
        _ if space.len() == 1 => return 1,
        _ => {}
    }
    let points: Vec<Point> = space.iter().collect();
    let mask = |holds: &dyn Fn(Point) -> bool| {
        (0..points.len()).filter(|at| holds(points[*at])).fold(0, |mask, at| mask | 1 << at)
    };
    let beside = |point: &Point| mask(&|other| board.neighbours(*point).contains(&other));
    let mut reader = Reader {
        neighbours: points.iter().map(beside).collect(),
        walled: mask(&|point| board.neighbours(point).iter().any(|next| !space.contains(*next))),
        false_eyes: mask(&|point| false_eyes.contains(point)),
        known: BTreeMap::new(),
    };
    let whole = mask(&|_| true);
    let intruders = reader.breathing(whole, mask(&|point| dead.contains(point)));
    [2, 1].into_iter().find(|eyes| reader.owner_makes(*eyes, whole, intruders)).unwrap_or(0)
}

/// Reads a space out. The wall is taken to be safe, and a stone of the owner's to join it.
struct Reader {
    neighbours: Vec<Mask>,
    /// The points that touch the wall.
    walled: Mask,
    false_eyes: Mask,
    known: BTreeMap<(usize, Mask, Mask), bool>,
}

impl Reader {
    /// Whether the owner, whose turn it is, gets so many eyes.
    fn owner_makes(&mut self, eyes: usize, space: Mask, intruders: Mask) -> bool {
        if self.sure_eyes(space, intruders) >= eyes {
            return true;
        }
        if (space.count_ones() as usize) < 2 * eyes - 1 {
            return false;
        }
        if let Some(known) = self.known.get(&(eyes, space, intruders)) {
            return *known;
        }
        let makes = each(space & !intruders).any(|stone| {
            let rest = space & !stone;
            let left = self.breathing(rest, intruders);
            let is_suicide = stone & self.walled == 0 && self.around(stone) & !left == 0;
            !is_suicide && self.survives_any_reply(eyes, rest, left)
        });
        self.known.insert((eyes, space, intruders), makes);
        makes
    }

    fn survives_any_reply(&mut self, eyes: usize, space: Mask, intruders: Mask) -> bool {
        let mut replies =
            each(space & !intruders).map(|stone| intruders | stone).chain([intruders]);
        replies.all(|after| {
            self.breathing(space, after) != after || self.owner_makes(eyes, space, after)
        })
    }

    /// The parts of a space that have a point which no false eye spoils. An empty false eye spoils
    /// its neighbours, and so does a chain of intruders that is in one or beside it.
    fn sure_eyes(&self, space: Mask, intruders: Mask) -> usize {
        let poke = self.spread(self.false_eyes & space, intruders);
        let (mut sound, mut eyes) = (space & !poke & !self.around(poke), 0);
        while let Some(point) = each(sound).next() {
            sound &= !self.spread(point, space);
            eyes += 1;
        }
        eyes
    }

    /// The intruders that have a liberty.
    fn breathing(&self, space: Mask, intruders: Mask) -> Mask {
        self.spread(space & !intruders, intruders) & intruders
    }

    fn around(&self, points: Mask) -> Mask {
        each(points).fold(0, |all, point| all | self.neighbours[point.trailing_zeros() as usize])
    }

    fn spread(&self, from: Mask, through: Mask) -> Mask {
        let (mut reached, mut front) = (from, from);
        while front != 0 {
            front = self.around(front) & through & !reached;
            reached |= front;
        }
        reached
    }
}

fn each(mut mask: Mask) -> impl Iterator<Item = Mask> {
    std::iter::from_fn(move || {
        let lowest = mask & mask.wrapping_neg();
        mask ^= lowest;
        (lowest != 0).then_some(lowest)
    })
}
