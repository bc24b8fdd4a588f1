//! Perfect play. Each side in turn tries to prove that it can get more than it is known to, within
//! ever more actions, until what one can get is all that the other must give.

use std::rc::Rc;

use henka_game::{Action, Game, Seat, Simulation};
use henka_stones::scramble;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use crate::Error;
use crate::explorer::{Asked, Explorer, unfit};
use crate::proof::{Line, Proof};
use crate::worth::Worth;

/// The most actions in a line of a proof.
const DEEPEST: u16 = 400;
/// The most proofs that are kept for one position and side, each for other histories.
const PROOFS_KEPT: usize = 4;
/// The most positions or failures that a table holds before it starts afresh.
const ENTRIES_KEPT: usize = 3_000_000;

/// How a game ends with perfect play.
#[derive(Debug, Clone, PartialEq)]
#[non_exhaustive]
pub struct Solution {
    /// The side that wins, unless it is a draw.
    pub winner: Option<String>,
    /// The first side's lead, if the game ends in a count.
    pub margin: Option<f64>,
    /// An action with which the seat to act gets that, as a line of a record.
    pub best: Option<String>,
    /// How much of the budget it took.
    pub steps: u64,
}

/// What is known of a position, for one side as the prover.
#[derive(Default)]
struct Known {
    proofs: SmallVec<[Rc<Proof>; 1]>,
    /// The action that last settled it, by its place among the candidates.
    hint: Option<u16>,
}

/// One side's attempts at ever greater depth.
struct Prover {
    side: usize,
    /// Whether a failure counts only for the very history that it was met in. If not, the search
    /// is far quicker, but can miss a proof that rests on what has stood.
    is_thorough: bool,
    depth: u16,
    spent: u64,
    /// The greatest depth within which nothing was proved from a position.
    failures: FxHashMap<u64, u16>,
}

struct Search {
    explorer: Explorer,
    line: Line,
    known: [FxHashMap<u64, Known>; 2],
    /// What each side is sure to get.
    sure: [Worth; 2],
}

/// Proves how a game of two sides ends from where it stands, within a budget of steps.
pub fn solve(game: &Game, budget: u64) -> Result<Solution, Error> {
    let (explorer, start) = Explorer::new(game, budget)?;
    let sides = start.roster().sides();
    if sides.len() != 2 {
        return Err(unfit("it does not have two sides"));
    } else if start.has_sight_rule() {
        return Err(unfit("a rule hides something from the players"));
    }
    let sure = [Worth::NOTHING; 2];
    let mut search = Search { explorer, line: Line::default(), known: Default::default(), sure };
    let best = search.run(&start).map_err(|error| match error {
        Error::OverBudget { budget, .. } => {
            Error::OverBudget { budget, known: search.so_far(sides) }
        }
        other => other,
    })?;
    let Worth { result, lead } = search.sure[0];
    Ok(Solution {
        winner: (result != 0).then(|| sides[usize::from(result < 0)].clone()),
        margin: lead.is_finite().then_some(lead),
        best,
        steps: search.explorer.budget.spent,
    })
}

impl Search {
    fn run(&mut self, start: &Simulation) -> Result<Option<String>, Error> {
        let mut provers =
            [(0, false), (1, false), (0, true), (1, true)].map(|(side, is_thorough)| Prover {
                side,
                is_thorough,
                depth: 1,
                spent: 0,
                failures: FxHashMap::default(),
            });
        let limits = start.lead_limits().map(|(least, most)| [most, -least]);
        let mut best = None;
        while self.sure[0] < -self.sure[1] {
            let able = provers.iter_mut().filter(|prover| prover.depth <= DEEPEST);
            let prover = able.min_by_key(|prover| prover.spent).ok_or_else(|| {
                unfit(&format!("a side can keep it going for over {DEEPEST} actions"))
            })?;
            let (side, before) = (prover.side, self.explorer.budget.spent);
            let mut world = start.clone();
            match self.prove(prover, &mut world, prover.depth)? {
                Some(proof) => {
                    self.sure[side] = proof.worth;
                    best = self.first_action(&mut world, side)?.or(best);
                    if proof.worth >= Worth::BEST
                        || limits.is_some_and(|it| proof.worth.lead >= it[side])
                    {
                        self.sure[1 - side] = -proof.worth;
                    }
                }
                None => prover.depth += 1 + prover.depth / 8,
            }
            prover.spent += 1 + self.explorer.budget.spent - before;
        }
        Ok(best)
    }

    /// The action that has just proved something for a side, if it is the side to act.
    fn first_action(
        &mut self,
        start: &mut Simulation,
        side: usize,
    ) -> Result<Option<String>, Error> {
        let Some(hint) = self.known[side].get(&start.identity()).and_then(|it| it.hint) else {
            return Ok(None);
        };
        let (seat, actions) = self.explorer.choices(start, &mut Asked::new())?;
        let action = actions.get(usize::from(hint)).filter(|_| start.side_of(seat) == Some(side));
        Ok(action.map(|action| start.line(seat, action)))
    }

    fn so_far(&self, sides: &[String]) -> String {
        let claims = sides.iter().zip(self.sure).filter(|(_, sure)| sure.lead.is_finite());
        let claims = claims.filter(|(_, sure)| *sure > Worth::NOTHING);
        claims.map(|(side, sure)| format!("; {side} can lead by {} or more", sure.lead)).collect()
    }

