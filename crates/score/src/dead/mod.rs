//! Which stones of a finished game are dead.
//!
//! Benson's algorithm settles what it can. Playouts of the whole board then sort the other chains
//! into living, dead and doubtful, and each doubtful fight is read on its own, once with each
//! colour moving first. Work is counted in turns played, so the answer is the same everywhere.

mod fight;
mod ownership;
mod policy;
mod search;
mod shape;
mod survey;
mod verdict;

use henka_board::PointSet;
use henka_stones::Position;

use crate::benson::pass_alive;
use crate::region::{played_stones, players, rivals};
use ownership::Ownership;
use policy::Dice;
use survey::Survey;
use verdict::Verdict;

/// How many turns are played in reading all the fights.
const READING_TURNS: usize = 300_000;
/// The effort beyond which a zone gets no larger share of those turns.
const MOST_EFFORT: usize = 600;

/// The chains that players would take off at the end of the game.
///
/// Stones in seki stay, and so does a group that the players left unsettled. An `immortal` stone
/// has two eyes of its own, so its chain is never dead.
pub fn dead_stones(position: &Position, immortal: &PointSet) -> PointSet {
    // The order in which the stones came would steer the playouts, so it is forgotten.
    let position = &Position::with_stones(position.board().clone(), position.iter());
    let (mut safe, mut eyes) = (PointSet::new(), PointSet::new());
    for alive in players(position).map(|colour| pass_alive(position, colour, immortal)) {
        safe |= &alive.stones;
        eyes |= &alive.eyes;
    }
    let stones = played_stones(position);
    let mut dead = &stones & &eyes;
    if stones != &safe | &dead && players(position).count() > 1 {
        dead |= &dead_by_play(position, safe);
    }
    with_captors(position, dead)
}

fn dead_by_play(position: &Position, safe: PointSet) -> PointSet {
    let mut dice = Dice::default();
    let survey = Survey::new(position, safe, &mut dice);
    let zones = survey.zones();
    let effort = |zone: &PointSet| (zone.len() * (zone & &position.empty()).len()).min(MOST_EFFORT);
    let all_effort = zones.iter().map(effort).sum::<usize>().max(MOST_EFFORT / 2);
    let turns = survey.afford(READING_TURNS) / rivals(position).iter().count();
    let read = |zone| {
        let turns = turns * effort(zone) / all_effort;
        survey.fights(zone).map(|fight| search::read(&fight, turns, &mut dice)).collect()
    };
    let readings: Vec<Vec<Ownership>> = zones.iter().map(read).collect();

    let mut verdict = Verdict::default();
    for (colour, chain) in &survey.chains {
        let zone = zones.iter().position(|zone| zone.intersects(chain));
        let readings = zone.map_or(&[][..], |zone| &readings[zone]);
        let losses: Vec<f32> = readings.iter().map(|read| read.lost(chain, *colour)).collect();
        verdict.judge(chain, survey.ownership.lost(chain, *colour), &losses);
    }
    verdict.settle(&survey)
}

/// Those of the dead stones that a living stone of another colour can reach.
fn with_captors(position: &Position, dead: PointSet) -> PointSet {
    let (living, open) = (&played_stones(position) - &dead, &position.empty() | &dead);
    let mut captured = PointSet::new();
    for own in players(position).map(|colour| position.stones_of(colour)) {
        captured |= &(&position.board().spread(&(&living - own), &open) & &(own & &dead));
    }
    captured
}
