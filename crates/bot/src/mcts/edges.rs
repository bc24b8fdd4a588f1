//! The actions that a search weighs at one node, and what it expects of each before trying it.

use henka_board::{Point, PointSet};
use henka_game::{Action, Arg, Dice, Seat, Simulation};
use henka_stones::{Colour, Position};

use super::playout::number_in;
use super::shapes::Shapes;
use super::tactics::{self, Points};

/// Rewards from 0 to 1, summed.
#[derive(Clone, Copy, Default)]
pub(crate) struct Tally {
    pub count: f32,
    sum: f32,
}

impl Tally {
    /// A few wins, so that an action which shares no results gets tried.
    pub fn hopeful() -> Self {
        Self { count: 3.0, sum: 3.0 }
    }

    #[inline]
    pub fn add(&mut self, count: f32, reward: f32) {
        self.count += count;
        self.sum += count * reward;
    }

    #[inline]
    pub fn mean(self) -> f32 {
        self.sum / self.count
    }

    /// The square of the mean's standard error, were every reward 0 or 1.
    pub fn variance(self) -> f32 {
        let mean = (self.sum + 1.0) / (self.count + 2.0);
        mean * (1.0 - mean) / (self.count + 2.0)
    }
}

/// What is known of one action at one node.
#[derive(Clone, Copy)]
pub(crate) struct Edge {
    /// The point by which it shares results with the same move made later.
    pub point: Option<Point>,
    pub visits: u32,
    /// The results of its visits, and what was expected as if those were results too.
    pub own: Tally,
    /// The results of all simulations in which the move was made, now or later.
    pub shared: Tally,
    /// How much better than the others it has to be.
    pub handicap: f32,
    /// How likely a learned policy is to choose it.
    pub prior: f32,
    /// 1 if it is proved to win, -1 if it is proved to lose or is refused, and else 0.
    pub verdict: i8,
}

/// What makes a search try actions that it knows little about.
#[derive(Clone, Copy, Default)]
pub(super) struct Curiosity {
    /// What any untried action gains.
    pub even: f32,
    /// What one gains of which the policy is sure.
    pub guided: f32,
}

/// How many shared results count for as much as the edge's own, once both are many.
const SHARED_WORTH: f32 = 2500.0;

impl Edge {
    /// An edge of which nothing is known but that it is expected to be worth so much.
    pub(super) fn expecting(value: f32) -> Self {
        let (own, shared) = (Tally { count: 0.1, sum: 0.1 * value }, Tally::default());
        Self { point: None, visits: 0, own, shared, handicap: 0.0, prior: 0.0, verdict: 0 }
    }

    pub(super) fn prove(&mut self, verdict: i8) {
        self.handicap -= f32::from(verdict - std::mem::replace(&mut self.verdict, verdict));
    }

    #[inline]
    pub(super) fn urgency(&self, curiosity: Curiosity) -> f32 {
        // Its own results count for more, the more are shared.
        let (own, shared) = (self.own, self.shared);
        let weight = 1.0 + shared.count * (1.0 / SHARED_WORTH);
        let mean = (shared.sum + own.sum * weight) / (shared.count + own.count * weight);
        let (mut urgency, tries) = (mean - self.handicap, self.visits as f32 + 1.0);
        if curiosity.even > 0.0 {
            urgency += curiosity.even / tries.sqrt();
        }
        if curiosity.guided > 0.0 {
            urgency += curiosity.guided * self.prior / tries;
        }
        urgency
    }
}

/// Leaves out what a search of so many simulations cannot afford to weigh: own eyes, most of a
/// long range of numbers, and most of a long list of drops or paths.
pub(super) fn narrow(
    actions: Vec<Action>,
    world: &Simulation,
    seat: Seat,
    simulations: u32,
    dice: &mut Dice,
) -> Vec<Action> {
    let position = world.position(world.roster().spec(seat).board);
    let spares_eyes = world.holding(seat).filter(|_| actions.iter().any(Action::is_pass));
    let fills_eye = |point| {
        spares_eyes.is_some_and(|colour| position.is_eye(point, colour))
            && tactics::touches_one_chain(position, point)
    };
    let mut kept = Vec::with_capacity(actions.len());
    for verb in actions.chunk_by(|a, b| a.verb_index() == b.verb_index()) {
        if verb[0].point().is_some() {
            let worthy =
                verb.iter().filter(|it| !(it.is_play() && it.point().is_some_and(fills_eye)));
            kept.extend(worthy.cloned());
        } else if number_in(&verb[0]).is_some() {
            kept.extend(spread_numbers(verb, simulations.isqrt() as usize));
        } else {
            let (mut all, most) = (verb.to_vec(), 16 + simulations as usize / 4);
            while all.len() > most {
                all.swap_remove(dice.below(all.len()));
            }
            kept.append(&mut all);
        }
    }
    kept
}

/// About so many of a rising range of numbers, ever further apart from the one nearest to zero.
fn spread_numbers(actions: &[Action], count: usize) -> Vec<Action> {
    let size = |index: &usize| number_in(&actions[*index]).map_or(f64::INFINITY, f64::abs);
    let origin = (0..actions.len()).min_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(0);
    let mut indices = vec![origin];
    for (room, sign) in [(origin, -1), (actions.len() - 1 - origin, 1)] {
        let steps = (count.max(4) * room).div_ceil(actions.len()).min(room);
        let distances = (1..=steps).map(|step| step + (room - steps) * step.pow(3) / steps.pow(3));
        indices.extend(distances.map(|far| origin.saturating_add_signed(sign * far as isize)));
    }
    indices.into_iter().map(|index| actions[index].clone()).collect()
}

