//! The search tree.
//!
//! A node stands for all that its seat could know: the actions that led to it, apart from sealed
//! ones, and where the world is certain, what came of them. So seats that seal choose blind, each
//! draw by lot has a node of its own, and imagined worlds share one tree.

use std::collections::HashMap;

use henka_board::Point;
use henka_game::{Action, Dice, Outcome, Refusal, Seat, Simulation};
use henka_stones::{Colour, scramble};
use smallvec::SmallVec;

use super::edges::{self, Edge, Tally};
use super::endgame::Endgame;
use super::playout::{Played, Playout};

/// How often an edge is visited before the nodes beyond it are made.
const VISITS_TO_GROW: u32 = 4;
/// The tree stops growing at this many edges, which bounds its memory.
const MAX_EDGES: usize = 2_000_000;
/// The part of a reward that is for the margin, so that a decided game is still played properly.
const FOR_MARGIN: f32 = 0.06;
/// How far the count of a playout that was cut short is trusted, beside a real result.
const TRUST_IF_CUT_SHORT: f32 = 0.3;
/// How keen the search is to try actions where none shares results with another.
const CURIOSITY: f32 = 0.35;
/// How much better a stone in settled territory must do than any other move.
const SETTLED_HANDICAP: f32 = 0.15;
/// How much better a move must do than a pass that would end play.
const FOR_ENDING: f32 = 0.03;

pub(super) struct Node {
    pub seat: Seat,
    pub visits: u32,
    /// The node and the edge by which it was first reached.
    pub parent: (usize, usize),
    /// Whether any of its edges has a point.
    shares: bool,
    pub actions: Vec<Action>,
    pub edges: Vec<Edge>,
}

impl Node {
    /// The edges that have been tried, the most visited first.
    pub fn ranked(&self) -> Vec<usize> {
        let mut tried =
            Vec::from_iter((0..self.edges.len()).filter(|it| self.edges[*it].visits > 0));
        tried.sort_by(|a, b| {
            let (a, b) = (&self.edges[*a], &self.edges[*b]);
            a.visits.cmp(&b.visits).then(a.urgency(0.0).total_cmp(&b.urgency(0.0)))
        });
        tried.reverse();
        tried
    }
}

/// One choice that a simulation made in the tree.
struct Step {
    node: usize,
    edge: usize,
    side: Option<usize>,
    colour: Option<Colour>,
    /// How many stones the simulation had played before it.
    played: usize,
}

pub(super) struct Search<'a> {
    worlds: &'a [Simulation],
    endgame: Endgame,
    simulations: u32,
    dice: &'a mut Dice,
    /// The root comes first.
    nodes: Vec<Node>,
    by_key: HashMap<u64, usize>,
    edge_count: usize,
    playout: Playout,
    path: Vec<Step>,
    /// For each board and point, the colour that played there first after some step.
    first: Vec<Option<Colour>>,
}

impl<'a> Search<'a> {
    /// A search among some actions of a seat that is to act in all the worlds, one at least.
    pub fn new(
        worlds: &'a [Simulation],
        seat: Seat,
        actions: Vec<Action>,
        endgame: Endgame,
        simulations: u32,
        dice: &'a mut Dice,
    ) -> Self {
        let world = &worlds[0];
        let mut search = Self {
            worlds,
            endgame,
            simulations,
            dice,
            nodes: Vec::new(),
            by_key: HashMap::new(),
            edge_count: 0,
            playout: Playout::new(world),
            path: Vec::new(),
            first: vec![None; world.board().len() * world.roster().boards()],
        };
        search.add_node(world, seat, actions);
        let Node { actions, edges, .. } = &mut search.nodes[0];
        // No one world may speak for all.
        for other in &worlds[1..] {
            let opinions = edges::weigh(actions, other, seat, &search.playout.shapes);
            for (edge, opinion) in edges.iter_mut().zip(opinions) {
                edge.own.add(opinion.own.count, opinion.own.mean());
            }
        }
        for (action, edge) in actions.iter().zip(edges) {
            let (count, mean) = (edge.own.count / worlds.len() as f32, edge.own.mean());
            let is_welcome = action.is_pass() && search.endgame.may_pass;
            edge.own = Tally::default();
            if is_welcome {
                edge.own = Tally::hopeful();
                if search.endgame.pass_ends_play {
                    edge.handicap = -FOR_ENDING;
                }
            } else {
                edge.own.add(count, mean);
            }
            if edge.point.is_some_and(|point| search.endgame.settled.contains(point)) {
                edge.handicap = SETTLED_HANDICAP;
            }
        }
        search
    }

    /// Simulates until it has done enough or is stopped, and returns the tree with its root first.
    pub fn run(mut self, must_stop: &mut dyn FnMut(&[Node]) -> bool) -> Vec<Node> {
        for simulation in 0..self.simulations as usize {
            if simulation > 0 && must_stop(&self.nodes) {
                break;
            }
            let mut world = self.worlds[simulation % self.worlds.len()].clone();
            world.reseed(self.dice.roll());
            self.path.clear();
            self.playout.played.clear();
            // A rule that breaks down in some line of play must not stop the bot from moving.
            let finished =
                self.descend(&mut world).and_then(|()| self.playout.finish(&mut world, self.dice));
            let trust = if finished == Ok(false) { TRUST_IF_CUT_SHORT } else { 1.0 };
            self.back_up(&world, world.outcome().filter(|_| finished.is_ok()), trust);
        }
        self.nodes
    }

