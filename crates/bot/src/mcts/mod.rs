//! The search: UCT with RAVE, over worlds that agree with what the seat knows.

mod analysis;
mod commitment;
mod edges;
mod endgame;
mod mercy;
mod playout;
mod reward;
mod shapes;
mod tactics;
mod tree;

use std::time::Instant;

use henka_game::{Action, Choice, Dice, InformationState, Refusal, Simulation, View};

pub use analysis::{Candidate, analyse};
use commitment::Commitment;
pub(crate) use edges::Edge;
pub use edges::Intuition;
use endgame::Endgame;
pub(crate) use reward::reward;
pub(crate) use shapes::Shapes;
pub(crate) use tree::Node;
use tree::Search;

use crate::learned::Guide;
use crate::{Advice, Effort, MAX_SIMULATIONS};

/// A search has one imagined world for so many simulations, within these bounds.
const SIMULATIONS_A_WORLD: u32 = 50;
const WORLDS: (u32, u32) = (4, 32);

/// Is shown the tree after each simulation, and says whether that is enough.
type Watcher<'a> = &'a mut dyn FnMut(&[Node]) -> bool;

/// A seat that is about to choose.
pub(crate) struct Thinker<'a> {
    pub me: InformationState<'a>,
    pub view: &'a View,
    pub guide: Option<Guide<'a>>,
    pub dice: &'a mut Dice,
}

/// The games that a search plays in. The seat is to act in each, and there may be none.
pub(crate) struct Worlds {
    pub all: Vec<Simulation>,
    /// Whether the one world is the game itself, but for the lot.
    is_certain: bool,
}

impl Thinker<'_> {
    pub fn advise(
        mut self,
        effort: Effort,
        must_stop: &dyn Fn() -> bool,
    ) -> Result<Advice, Refusal> {
        let (began, mut choices) = (Instant::now(), self.open_choices()?);
        if choices.len() <= 1 {
            return Ok(choices.pop().map_or_else(|| "pass".to_owned(), |only| only.text).into());
        }
        let actions: Vec<Action> = choices.iter().map(|choice| choice.action.clone()).collect();
        let mut worlds = self.worlds(effort);
        let endgame = self.survey(&mut worlds);
        let effort = match effort {
            Effort::Time(time) => Effort::Time(time.saturating_sub(began.elapsed())),
            count => count,
        };
        let first = worlds.all.first();
        let commitment = first.and_then(|it| Commitment::among(&actions, it, self.me.seat()));
        let mut search =
            |actions, effort| self.search(&worlds, actions, &endgame, effort, &mut |_| must_stop());
        let trees = match commitment {
            Some(commitment) => commitment.weigh(actions, effort, search).to_vec(),
            None => vec![search(actions, effort)],
        };
        let worded = |candidate: Candidate| {
            let choice = choices.iter().find(|choice| choice.action == candidate.line[0])?;
            Some((choice.text.clone(), candidate))
        };
        let candidates = trees.iter().flat_map(|tree| analysis::candidates(tree));
        let candidates: Vec<_> = candidates.filter_map(worded).collect();
        let action = match candidates.first() {
            Some((best, _)) => best.clone(),
            None => crate::random::choose(self.me, self.view, self.dice)?,
        };
        Ok(Advice { action, candidates })
    }

    pub fn open_choices(&mut self) -> Result<Vec<Choice>, Refusal> {
        let mut choices = self.me.some_choices(self.dice)?.list;
        choices.retain(|choice| !choice.tried && !choice.action.is_resignation());
        Ok(choices)
    }

    pub fn worlds(&mut self, effort: Effort) -> Worlds {
        let count = (effort.simulations() / SIMULATIONS_A_WORLD).clamp(WORLDS.0, WORLDS.1);
        let (seat, mut all) =
            (self.me.seat(), self.me.determinizations(self.dice.roll(), count as usize));
        all.iter_mut().for_each(|world| world.reopen(seat));
        let is_certain = all.len() == 1;
        all.retain_mut(|world| world.to_act().has(seat));
        Worlds { all, is_certain }
    }

    fn survey(&mut self, worlds: &mut Worlds) -> Endgame {
        match &mut worlds.all[..] {
            [world] if worlds.is_certain => {
                Endgame::survey(world, self.me.seat(), self.view, self.dice)
            }
            _ => Endgame::default(),
        }
    }

    /// The tree of a quick search that takes no survey of the endgame.
    pub fn glance(&mut self, worlds: &Worlds, actions: Vec<Action>, effort: Effort) -> Vec<Node> {
        self.search(worlds, actions, &Endgame::default(), effort, &mut |_| false)
    }

    /// The tree of a search among some actions, with its root first. It is empty without a world.
    fn search(
        &mut self,
        worlds: &Worlds,
        actions: Vec<Action>,
        endgame: &Endgame,
        effort: Effort,
        must_stop: Watcher,
    ) -> Vec<Node> {
        if worlds.all.is_empty() {
            return Vec::new();
        }
        let (limit, deadline) = match effort {
            Effort::Simulations(count) => (count, None),
            Effort::Time(time) => (MAX_SIMULATIONS, Some(Instant::now() + time)),
        };
        let mut search = Search::new(&worlds.all, endgame, self.guide, effort, self.dice);
        search.plant(self.me.seat(), actions);
        search.run(limit, &mut |tree| {
            must_stop(tree) || deadline.is_some_and(|it| Instant::now() >= it)
        })
    }
}