/// An edge for each action.
pub(super) fn weigh(
    actions: &[Action],
    world: &Simulation,
    seat: Seat,
    shapes: &Shapes,
) -> Vec<Edge> {
    let board = world.roster().spec(seat).board;
    let sense = world.holding(seat).map(|colour| Sense::new(world, board, colour, shapes));
    let edge = |action: &Action| {
        let point = match action.args().last() {
            Some(Arg::Point(point)) => Some(*point),
            Some(Arg::Path(path)) => path.last().copied(),
            Some(Arg::Shape(points)) => points.first(),
            _ => None,
        };
        let point = point.filter(|_| sense.is_some());
        let (mut own, mut shared) = (Tally::default(), Tally::default());
        match (point, &sense) {
            (Some(point), Some(sense)) => {
                own.add(10.0, 0.5);
                if action.point().is_some() && sense.position.at(point).is_none() {
                    sense.judge(point, &mut own);
                }
            }
            _ if action.is_pass() => own.add(10.0, 0.1),
            _ => own = Tally::hopeful(),
        }
        shared.add(0.01, 0.5);
        Edge { point, own, shared, ..Edge::expecting(0.5) }
    };
    let mut edges: Vec<Edge> = actions.iter().map(edge).collect();
    let is_sensible = |action: &&Action| match (action.point(), &sense) {
        (Some(point), Some(sense)) => !sense.is_senseless(point),
        _ => !action.is_pass(),
    };
    let sensible = actions.iter().filter(is_sensible).take(FEW_MOVES + 1).count();
    for (action, edge) in actions.iter().zip(&mut edges) {
        if action.is_pass() {
            edge.handicap = if sensible > 0 { PASS_HANDICAP } else { 0.0 };
            if sensible <= FEW_MOVES {
                edge.own = Tally::hopeful();
            }
        }
    }
    edges
}

/// With no more sensible moves than this, a pass is always tried.
const FEW_MOVES: usize = 3;
/// In the middle of a game, a pass that merely loses no more than the rest is not worth making.
const PASS_HANDICAP: f32 = 0.05;

/// Go sense without a search, for others who must try the likeliest actions first.
pub struct Intuition(Shapes);

impl Intuition {
    /// That for games on the first board of this one.
    pub fn new(world: &Simulation) -> Self {
        Self(Shapes::new(world.board()))
    }

    /// How promising each of a seat's actions looks, from 0 to 1.
    pub fn of(&self, actions: &[Action], world: &Simulation, seat: Seat) -> Vec<f32> {
        weigh(actions, world, seat, &self.0).iter().map(|edge| edge.own.mean()).collect()
    }
}

/// A first look at a position, from one colour's side.
struct Sense<'a> {
    position: &'a Position,
    colour: Colour,
    shapes: &'a Shapes,
    /// The points within one, two and three steps of the last move.
    near: [PointSet; 3],
    /// The points more than two steps from any stone.
    open: PointSet,
    pressing: Points,
}

impl<'a> Sense<'a> {
    fn new(world: &'a Simulation, board: usize, colour: Colour, shapes: &'a Shapes) -> Self {
        let (position, graph) = (world.position(board), world.position(board).board());
        let grown = |set: &PointSet| &graph.around(set) | set;
        let one = grown(&position.chains_at(world.played(board)));
        let two = grown(&grown(world.played(board)));
        let near = [one, two.clone(), grown(&two)];
        let open = graph.all() - &grown(&grown(&position.occupied()));
        let mut pressing = Points::new();
        for last in world.played(board).iter().filter(|it| position.at(*it).is_some()) {
            tactics::press_short_chains(position, last, colour, &mut pressing);
        }
        Self { position, colour, shapes, near, open, pressing }
    }

    /// Whether a stone on a point would fill an own eye or put itself in atari.
    fn is_senseless(&self, point: Point) -> bool {
        self.position.at(point).is_none()
            && (tactics::is_safe_eye(self.position, point, self.colour)
                || self.position.self_atari(point, self.colour) > 0)
    }

    /// Adds so many imagined wins or losses for each thing that speaks for or against a stone.
    fn judge(&self, point: Point, tally: &mut Tally) {
        let Self { position, colour, .. } = *self;
        let (mut wins, mut losses) = (0, 0);
        let taken = tactics::in_atari_at(position, point, |owner| owner != colour);
        let threatened = tactics::in_atari_at(position, point, |owner| owner == colour);
        wins += 15 * taken.min(2);
        match position.self_atari(point, colour) {
            0 => wins += 15 * threatened.min(2),
            size => losses += 10 * size.min(3),
        }
        if tactics::is_safe_eye(position, point, colour) {
            losses += 30;
        }
        wins += 10 * usize::from(self.shapes.is_urgent(position, point, colour));
        wins += 10 * usize::from(self.pressing.contains(&point));
        wins +=
            self.near.iter().position(|it| it.contains(point)).map_or(0, |far| [12, 10, 4][far]);
        if self.open.contains(point) {
            match self.steps_from_rim(point) {
                Some(0) => losses += 20,
                Some(_) => losses += 10,
                None => wins += 10,
            }
        }
        tally.add(wins as f32, 1.0);
        tally.add(losses as f32, 0.0);
    }

    /// 0 on the first line and 1 on the second. The rim is where points lack neighbours.
    fn steps_from_rim(&self, point: Point) -> Option<usize> {
        let board = self.position.board();
        let degree = |point: &Point| board.neighbours(*point).len();
        let neighbours = board.neighbours(point);
        let fullest = neighbours.iter().map(degree).max().unwrap_or(0).max(degree(&point));
        if degree(&point) < fullest {
            return Some(0);
        }
        neighbours.iter().any(|next| degree(next) < fullest).then_some(1)
    }
}
