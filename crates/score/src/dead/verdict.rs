//! From the odds of each chain to what players would agree on.

use henka_board::PointSet;
use henka_stones::Position;

use super::survey::Survey;
use crate::group::groups;
use crate::region::{players, surrounded, without};

/// A chain that is lost this often with its owner moving first is dead wherever it stands.
const CLEARLY_LOST: f32 = 0.7;
/// A chain that is lost this often in the survey is dead even if a reading finds it a chance.
const HOPELESS: f32 = 0.85;
/// An unsettled group that is lost less often than this in the survey is no stray.
const OFTEN_LOST: f32 = 0.4;

/// The chains that are not plainly alive.
#[derive(Debug, Default)]
pub(super) struct Verdict {
    dead: PointSet,
    /// More often lost than not, whoever moves first.
    likely_dead: PointSet,
    /// Those whose fate turns on who moves first, or on a ko.
    unsettled: PointSet,
}

impl Verdict {
    /// Judges a chain by how much of it was lost in the survey, and in each reading if it had any.
    pub fn judge(&mut self, chain: &PointSet, surveyed: f32, read: &[f32]) {
        let least = read.iter().copied().reduce(f32::min).unwrap_or(surveyed);
        let most = read.iter().copied().reduce(f32::max).unwrap_or(surveyed);
        let mean = (surveyed + read.iter().sum::<f32>()) / (read.len() + 1) as f32;
        if most <= 0.5 {
            return;
        }
        if least > CLEARLY_LOST || surveyed > HOPELESS {
            self.dead |= chain;
        } else if least > 1.0 - CLEARLY_LOST && mean > 0.5 {
            self.likely_dead |= chain;
        } else {
            self.unsettled |= chain;
        }
    }

    /// The dead stones. The players passed, so a doubt goes the way that makes the game finished.
    pub fn settle(self, survey: &Survey) -> PointSet {
        let Self { mut dead, likely_dead, mut unsettled } = self;
        unsettled |= &likely_dead;
        dead |= &in_territory(survey.position, &likely_dead, &dead);
        &dead | &strays(survey, &dead, &unsettled)
    }
}

/// Those of the stones that lie in another colour's territory if they and the dead are lifted.
fn in_territory(position: &Position, stones: &PointSet, dead: &PointSet) -> PointSet {
    let surrounded = surrounded(&without(position, &(stones | dead)));
    let mut inside = PointSet::new();
    for colour in players(position) {
        inside |= &(&(stones & &surrounded[colour]) - position.stones_of(colour));
    }
    inside
}

/// The unsettled groups that enclose nothing and cannot connect to a living one.
///
/// Players who pass with such stones in their territory take them for dead, while an unsettled
/// group with room of its own is one whose weakness nobody saw.
fn strays(survey: &Survey, dead: &PointSet, unsettled: &PointSet) -> PointSet {
    let living = without(survey.position, dead);
    let (board, standing) = (living.board(), living.occupied());
    let mut strays = Vec::new();
    for colour in players(&living) {
        let parts = board.components(&(board.all() - living.stones_of(colour)));
        let parts: Vec<_> =
            parts.map(|part| (board.around(&part), (&part & &standing).len())).collect();
        let encloses = |stones: &PointSet| {
            parts.iter().any(|(wall, inside)| wall.intersects(stones) && *inside < stones.len())
        };
        let groups = groups(&living, colour).into_iter().map(|group| group.stones);
        strays.extend(groups.filter(|stones| {
            stones.is_subset(unsettled)
                && survey.ownership.lost(stones, colour) > OFTEN_LOST
                && !encloses(stones)
        }));
    }
    // Of two that fight each other, the death of the smaller saves the larger.
    strays.sort_by_key(PointSet::len);
    let add = |all: PointSet, stray: &PointSet| {
        if board.around(stray).intersects(&all) { all } else { &all | stray }
    };
    strays.iter().fold(PointSet::new(), add)
}
