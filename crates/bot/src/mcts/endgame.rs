//! Knowing when to stop. Playouts fill the whole board, so a search alone would do that too.

use henka_board::PointSet;
use henka_game::{Action, Dice, EventKind, Seat, Simulation, View};
use henka_score::Method;
use henka_stones::{ByColour, Colour};

use super::playout::Playout;
use crate::marking;

/// How many playouts say who owns what, and in how many a colour must own a point to be sure.
const PLAYOUTS: u32 = 40;
const SURE: u32 = 31;

/// What a seat expects if play ended now.
#[derive(Default)]
pub(super) struct Endgame {
    /// For each board, the stones that would be taken off.
    pub dead: Vec<PointSet>,
    /// The points of the seat's board that are somebody's territory whoever moves first.
    pub settled: PointSet,
    /// Whether a pass deserves a hearing.
    pub may_pass: bool,
    pub pass_ends_play: bool,
}

impl Endgame {
    pub fn survey(world: &mut Simulation, seat: Seat, view: &View, dice: &mut Dice) -> Self {
        let mut passed = world.clone();
        if !passed.act(seat, &Action::pass()).unwrap_or(false) {
            return Self::default();
        }
        let ends_play = passed.is_marking() || passed.outcome().is_some();
        let mut endgame =
            Self { may_pass: ends_play, pass_ends_play: ends_play, ..Self::default() };
        if !world.ends_by_agreement() || marking::is_disputed(view) {
            return endgame;
        }
        let (home, boards) = (world.roster().spec(seat).board, 0..world.roster().boards());
        let position = world.position(home).clone();
        if ends_play {
            endgame.dead = boards.map(|board| marking::dead_stones(world, board)).collect();
        } else if position.occupied().len() * 3 < position.board().len() {
            return endgame;
        }
        // An opponent who plays on after a pass is best answered by making sure, if that is free.
        let name = Some(view.roster.name(seat));
        let mut passes = view.events.iter().filter(|event| event.kind == EventKind::Passed);
        if !world.charges_for_stones() && passes.any(|event| event.seat.as_deref() == name) {
            return endgame;
        }
        let owned = sure_areas(if ends_play { world } else { &passed }, home, dice);
        let is_lost = |(stone, colour)| {
            Colour::ALL
                .iter()
                .any(|it| *it != colour && owned[*it].contains(stone))
                .then_some(stone)
        };
        let dead = position.chains_at(&position.iter().filter_map(is_lost).collect());
        let count = henka_score::count(&position, &dead, &world.immortal(home), Method::Area);
        let graph = position.board();
        for colour in world.roster().colours().iter() {
            for region in graph.components(&count.territory[colour]) {
                if (&graph.around(&region) | &region).is_subset(&owned[colour]) {
                    endgame.settled |= &region;
                }
            }
        }
        if !ends_play {
            endgame.dead = vec![PointSet::new(); world.roster().boards()];
            endgame.dead[home] = dead;
        }
        endgame.may_pass |= (&position.empty() - &endgame.settled).len() * 10 <= graph.len();
        endgame
    }
}

/// The points that each colour has at the end of nearly every playout.
fn sure_areas(start: &Simulation, board: usize, dice: &mut Dice) -> ByColour<PointSet> {
    let graph = start.board();
    let (mut playout, mut owners) = (Playout::new(start), vec![ByColour([0; 8]); graph.len()]);
    playout.has_mercy = false;
    for _ in 0..PLAYOUTS {
        let mut world = start.clone();
        world.reseed(dice.roll());
        if playout.play_leg(&mut world, start.cap() / 4, dice).is_err() {
            continue;
        }
        let position = world.position(board);
        for point in (graph.all() & position.board().all()).iter() {
            let around = graph.neighbours(point).iter().find_map(|next| position.at(*next));
            let owner = position.at(point).or(around.filter(|it| {
                graph.neighbours(point).iter().all(|at| position.at(*at).is_none_or(|c| c == *it))
            }));
            owner.into_iter().for_each(|owner| owners[point.index()][owner] += 1);
        }
    }
    ByColour(Colour::ALL.map(|colour| {
        graph.points().filter(|point| owners[point.index()][colour] >= SURE).collect()
    }))
}
