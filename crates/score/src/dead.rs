//! Which stones of a finished game are dead.

use henka_board::PointSet;
use henka_stones::Position;

use crate::region::players;

/// The chains that players would take off at the end of the game: those left in atari.
pub fn dead_stones(position: &Position, immortal: &PointSet) -> PointSet {
    let stones = players(position).flat_map(|colour| position.stones_of(colour).iter());
    let in_atari: PointSet = stones.filter(|at| position.only_liberty(*at).is_some()).collect();
    &in_atari - &position.chains_at(immortal)
}
