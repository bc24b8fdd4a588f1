//! Looking for one proof: that a side can get more from a position than it is sure to.

use std::rc::Rc;

use henka_game::{Action, Seat, Simulation};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Error;
use crate::bounds::{Bounds, least};
use crate::explorer::{Asked, Explorer, unfit};
use crate::forecast::{Forecast, Tools};
use crate::ordering::{Ordering, promise};
use crate::proof::{Line, Proof};
use crate::prover::{ANY_REACH, Method, Prover, Reach, with_room};
use crate::symmetry::Likeness;
use crate::worth::Worth;

/// The most proofs that are kept for one position and side, each for other histories.
const PROOFS_KEPT: usize = 4;

pub(crate) enum Verdict {
    Proved(Rc<Proof>),
    /// It is final if no line was cut short, so that a longer reach would fail too.
    Failed {
        is_final: bool,
    },
}

pub(crate) struct Search {
    explorer: Explorer,
    line: Line,
    ordering: Ordering,
    bounds: Option<Bounds>,
    pub forecast: Forecast,
    /// For each side, its proofs for each position.
    proofs: [FxHashMap<u64, SmallVec<[Rc<Proof>; 1]>>; 2],
    /// What each side is sure to get.
    pub sure: [Worth; 2],
}

/// A position whose actions are being tried.
struct Node<'a> {
    world: &'a Simulation,
    seat: Seat,
    actions: Vec<Action>,
    /// What has been looked up in the history, for this position's own actions.
    asked: Asked,
}

/// An action that is accepted, and what comes of it.
struct Step {
    /// Its place among the node's actions. The place after the last is a pass.
    index: usize,
    world: Box<Simulation>,
    asked: Asked,
    promise: f32,
}

impl Search {
    pub fn new(explorer: Explorer, start: &Simulation) -> Self {
        Self {
            explorer,
            line: Line::default(),
            ordering: Ordering::new(start),
            bounds: Bounds::allowed_in(start),
            forecast: Forecast::new(start),
            proofs: Default::default(),
            sure: [Worth::NOTHING; 2],
        }
    }

    pub fn deepen_forecast(&mut self, start: &Simulation) -> Result<(), Error> {
        let Self { explorer, ordering, bounds, forecast, .. } = self;
        forecast.deepen(&mut Tools { explorer, ordering, bounds }, start)
    }

    pub fn steps(&self) -> u64 {
        self.explorer.budget.spent
    }

    /// The action that has just proved something for a side, if it is the side to act.
    pub fn first_action(
        &mut self,
        start: &mut Simulation,
        side: usize,
    ) -> Result<Option<String>, Error> {
        if start.outcome().is_some() {
            return Ok(None);
        }
        let (seat, actions) = self.explorer.choices(start, &mut Asked::new())?;
        let likeness = self.ordering.symmetries.likeness(start, seat);
        let best = self.ordering.hint(side, likeness, &actions);
        Ok(best
            .filter(|_| start.side_of(seat) == Some(side))
            .map(|it| start.line(seat, &actions[it])))
    }

    /// Looks for a proof whose lines stay within a reach.
    pub fn prove(
        &mut self,
        prover: &mut Prover,
        world: &mut Simulation,
        reach: Reach,
    ) -> Result<Verdict, Error> {
        let (side, identity) = (prover.side, world.identity());
        self.line.follow(world.history());
        if let Some(verdict) = self.look_up(prover, world, identity) {
            return Ok(verdict);
        }
        let key = prover.key(world, identity);
        let failed_within = prover.failed_within(key);
        if reach <= failed_within {
            return Ok(Verdict::Failed { is_final: failed_within == ANY_REACH });
        }
        let mut asked = Asked::new();
        let (seat, actions) = self.explorer.choices(world, &mut asked)?;
        let likeness = self.ordering.symmetries.likeness(world, seat);
        let verdict =
            self.try_actions(prover, Node { world, seat, actions, asked }, likeness, reach)?;
        match &verdict {
            Verdict::Proved(proof) => {
                let proofs = with_room(&mut self.proofs[side]).entry(identity).or_default();
                proofs.retain(|it| it.worth > self.sure[side]);
                proofs.truncate(PROOFS_KEPT - 1);
                proofs.insert(0, proof.clone());
            }
            Verdict::Failed { is_final } => {
                prover.note_failure(key, if *is_final { ANY_REACH } else { reach })
            }
        }
        Ok(verdict)
    }

