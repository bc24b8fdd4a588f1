//! The search tree.
//!
//! A node stands for all that its seat could know: the actions that led to it, apart from sealed
//! ones, and where the world is certain, what came of them. So seats that seal choose blind, each
//! draw by lot has a node of its own, and imagined worlds share one tree.

use std::collections::HashMap;

use henka_board::Point;
use henka_game::{Action, Dice, Phase, Refusal, Seat, Simulation};
use henka_stones::{Colour, scramble};
use smallvec::SmallVec;

use super::edges::{self, Curiosity, Edge, Tally};
use super::endgame::Endgame;
use super::playout::{Played, Playout};
use super::{Watcher, reward};
use crate::learned::{Guide, Survey};
use crate::{Effort, Judge};

/// How often an edge is visited before the nodes beyond it are made, where playouts judge.
const VISITS_TO_GROW: u32 = 4;
/// A playout would answer a rule's question blindly, so that gets a node at once: so many in one
/// simulation.
const QUESTIONS_AT_ONCE: usize = 3;
/// The tree stops growing at this many edges, which bounds its memory.
const MAX_EDGES: usize = 2_000_000;
/// How far the count of a playout that was cut short is trusted, beside a real result.
const TRUST_IF_CUT_SHORT: f32 = 0.3;
/// How keen the search is to try actions where none shares results with another.
const CURIOSITY: f32 = 0.35;
/// How much less an untried action is expected to be worth than its node.
const UNTRIED: f32 = 0.1;

#[derive(Clone)]
pub(crate) struct Node {
    pub seat: Seat,
    /// What the simulations through it were worth to its seat.
    pub results: Tally,
    /// The node and the edge by which it was first reached.
    pub parent: (usize, usize),
    /// Whether its edges share results, or are steered by a policy.
    is_steered: bool,
    pub actions: Vec<Action>,
    pub edges: Vec<Edge>,
}

