//! Benson's algorithm: the chains that cannot be captured even if their owner always passes.

use henka_board::{Point, PointSet};
use henka_stones::{Colour, Position};
use smallvec::SmallVec;

use crate::region::{played_stones, players};

/// What one colour keeps without another move.
#[derive(Debug)]
pub(crate) struct PassAlive {
    /// The chains that cannot be captured, immortal ones among them.
    pub stones: PointSet,
    /// Their eyes, in which no other colour can live.
    pub eyes: PointSet,
}

/// Connected points that hold none of the colour's stones.
struct Enclosure {
    points: PointSet,
    /// The colour's stones around it.
    wall: PointSet,
    /// The heads of the chains that have all its room as liberties.
    vital_to: SmallVec<[Point; 4]>,
}

/// The chains that a colour keeps without another move, with the eyes in which no other can live.
pub fn pass_alive_area(position: &Position, colour: Colour) -> PointSet {
    let PassAlive { stones, eyes } = pass_alive(position, colour, &PointSet::new());
    &stones | &eyes
}

pub(crate) fn pass_alive(position: &Position, colour: Colour, immortal: &PointSet) -> PassAlive {
    let immortal = position.chains_at(immortal);
    let mut stones = position.stones_of(colour).clone();
    let mut enclosures = vital_enclosures(position, colour, &immortal);
    loop {
        let mut eyes = vec![0u16; position.board().len()];
        for head in enclosures.iter().flat_map(|enclosure| &enclosure.vital_to) {
            eyes[head.index()] += 1;
        }
        let has_two = |stone: &Point| eyes[position.chain_head(*stone).index()] >= 2;
        stones = stones.iter().filter(|at| has_two(at) || immortal.contains(*at)).collect();
        let before = enclosures.len();
        enclosures.retain(|enclosure| enclosure.wall.is_subset(&stones));
        if enclosures.len() == before {
            let eyes = enclosures.iter().flat_map(|enclosure| enclosure.points.iter()).collect();
            return PassAlive { stones, eyes };
        }
    }
}

fn vital_enclosures(position: &Position, colour: Colour, immortal: &PointSet) -> Vec<Enclosure> {
    let (board, own, empty) = (position.board(), position.stones_of(colour), position.empty());
    let open = &(&empty | &played_stones(position)) - own;
    // Two other colours can take each other's stones off, and so make room wherever they stand.
    let room = if players(position).count() > 2 { &open } else { &empty };
    let chains_beside = |point: Point| {
        let stones = board.neighbours(point).iter().filter(|next| own.contains(**next));
        stones.map(|stone| position.chain_head(*stone))
    };
    let vital = |points: PointSet| {
        let room = &points & room;
        let mut vital_to: SmallVec<[Point; 4]> = chains_beside(room.first()?).collect();
        vital_to.sort_unstable();
        vital_to.dedup();
        vital_to.retain(|head| room.iter().all(|at| chains_beside(at).any(|other| other == *head)));
        let wall = &board.around(&points) & own;
        (!vital_to.is_empty()).then_some(Enclosure { points, wall, vital_to })
    };
    board
        .components(&open)
        .filter(|points| !points.intersects(immortal))
        .filter_map(vital)
        .collect()
}
