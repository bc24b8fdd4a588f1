//! Cut-offs: what a side is sure of without any search, in a game that area alone decides.

use henka_game::Simulation;
use henka_score::pass_alive_area;
use henka_stones::Colour;
use rustc_hash::FxHashMap;

use crate::prover::with_room;
use crate::worth::Worth;

const COLOURS: [Colour; 2] = [Colour::Black, Colour::White];

pub(crate) struct Bounds {
    /// For each position's hash, how many points each colour keeps even if it always passes.
    areas: FxHashMap<u64, [u16; 2]>,
}

impl Bounds {
    /// There are none if a rule has a say in play or in the count.
    pub fn allowed_in(start: &Simulation) -> Option<Self> {
        start.is_decided_by_area().then(|| Self { areas: FxHashMap::default() })
    }

    /// The least that each side gets, with the stones in its pass-alive territory taken as dead.
    fn least(&mut self, world: &Simulation) -> [Worth; 2] {
        let (position, turn) = (world.position(0), world.turn(0));
        // Two eyes take two empty points.
        let area = |colour| match position.liberties(position.stones_of(colour)).len() {
            0 | 1 => 0,
            _ => pass_alive_area(position, colour).len() as u16,
        };
        let areas =
            *with_room(&mut self.areas).entry(position.hash()).or_insert_with(|| COLOURS.map(area));
        let (points, start) = (
            position.board().all().len() as f64,
            world.head_start(0, Colour::Black) - world.head_start(0, Colour::White),
        );
        [(0, start), (1, -start)].map(|(side, start)| {
            // After its own pass a side may get no turn in which to capture them.
            let is_in_time = turn.passes == 0 || turn.to_move == COLOURS[side];
            let area = if is_in_time { areas[side] } else { 0 };
            Worth::of_lead(2.0 * f64::from(area) - points + start)
        })
    }
}

/// The least that each side gets from a position, as far as that is known without a search.
pub(crate) fn least(world: &Simulation, bounds: &mut Option<Bounds>) -> [Worth; 2] {
    match (world.outcome(), bounds) {
        (Some(outcome), _) => [0, 1].map(|side| Worth::of(outcome, world.roster().sides(), side)),
        (None, Some(bounds)) => bounds.least(world),
        (None, None) => [Worth::NOTHING; 2],
    }
}