impl Node {
    /// The edges that have been tried: proved wins, and then the most visited first.
    pub fn ranked(&self) -> Vec<usize> {
        let mut tried =
            Vec::from_iter((0..self.edges.len()).filter(|it| self.edges[*it].visits > 0));
        tried.sort_by(|a, b| {
            let (a, b) = (&self.edges[*a], &self.edges[*b]);
            let by_urgency =
                a.urgency(Curiosity::default()).total_cmp(&b.urgency(Curiosity::default()));
            (a.verdict, a.visits).cmp(&(b.verdict, b.visits)).then(by_urgency)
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
    endgame: &'a Endgame,
    guide: Option<Guide<'a>>,
    /// How many simulations there are likely to be.
    simulations: u32,
    dice: &'a mut Dice,
    /// The root comes first.
    nodes: Vec<Node>,
    by_key: HashMap<u64, usize>,
    edge_count: usize,
    playout: Playout,
    survey: Survey,
    path: Vec<Step>,
    /// Whether the simulation under way has met nothing that could have gone otherwise.
    is_sure: bool,
    /// For each board and point, the colour that played there first after some step.
    first: Vec<Option<Colour>>,
}

impl<'a> Search<'a> {
    /// A search in some worlds, one at least.
    pub fn new(
        worlds: &'a [Simulation],
        endgame: &'a Endgame,
        guide: Option<Guide<'a>>,
        effort: Effort,
        dice: &'a mut Dice,
    ) -> Self {
        let world = &worlds[0];
        Self {
            worlds,
            endgame,
            guide,
            simulations: effort.simulations(),
            dice,
            nodes: Vec::new(),
            by_key: HashMap::new(),
            edge_count: 0,
            playout: Playout::new(world),
            survey: Survey::default(),
            path: Vec::new(),
            is_sure: false,
            first: vec![None; world.board().len() * world.roster().boards()],
        }
    }

    /// The learned value, if that judges positions in place of playouts.
    fn valuer(&self) -> Option<Guide<'a>> {
        self.guide.filter(|guide| guide.judge == Judge::Value)
    }

    /// Makes the root, with some actions of a seat that is to act in all the worlds.
    pub fn plant(&mut self, seat: Seat, actions: Vec<Action>) {
        let (worlds, weighs_by_sense) = (self.worlds, self.valuer().is_none());
        self.add_node(&worlds[0], seat, actions);
        let Node { actions, edges, .. } = &mut self.nodes[0];
        // No one world may speak for all.
        for other in worlds[1..].iter().filter(|_| weighs_by_sense) {
            let opinions = edges::weigh(actions, other, seat, &self.playout.shapes);
            for (edge, opinion) in edges.iter_mut().zip(opinions) {
                edge.own.add(opinion.own.count, opinion.own.mean());
            }
        }
        for (action, edge) in actions.iter().zip(edges.iter_mut()) {
            let own = std::mem::take(&mut edge.own);
            edge.own.add(own.count / worlds.len() as f32, own.mean());
            self.endgame.advise(action, edge, &worlds[0], seat);
        }
        self.guide.iter().for_each(|guide| guide.shake(edges, self.dice));
    }

    /// Simulates until it has done enough or is stopped, and returns the tree with its root first.
    pub fn run(mut self, limit: u32, must_stop: Watcher) -> Vec<Node> {
        for simulation in 0..limit as usize {
            if simulation > 0 && must_stop(&self.nodes) {
                break;
            }
            let mut world = self.worlds[simulation % self.worlds.len()].clone();
            world.reseed(self.dice.roll());
            self.path.clear();
            self.playout.played.clear();
            self.is_sure = self.worlds.len() == 1 && world.roster().sides().len() == 2;
            // A rule that breaks down in some line of play must not stop the bot from moving. That
            // line counts as lost for all.
            let worths = self.descend(&mut world).and_then(|()| self.judge(&mut world));
            self.back_up(&world, &worths.unwrap_or_default());
        }
        self.nodes
    }

    fn add_node(&mut self, world: &Simulation, seat: Seat, actions: Vec<Action>) -> usize {
        let mut actions = edges::narrow(actions, world, seat, self.simulations, self.dice);
        // Ties go to the first, which should not always be the same corner.
        for index in 1..actions.len() {
            actions.swap(index, self.dice.below(index + 1));
        }
        let (valuer, shapes) = (self.valuer(), &self.playout.shapes);
        if self.guide.is_some() {
            self.survey.take(world, seat, shapes);
        }
        let mut edges = match valuer {
            Some(it) => {
                vec![Edge::expecting(it.model.value(&self.survey) - UNTRIED); actions.len()]
            }
            None => edges::weigh(&actions, world, seat, shapes),
        };
        if let Some(guide) = self.guide {
            let priors = guide.model.policy(&self.survey, &actions);
            edges.iter_mut().zip(priors).for_each(|(edge, prior)| edge.prior = prior);
        }
        self.edge_count += edges.len();
        let is_steered = valuer.is_some() || edges.iter().any(|edge| edge.point.is_some());
        let (results, parent) = (Tally::default(), (0, 0));
        self.nodes.push(Node { seat, results, parent, is_steered, actions, edges });
        self.nodes.len() - 1
    }

    fn descend(&mut self, world: &mut Simulation) -> Result<(), Refusal> {
        let (mut node, mut key, mut new_nodes) = (0, 0, 0);
        let visits_to_grow = if self.valuer().is_some() { 1 } else { VISITS_TO_GROW };
        loop {
            let is_sealed = world.is_sealing(self.nodes[node].seat);
            self.is_sure &= !is_sealed;
            let Some(edge) = self.act(world, node)? else { return Ok(()) };
            if world.is_marking() {
                return world.count_leg(&self.endgame.dead);
            }
            let Some(seat) = world.to_act().seats().next() else {
                self.prove(world);
                return Ok(());
            };
            let result = if self.worlds.len() == 1 { world.hash() } else { 0 };
            let action = if is_sealed { 0 } else { edge as u64 + 1 };
            key = scramble(key ^ result ^ action << 8 ^ seat.index() as u64);
            if let Some(known) = self.by_key.get(&key) {
                node = *known;
                continue;
            }
            let is_asked = matches!(world.phase(world.roster().spec(seat).board), Phase::Asked(_));
            let is_due = new_nodes == 0 && self.nodes[node].edges[edge].visits >= visits_to_grow
                || is_asked && new_nodes < QUESTIONS_AT_ONCE;
            if !is_due || self.edge_count > MAX_EDGES {
                return Ok(());
            }
            let actions = world.some_candidates(seat, self.dice)?;
            let new = self.add_node(world, seat, actions);
            self.nodes[new].parent = (node, edge);
            self.by_key.insert(key, new);
            (node, new_nodes) = (new, new_nodes + 1);
        }
    }

    /// Makes the most urgent of a node's actions that this world allows.
    fn act(&mut self, world: &mut Simulation, index: usize) -> Result<Option<usize>, Refusal> {
        let node = &mut self.nodes[index];
        let (side, colour) = (world.side_of(node.seat), world.holding(node.seat));
        let visits = node.results.count.max(1.0);
        let curiosity = Curiosity {
            even: if node.is_steered {
                0.0
            } else {
                CURIOSITY * ((visits as u32).ilog2() as f32).sqrt()
            },
            guided: self.guide.map_or(0.0, |guide| guide.judge.curiosity() * visits.sqrt()),
        };
        let (mut refused, lots) = (SmallVec::<[usize; 8]>::new(), world.lots_drawn());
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
                    node.edges[edge].prove(-1);
                }
                continue;
            }
            self.is_sure &= world.lots_drawn() == lots;
            self.path.push(Step { node: index, edge, side, colour, played });
            if let Some((point, colour)) = node.edges[edge].point.zip(colour) {
                let board = world.roster().spec(node.seat).board;
                self.playout.played.push(Played { board, point, colour });
            }
            return made.map(|_| Some(edge));
        }
    }

    /// Passes a win that the tree itself has reached up the path, for as long as it is forced. A
    /// game that passes end is left to the rewards, which tell a good count from a bare one.
    fn prove(&mut self, world: &Simulation) {
        let Some([winner]) = world.outcome().map(|it| &it.winners[..]) else { return };
        let winner = world.roster().sides().iter().position(|side| side == winner);
        for step in self.path.iter().rev().filter(|_| self.is_sure) {
            let (node, wins) = (&mut self.nodes[step.node], step.side == winner);
            if step.side.is_none() || node.actions[step.edge].is_pass() {
                return;
            }
            node.edges[step.edge].prove(if wins { 1 } else { -1 });
            if !wins && node.edges.iter().any(|edge| edge.verdict >= 0) {
                return;
            }
        }
    }

    /// What the game is worth to each side, from 0 to 1.
    fn judge(&mut self, world: &mut Simulation) -> Result<Worths, Refusal> {
        let sides = world.roster().sides().len();
        if let Some((valuer, seat)) = self.valuer().zip(world.to_act().seats().next()) {
            self.survey.take(world, seat, &self.playout.shapes);
            let (value, own) = (valuer.model.value(&self.survey), world.side_of(seat).or(Some(0)));
            let others = (1.0 - value) / (sides - 1).max(1) as f32;
            return Ok((0..sides).map(|it| if Some(it) == own { value } else { others }).collect());
        }
        let trust = if self.playout.finish(world, self.dice)? { 1.0 } else { TRUST_IF_CUT_SHORT };
        let worth = |side| world.outcome().map_or(0.0, |outcome| reward(outcome, side, world));
        Ok((0..sides).map(|side| trust * worth(side) + (1.0 - trust) / sides as f32).collect())
    }

    fn back_up(&mut self, world: &Simulation, worths: &Worths) {
        let (points, shares) = (self.worlds[0].board().len(), self.valuer().is_none());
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
            let reward = side.and_then(|side| worths.get(side)).copied().unwrap_or(0.0);
            node.results.add(1.0, reward);
            node.edges[step.edge].visits += 1;
            node.edges[step.edge].own.add(1.0, reward);
            let first = &self.first[world.roster().spec(node.seat).board * points..];
            for edge in node.edges.iter_mut().take_while(|_| shares) {
                let was_played = edge
                    .point
                    .filter(is_shared)
                    .is_some_and(|point| first[point.index()] == step.colour);
                edge.shared.add(u8::from(was_played).into(), reward);
            }
        }
    }
}

type Worths = SmallVec<[f32; 4]>;