    fn add_node(&mut self, world: &Simulation, seat: Seat, actions: Vec<Action>) -> usize {
        let mut actions = edges::narrow(actions, world, seat, self.simulations, self.dice);
        // Ties go to the first, which should not always be the same corner.
        for index in 1..actions.len() {
            actions.swap(index, self.dice.below(index + 1));
        }
        let edges = edges::weigh(&actions, world, seat, &self.playout.shapes);
        self.edge_count += edges.len();
        let shares = edges.iter().any(|edge| edge.point.is_some());
        self.nodes.push(Node { seat, visits: 0, parent: (0, 0), shares, actions, edges });
        self.nodes.len() - 1
    }

    fn descend(&mut self, world: &mut Simulation) -> Result<(), Refusal> {
        let (mut node, mut key) = (0, 0);
        loop {
            let is_sealed = world.is_sealing(self.nodes[node].seat);
            let Some(edge) = self.act(world, node)? else { return Ok(()) };
            if world.is_marking() {
                return world.count_leg(&self.endgame.dead);
            }
            let Some(seat) = world.to_act().seats().next() else { return Ok(()) };
            let result = if self.worlds.len() == 1 { world.hash() } else { 0 };
            let action = if is_sealed { 0 } else { edge as u64 + 1 };
            key = scramble(key ^ result ^ action << 8 ^ seat.index() as u64);
            let visits = self.nodes[node].edges[edge].visits;
            node = match self.by_key.get(&key) {
                Some(known) => *known,
                None if visits < VISITS_TO_GROW || self.edge_count > MAX_EDGES => return Ok(()),
                None => {
                    let actions = world.some_candidates(seat, self.dice)?;
                    let new = self.add_node(world, seat, actions);
                    self.nodes[new].parent = (node, edge);
                    self.by_key.insert(key, new);
                    // One new node is enough for a simulation.
                    return self.act(world, new).map(drop);
                }
            };
        }
    }

    /// Makes the most urgent of a node's actions that this world allows.
    fn act(&mut self, world: &mut Simulation, index: usize) -> Result<Option<usize>, Refusal> {
        let node = &mut self.nodes[index];
        let (side, colour) = (world.side_of(node.seat), world.holding(node.seat));
        let curiosity = match node.shares {
            true => 0.0,
            false => CURIOSITY * (node.visits.max(1).ilog2() as f32).sqrt(),
        };
        let mut refused = SmallVec::<[usize; 8]>::new();
        loop {
            let (mut best, mut most) = (None, f32::NEG_INFINITY);
            for (number, edge) in node.edges.iter().enumerate() {
                let urgency = edge.urgency(curiosity);
                if urgency > most && !refused.contains(&number) {
                    (best, most) = (Some(number), urgency);
                }
            }
            let Some(edge) = best else { return Ok(None) };
            let played = self.playout.played.len();
            let made = world.act(node.seat, &node.actions[edge]);
            if made == Ok(false) {
                refused.push(edge);
                if self.worlds.len() == 1 {
                    node.edges[edge].handicap += 0.1;
                }
                continue;
            }
            self.path.push(Step { node: index, edge, side, colour, played });
            if let Some((point, colour)) = node.edges[edge].point.zip(colour) {
                let board = world.roster().spec(node.seat).board;
                self.playout.played.push(Played { board, point, colour });
            }
            return made.map(|_| Some(edge));
        }
    }

    /// A game without an outcome counts as lost for all.
    fn back_up(&mut self, world: &Simulation, outcome: Option<&Outcome>, trust: f32) {
        let points = self.worlds[0].board().len();
        self.first.fill(None);
        // A point that play has added shares no results.
        let is_shared = |point: &Point| point.index() < points;
        for step in self.path.iter().rev() {
            for stone in
                self.playout.played.drain(step.played..).rev().filter(|it| is_shared(&it.point))
            {
                self.first[stone.board * points + stone.point.index()] = Some(stone.colour);
            }
            let node = &mut self.nodes[step.node];
            let side = step.side.or(world.side_of(node.seat));
            let reward = outcome.zip(side).map_or(0.0, |(it, side)| reward(it, side, world));
            let reward = trust * reward + (1.0 - trust) / world.roster().sides().len() as f32;
            node.visits += 1;
            node.edges[step.edge].visits += 1;
            node.edges[step.edge].own.add(1.0, reward);
            let first = &self.first[world.roster().spec(node.seat).board * points..];
            for edge in &mut node.edges {
                let was_played = edge
                    .point
                    .filter(is_shared)
                    .is_some_and(|point| first[point.index()] == step.colour);
                edge.shared.add(u8::from(was_played).into(), reward);
            }
        }
    }
}

/// What an outcome is worth to a side, from 0 to 1.
fn reward(outcome: &Outcome, side: usize, world: &Simulation) -> f32 {
    let sides = world.roster().sides();
    let win = match outcome.winners.len() {
        0 => 1.0 / sides.len() as f32,
        count if outcome.winners.contains(&sides[side]) => 1.0 / count as f32,
        _ => 0.0,
    };
    let Some((_, own)) = outcome.scores.get(side) else { return win };
    let others = outcome.scores.iter().enumerate().filter(|it| it.0 != side).map(|it| it.1.1);
    let lead = (own - others.reduce(f64::max).unwrap_or(0.0)) as f32;
    let margin = 0.5 + 0.5 * lead / (lead.abs() + world.board().len() as f32 / 4.0);
    // Among many sides wins are rare, and say less about a move than the margin does.
    let share = if sides.len() > 2 { 0.5 } else { FOR_MARGIN };
    (1.0 - share) * win + share * margin
}
