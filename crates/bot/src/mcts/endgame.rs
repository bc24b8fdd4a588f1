//! Knowing when to stop. Playouts fill the whole board, so a search alone would do that too.

use henka_board::PointSet;
use henka_game::{Action, Dice, EventKind, Seat, Simulation, View};
use henka_score::Method;
use henka_stones::{ByColour, Colour};

use super::edges::{Edge, Tally};
use super::playout::Playout;
use crate::marking;

/// How many playouts say who owns what, and in how many a colour must own a point to be sure.
const PLAYOUTS: u32 = 40;
const SURE: u32 = 31;
/// How much better than any other move a stone in settled territory must do, or a pass that leaves
/// dead stones.
const HANDICAP: f32 = 0.15;
/// How much better a move must do than a pass that would end play.
const FOR_ENDING: f32 = 0.03;
/// Where stones keep leaving the board, a game can go on for ever at no cost to either side. So past
/// a usual length, a pass gains this much with each board's worth of moves.
const IMPATIENCE: f32 = 0.15;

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
    /// Whether it would leave stones that could be captured to be counted as alive.
    pub leaves_dead_stones: bool,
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
            endgame.leaves_dead_stones = ends_play && can_capture(world, seat, dice);
            endgame.may_pass &= !endgame.leaves_dead_stones;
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

    /// Makes one of the seat's actions more welcome, or less.
    pub fn advise(&self, action: &Action, edge: &mut Edge, world: &Simulation, seat: Seat) {
        if !action.is_pass() {
            if action.point().is_some_and(|point| self.settled.contains(point)) {
                edge.handicap = HANDICAP;
            }
            return;
        }
        let board = world.roster().spec(seat).board;
        let points = world.position(board).board().len() as f32;
        let overrun = (world.turn(board).moves as f32 - 20.0) / points - 1.5;
        if self.may_pass || overrun > 0.0 {
            edge.own = Tally::hopeful();
        }
        if self.leaves_dead_stones {
            edge.handicap = HANDICAP;
        } else if self.may_pass && self.pass_ends_play {
            edge.handicap = -FOR_ENDING;
        }
        edge.handicap -= IMPATIENCE * overrun.max(0.0);
    }
}

/// Whether another colour has a stone on a point that a seat nearly always ends up with.
fn can_capture(world: &Simulation, seat: Seat, dice: &mut Dice) -> bool {
    let (board, Some(own)) = (world.roster().spec(seat).board, world.holding(seat)) else {
        return false;
    };
    let others = &world.position(board).occupied() - world.position(board).stones_of(own);
    sure_areas(world, board, dice)[own].intersects(&others)
}

/// The points that each colour has at the end of nearly every playout.
fn sure_areas(start: &Simulation, board: usize, dice: &mut Dice) -> ByColour<PointSet> {
    let graph = start.board();
    let (mut playout, mut owners) = (Playout::new(start), vec![ByColour([0; 8]); graph.len()]);
    playout.mercy = None;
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