    /// The verdict on a position that needs no search.
    fn look_up(&mut self, prover: &Prover, world: &Simulation, identity: u64) -> Option<Verdict> {
        let Prover { side, bar, .. } = *prover;
        let (least, hopeless) =
            (least(world, &mut self.bounds), Some(Verdict::Failed { is_final: true }));
        if least[side] > bar {
            return Some(Verdict::Proved(self.line.prove(least[side], &[], Vec::new())));
        } else if -least[1 - side] <= bar {
            return hopeless;
        }
        let proofs = |side: usize| self.proofs[side].get(&identity).into_iter().flatten();
        if let Some(proof) = proofs(side).find(|it| it.worth > bar && self.line.allows(it)) {
            return Some(Verdict::Proved(proof.clone()));
        }
        hopeless.filter(|_| proofs(1 - side).any(|it| -it.worth <= bar && self.line.allows(it)))
    }

    /// The prover needs one action to work, and the other side none to escape.
    fn try_actions(
        &mut self,
        prover: &mut Prover,
        mut node: Node,
        likeness: Likeness,
        reach: Reach,
    ) -> Result<Verdict, Error> {
        let (world, count) = (node.world, node.actions.len());
        let side = world.side_of(node.seat).ok_or_else(|| unfit("a seat acts that has no side"))?;
        let (is_own, is_plain) = (side == prover.side, world.is_plain_go());
        let forecast =
            self.forecast.best(likeness).filter(|_| is_own && prover.method == Method::Guided);
        let forecast = forecast.and_then(|hint| self.ordering.find(hint, likeness, &node.actions));
        let hint = forecast.or_else(|| self.ordering.hint(prover.side, likeness, &node.actions));
        let others = (0..count).filter(|index| Some(*index) != hint).collect();
        let (mut parts, mut rank, mut is_final) = (Vec::new(), 0, true);
        for stage in [hint.into_iter().collect(), others, vec![count]] {
            // A seat that has nothing else may pass, whether or not that is on offer.
            if stage == [count] && rank > 0 {
                break;
            }
            for mut step in self.steps_from(&mut node, stage)? {
                let cost = if is_own { prover.cost(rank) } else { 1 };
                let verdict = self.prove(prover, &mut step.world, reach.saturating_sub(cost))?;
                self.line.follow(world.history());
                rank += 1;
                match verdict {
                    Verdict::Proved(proof) if is_own => {
                        self.ordering.note(prover.side, likeness, &node.actions, step.index);
                        node.asked.retain(|it| !it.1 || !is_plain);
                        node.asked.append(&mut step.asked);
                        return Ok(Verdict::Proved(self.line.prove(
                            proof.worth,
                            &node.asked,
                            vec![proof],
                        )));
                    }
                    Verdict::Proved(proof) => parts.push(proof),
                    Verdict::Failed { is_final: is_sure } if is_own => is_final &= is_sure,
                    failure => {
                        self.ordering.note(prover.side, likeness, &node.actions, step.index);
                        return Ok(failure);
                    }
                }
                // Where no rule has a say, it does the prover no harm if the history bars the other
                // side more.
                if !is_plain {
                    node.asked.append(&mut step.asked);
                }
            }
        }
        Ok(match parts.iter().map(|part| part.worth).reduce(Worth::min) {
            Some(worth) => Verdict::Proved(self.line.prove(worth, &node.asked, parts)),
            None => Verdict::Failed { is_final },
        })
    }

    /// Those of some actions that are accepted, the most promising first. What was looked up to
    /// refuse the others is added to the node's.
    fn steps_from(&mut self, node: &mut Node, indices: Vec<usize>) -> Result<Vec<Step>, Error> {
        let (mut steps, pass) = (Vec::with_capacity(indices.len()), Action::pass());
        let intuitions = (indices.len() > 1)
            .then(|| self.ordering.intuitions(&node.actions, node.world, node.seat));
        for index in indices {
            let (action, mut asked) = (node.actions.get(index).unwrap_or(&pass), Asked::new());
            match self.explorer.after(node.world, node.seat, action, &mut asked)? {
                Some(world) => {
                    let promise = match (&intuitions, world.outcome()) {
                        (Some(intuitions), None) => intuitions[index] + promise(&world, node.seat),
                        _ => f32::MAX,
                    };
                    steps.push(Step { index, world: Box::new(world), asked, promise });
                }
                None => node.asked.append(&mut asked),
            }
        }
        steps.sort_by(|a, b| b.promise.total_cmp(&a.promise));
        Ok(steps)
    }
}