    /// A proof that the prover's side can get more than it is sure to, within so many actions.
    fn prove(
        &mut self,
        prover: &mut Prover,
        world: &mut Simulation,
        depth: u16,
    ) -> Result<Option<Rc<Proof>>, Error> {
        let (side, identity) = (prover.side, world.identity());
        self.line.follow(world.history());
        if let Some(verdict) = self.look_up(side, world, identity) {
            return Ok(verdict);
        }
        let past = world.history().iter().filter(|_| prover.is_thorough);
        let key = past.fold(identity, |all, key| all ^ scramble(*key));
        if depth <= prover.failures.get(&key).copied().unwrap_or(0) {
            return Ok(None);
        }
        let hint = self.known[side].get(&identity).and_then(|known| known.hint);
        let (proof, hint) = self.try_actions(prover, world, depth, hint)?;
        let known = with_room(&mut self.known[side]).entry(identity).or_default();
        known.hint = hint.or(known.hint);
        match &proof {
            Some(proof) => {
                known.proofs.retain(|it| it.worth > self.sure[side]);
                known.proofs.truncate(PROOFS_KEPT - 1);
                known.proofs.insert(0, proof.clone());
            }
            None => drop(with_room(&mut prover.failures).insert(key, depth)),
        }
        Ok(proof)
    }

    /// The verdict on a position that needs no search: a proof, or that there can be none.
    fn look_up(
        &mut self,
        side: usize,
        world: &Simulation,
        identity: u64,
    ) -> Option<Option<Rc<Proof>>> {
        let bar = self.sure[side];
        if let Some(outcome) = world.outcome() {
            let worth = Worth::of(outcome, world.roster().sides(), side);
            return Some((worth > bar).then(|| self.line.prove(worth, &[], Vec::new())));
        }
        let proofs =
            |side: usize| self.known[side].get(&identity).into_iter().flat_map(|it| &it.proofs);
        if let Some(proof) = proofs(side).find(|it| it.worth > bar && self.line.allows(it)) {
            return Some(Some(proof.clone()));
        }
        proofs(1 - side).any(|it| -it.worth <= bar && self.line.allows(it)).then_some(None)
    }

    /// Searches a position's actions, and says which settled it. The prover needs one to work, and
    /// the other side none to escape.
    fn try_actions(
        &mut self,
        prover: &mut Prover,
        world: &mut Simulation,
        depth: u16,
        hint: Option<u16>,
    ) -> Result<(Option<Rc<Proof>>, Option<u16>), Error> {
        let mut asked = Asked::new();
        let (seat, actions) = self.explorer.choices(world, &mut asked)?;
        let side = world.side_of(seat).ok_or_else(|| unfit("a seat acts that has no side"))?;
        let (is_own, mut parts) = (side == prover.side, Vec::new());
        let others = (0..actions.len() as u16).filter(|index| Some(*index) != hint).collect();
        let mut has_acted = false;
        for stage in [hint.into_iter().collect(), others, vec![u16::MAX]] {
            // A seat that has nothing else may pass, whether or not that is on offer.
            if stage == [u16::MAX] && has_acted {
                break;
            }
            for mut step in self.steps(world, seat, &actions, stage, &mut asked)? {
                has_acted = true;
                let proof = self.prove(prover, &mut step.world, depth - 1)?;
                self.line.follow(world.history());
                match proof {
                    Some(proof) if is_own => {
                        asked.retain(|it| !it.1 || !world.is_plain_go());
                        asked.append(&mut step.asked);
                        let proof = self.line.prove(proof.worth, &asked, vec![proof]);
                        return Ok((Some(proof), Some(step.index)));
                    }
                    None if is_own => {}
                    None => return Ok((None, Some(step.index))),
                    Some(proof) => parts.push(proof),
                }
                // In plain go, it does the prover no harm if the history bars the other side more.
                if !world.is_plain_go() {
                    asked.append(&mut step.asked);
                }
            }
        }
        let worth = parts.iter().map(|part| part.worth).reduce(Worth::min);
        Ok((worth.map(|worth| self.line.prove(worth, &asked, parts)), None))
    }

    /// Those of some actions that are accepted, the most promising first. What was looked up to
    /// refuse the others is added to `refusals`.
    fn steps(
        &mut self,
        world: &Simulation,
        seat: Seat,
        actions: &[Action],
        indices: Vec<u16>,
        refusals: &mut Asked,
    ) -> Result<Vec<Step>, Error> {
        let (mut steps, pass) = (Vec::with_capacity(indices.len()), Action::pass());
        for index in indices {
            let (action, mut asked) =
                (actions.get(usize::from(index)).unwrap_or(&pass), Asked::new());
            match self.explorer.after(world, seat, action, &mut asked)? {
                Some(world) => {
                    let promise = promise(&world, seat);
                    steps.push(Step { index, world: Box::new(world), asked, promise });
                }
                None => refusals.append(&mut asked),
            }
        }
        steps.sort_by_key(|step| -step.promise);
        Ok(steps)
    }
}

struct Step {
    index: u16,
    world: Box<Simulation>,
    asked: Asked,
    promise: i32,
}

/// A guess at how good a position is for a seat, which decides only what is tried first.
fn promise(world: &Simulation, seat: Seat) -> i32 {
    if world.outcome().is_some() {
        return i32::MAX;
    }
    let position = world.position(world.roster().spec(seat).board);
    let each = world.roster().colours().iter().map(|colour| {
        let stones = position.stones_of(colour);
        let in_atari = stones.iter().filter(|it| position.only_liberty(*it).is_some()).count();
        let strength = (stones.len() - in_atari + 2 * position.liberties(stones).len()) as i32;
        if world.holding(seat) == Some(colour) { strength } else { -strength }
    });
    each.sum()
}

fn with_room<T>(table: &mut FxHashMap<u64, T>) -> &mut FxHashMap<u64, T> {
    if table.len() == ENTRIES_KEPT {
        table.clear();
    }
    table
}
