//! Groups as they will be once the dame are filled, and whether they have two eyes.
//!
//! The players have agreed that these stones live, so every doubt goes their way.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Position};

use crate::eye::makes_two_eyes;
use crate::region::{parts, played_stones};

/// Chains of one colour that are joined, or can be, and the space that they enclose.
#[derive(Debug)]
pub(crate) struct Group {
    pub stones: PointSet,
    /// Its territory, and the dame that it could still close off with few enough stones.
    pub inside: PointSet,
    /// Its stones, and the dame that would join them or close the inside.
    walls: PointSet,
}

/// The groups of one colour, in a position without dead stones.
pub(crate) fn groups(living: &Position, colour: Colour) -> Vec<Group> {
    let (board, stones, empty) = (living.board(), living.stones_of(colour), living.empty());
    let contested = living.liberties(&(&played_stones(living) - stones));
    let mut inside = PointSet::new();
    for space in board.components(&(&board.spread(stones, &(&empty - &contested)) - stones)) {
        let gaps = (&board.around(&space) & &contested).len();
        if gaps < space.len().max(2) {
            inside |= &space;
        }
    }
    let joins_chains = |point: &Point| {
        let own = board.neighbours(*point).iter().filter(|next| stones.contains(**next));
        let mut heads = own.map(|stone| living.chain_head(*stone));
        heads.next().is_some_and(|first| heads.any(|head| head != first))
    };
    let mut walls = stones | &(&board.around(&inside) & &contested);
    walls.extend(contested.iter().filter(joins_chains));
    let group = |all: PointSet| Group {
        stones: &all & stones,
        inside: &all & &inside,
        walls: &all & &walls,
    };
    parts(living, &(&walls | &inside)).into_iter().map(group).collect()
}

/// A connected part of a group's inside.
struct Space {
    points: PointSet,
    eyes: usize,
}

impl Group {
    /// Whether it has two eyes left after filling its false ones. `dead` stones lay in its inside.
    ///
    /// An eye is false if a wall of it has no second eye, and so has to connect through it. That
    /// needs no diagonals, so it holds on any graph, and it lets a two-headed dragon live.
    pub fn has_two_eyes(&self, living: &Position, dead: &PointSet) -> bool {
        let board = living.board();
        let (mut walls, mut inside) = (self.walls.clone(), self.inside.clone());
        loop {
            let space = |points| Space {
                eyes: 1 + usize::from(makes_two_eyes(board, &points, dead)),
                points,
            };
            let spaces: Vec<Space> = board.components(&inside).map(space).collect();
            if spaces.iter().map(|space| space.eyes).sum::<usize>() < 2 {
                return false;
            }
            let filled = connections(living, &walls, &inside, &spaces);
            if filled.is_empty() {
                return true;
            }
            inside -= &filled;
            walls |= &filled;
        }
    }
}

/// A point of the inside for each wall that is short of eyes, where it connects to the rest.
fn connections(
    living: &Position,
    walls: &PointSet,
    inside: &PointSet,
    spaces: &[Space],
) -> PointSet {
    let (board, mut filled) = (living.board(), PointSet::new());
    for wall in parts(living, walls) {
        let liberties = &board.around(&wall) & inside;
        let touched = spaces.iter().filter(|space| space.points.intersects(&liberties));
        let eyes = touched.take(2).map(|space| space.eyes.min((&space.points & &liberties).len()));
        if eyes.sum::<usize>() < 2 && !liberties.intersects(&filled) {
            let joining = &liberties & &board.around(&(walls - &wall));
            filled.extend(joining.first().or(liberties.first()));
        }
    }
    filled
}
