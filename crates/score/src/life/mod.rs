//! The surrounded points that territory rules do not count: the eyes of a group that does not live
//! on its own, and false eyes that will have to be filled.
//!
//! Nothing here looks at diagonals or edges, so it holds on any graph. The players have agreed that
//! the stones live, so a group's owner moves first in each of its spaces.

mod reading;

use henka_board::{Point, PointSet};
use henka_stones::{ByColour, Position};

use crate::benson::pass_alive;
use crate::region::{parts, played_stones, players};

/// The `surrounded` points that are no territory, once the `dead` stones have been lifted.
pub(crate) fn uncounted(
    living: &Position,
    dead: &PointSet,
    surrounded: &ByColour<PointSet>,
    immortal: &PointSet,
) -> PointSet {
    let mut uncounted = PointSet::new();
    for colour in players(living) {
        let (stones, surrounded) = (living.stones_of(colour), &surrounded[colour]);
        let safe = pass_alive(living, colour, immortal).stones;
        if safe == *stones {
            continue;
        }
        let rivals = &played_stones(living) - stones;
        let inside = surrounded | &nearly_surrounded(living, stones, &rivals);
        let dame = &living.empty() - &inside;
        let open = &(&dame - &bamboo_joints(living, &dame, &rivals)) | &inside;
        for reach in parts(living, &(stones | &open)) {
            let (stones, inside) = (&reach & stones, &reach & &inside);
            if !stones.is_subset(&safe) && inside.intersects(surrounded) {
                let group = Group { living, stones, inside, reach, dead, safe: &safe };
                uncounted |= &(&group.uncounted(surrounded) & surrounded);
            }
        }
    }
    uncounted
}

/// The spaces that some stones could still close off, at a cost of one stone for every two points.
fn nearly_surrounded(living: &Position, stones: &PointSet, rivals: &PointSet) -> PointSet {
    let (board, contested) = (living.board(), living.liberties(rivals));
    let near = &board.spread(stones, &(&living.empty() - &contested)) - stones;
    let gaps = |space: &PointSet| (&board.around(space) & &contested).len();
    let spaces = board.components(&near).filter(|space| 2 * gaps(space) <= space.len());
    spaces.fold(PointSet::new(), |all, space| &all | &space)
}

/// The dame that lie in pairs between two rival chains. Nobody can push through those.
fn bamboo_joints(living: &Position, dame: &PointSet, rivals: &PointSet) -> PointSet {
    let board = living.board();
    let chains_beside = |point: Point| {
        let stones = board.neighbours(point).iter().filter(|next| rivals.contains(**next));
        stones.map(|stone| living.chain_head(*stone)).collect::<PointSet>()
    };
    let is_in_joint = |point: &Point| {
        let chains = chains_beside(*point);
        let mut partners = board.neighbours(*point).iter().filter(|next| dame.contains(**next));
        chains.len() > 1 && partners.any(|next| (&chains & &chains_beside(*next)).len() > 1)
    };
    dame.iter().filter(is_in_joint).collect()
}

/// Chains of one colour that are joined by their eyes, or could be joined through dame.
struct Group<'a> {
    living: &'a Position,
    stones: PointSet,
    /// The spaces that it surrounds, or nearly does.
    inside: PointSet,
    /// Its stones, its inside and the dame that it can reach.
    reach: PointSet,
    dead: &'a PointSet,
    /// The stones of its colour that cannot be captured.
    safe: &'a PointSet,
}

/// A point at the end of a space that is the only link between some parts of a group.
struct FalseEye {
    point: Point,
    parts: Vec<PointSet>,
}

impl Group<'_> {
    fn uncounted(&self, surrounded: &PointSet) -> PointSet {
        let (board, false_eyes) = (self.living.board(), self.false_eyes());
        let false_points: PointSet = false_eyes.iter().map(|eye| eye.point).collect();
        let mut life = self.safe & &self.stones;
        let mut eyes = if life.is_empty() { 0 } else { 2 };
        for space in board.components(&self.inside) {
            let worth = reading::eyes(board, &space, &false_points, self.dead);
            eyes += worth;
            if worth > 0 {
                life |= &(&space - &false_points);
            }
        }
        if eyes < 2 && !(false_eyes.is_empty() && self.is_at_rest(surrounded)) {
            return self.inside.clone();
        }
        let must_connect = |eye: &&FalseEye| {
            let beside = &board.around(&PointSet::of(eye.point)) & &self.stones;
            eye.parts.iter().any(|part| part.intersects(&beside) && !part.intersects(&life))
        };
        let filled: PointSet =
            false_eyes.iter().filter(must_connect).map(|eye| eye.point).collect();
        // A stone that was thrown in there must be captured first, which fills the next point too.
        &filled | &board.around(&(&filled & self.dead))
    }

    fn false_eyes(&self) -> Vec<FalseEye> {
        let board = self.living.board();
        let is_end = |point: &Point| {
            board.neighbours(*point).iter().filter(|next| self.inside.contains(**next)).count() < 2
        };
        let exposed = &board.around(&(&self.stones - self.safe)) & &self.inside;
        let cut_at = |point| {
            let parts = parts(self.living, &(&self.reach - &PointSet::of(point)));
            (parts.len() > 1).then_some(FalseEye { point, parts })
        };
        exposed.iter().filter(is_end).filter_map(cut_at).collect()
    }

    /// Whether it has no dame, no ko and no dead stones. Nothing then makes it a seki.
    fn is_at_rest(&self, surrounded: &PointSet) -> bool {
        let (living, board) = (self.living, self.living.board());
        // The stone of a ko is in atari, and its last liberty touches other stones of its colour.
        let is_ko = |stone: Point| {
            let is_other = |next: &Point| living.chain_head(*next) != living.chain_head(stone);
            let mut beyond =
                living.only_liberty(stone).map_or(&[][..], |it| board.neighbours(it)).iter();
            beyond.any(|next| living.at(*next) == living.at(stone) && is_other(next))
        };
        living.liberties(&self.stones).is_subset(surrounded)
            && !self.inside.intersects(self.dead)
            && !(&board.around(&self.stones) & &played_stones(living)).iter().any(is_ko)
    }
}
