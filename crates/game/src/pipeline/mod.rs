//! One action, from offer to commit, by the plan of the rules in force.
//!
//! Each file is a stage: functions that take the [`Pipeline`]. Rules are lent only a [`Context`].
//! Stages report what happens to the listener, and word nothing themselves.

pub(crate) mod actions;
pub(crate) mod admission;
mod agenda;
mod context;
pub(crate) mod coverage;
mod decrees;
pub(crate) mod ending;
pub(crate) mod enumeration;
pub(crate) mod foresight;
mod graph;
mod ko;
mod landing;
pub(crate) mod listing;
mod moves;
pub(crate) mod offers;
mod pools;
pub(crate) mod random;
pub(crate) mod referee;
pub(crate) mod sampling;
mod stones;
pub(crate) mod telling;
mod trace;
pub(crate) mod turns;

use std::sync::Arc;

use agenda::Agenda;
pub use context::Context;
pub use landing::Move;
use offers::Offers;
pub(crate) use stones::Journey;
pub use trace::{Effect, HookCall};

use crate::refusal::Flow;
use crate::rules::{Loader, Plan, Stack};
use crate::state::{self, State};
use crate::visibility::{self, Display, Visibility, objections};
use crate::{Action, Answer, Call, Halt, Hook, Reason, Refusal, Seat};

/// Who hears what the pipeline does. That is all that differs between a refereed move, a playout
/// and a probe.
#[derive(Clone)]
pub(crate) enum Listener {
    /// The referee, who passes each event on to the viewers that may know of it.
    Referee(Box<Visibility>),
    /// One viewer, for whom the rules are putting up their panels.
    Viewer(Box<Display>),
    /// Nobody, as in a playout.
    Nobody,
    /// Somebody who asks only whether a move would stand, within so many such questions. No lot is
    /// drawn for them, since the answer would foretell it.
    Prober(u8),
}

impl Listener {
    #[inline(always)]
    pub fn referee(&mut self) -> Option<&mut Visibility> {
        if let Self::Referee(visibility) = self { Some(visibility) } else { None }
    }

    #[inline(always)]
    pub fn is_referee(&self) -> bool {
        matches!(self, Self::Referee(_))
    }

    #[inline]
    fn probe_depth(&self) -> u8 {
        if let Self::Prober(depth) = self { *depth } else { 0 }
    }
}

/// A state, the rules that it is played under, and whoever is listening.
#[derive(Clone)]
pub(crate) struct Pipeline {
    pub state: State,
    pub stack: Arc<Stack>,
    pub plan: Plan,
    pub listener: Listener,
    pub loader: Loader,
    agenda: Agenda,
    offers: Offers,
    /// The stacks that the action under way has replaced, in case it is taken back.
    replaced: Vec<Arc<Stack>>,
    /// A second handle on the stack, which keeps a rule alive while it runs. To clone the first for
    /// each call would cost more than a short hook does.
    spare_stack: Option<Arc<Stack>>,
    /// The work that rules have done for the action or question under way, as their host counts it.
    effort: u32,
    coverage: Option<coverage::Watch>,
}

/// Enough to put a pipeline back as it was earlier in the same action.
struct Savepoint {
    state: state::Savepoint,
    replaced: usize,
    visibility: Option<visibility::Savepoint>,
}

impl Pipeline {
    /// A refereed game with its stones set up, waiting for the first action.
    pub fn new(stack: Stack, loader: Loader, seed: u64) -> Result<Self, Refusal> {
        let mut game = Self {
            state: State::new(stack.roster.clone(), seed),
            plan: stack.plan,
            listener: Listener::Referee(Box::new(Visibility::new(&stack.printed))),
            stack: Arc::new(stack),
            loader,
            agenda: Agenda::default(),
            offers: Offers::default(),
            replaced: Vec::new(),
            spare_stack: None,
            effort: 0,
            coverage: None,
        };
        // A game that fails here is thrown away, so its boards are kept for the refusal to name.
        match turns::begin_leg(&mut game).and_then(|()| turns::settle(&mut game)) {
            Ok(()) => {
                game.commit();
                Ok(game)
            }
            Err(halt) => Err(match game.explain(halt) {
                fault @ Refusal { reason: Reason::ScriptError | Reason::Conflict, .. } => fault,
                refusal => Refusal::bad_input(refusal),
            }),
        }
    }

    /// A copy with another listener.
    pub fn heard_by(&self, listener: Listener) -> Self {
        Self { listener, offers: Offers::default(), ..self.clone() }
    }

    /// Does all of something, or none of it.
    #[inline(always)]
    pub fn transact(&mut self, work: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let savepoint = self.savepoint();
        let done = work(self);
        if done.is_err() {
            self.abort(savepoint);
        }
        self.commit();
        done
    }

    fn abort(&mut self, savepoint: Savepoint) {
        self.roll_back(savepoint);
        self.agenda.clear();
    }

    #[inline(always)]
    fn commit(&mut self) {
        self.state.commit();
        (self.agenda.playable, self.agenda.actor, self.effort) = (None, None, 0);
        if !self.replaced.is_empty() {
            self.replaced.clear();
        }
    }

    /// Asks the rules something between actions. The work that they do counts against no action.
    pub fn inquire<T>(&mut self, question: impl FnOnce(&mut Self) -> Flow<T>) -> Flow<T> {
        let answer = question(self);
        self.effort = 0;
        answer
    }

    /// Tries something and takes it back.
    pub fn probe(&mut self, attempt: impl FnOnce(&mut Self) -> Flow) -> Flow {
        self.probe_at_depth(self.listener.probe_depth().saturating_add(1), attempt)
    }

    fn probe_at_depth(&mut self, depth: u8, attempt: impl FnOnce(&mut Self) -> Flow) -> Flow {
        let listener = std::mem::replace(&mut self.listener, Listener::Prober(depth));
        let (savepoint, agenda) = (self.savepoint(), std::mem::take(&mut self.agenda));
        self.agenda.playable.clone_from(&agenda.playable);
        let verdict = attempt(self);
        self.roll_back(savepoint);
        (self.agenda, self.listener) = (agenda, listener);
        match verdict {
            Err(Halt::Unforeseeable) => Ok(()),
            other => other,
        }
    }

    #[inline(always)]
    fn savepoint(&mut self) -> Savepoint {
        Savepoint {
            state: self.state.savepoint(),
            replaced: self.replaced.len(),
            visibility: self.listener.referee().map(|visibility| visibility.savepoint()),
        }
    }

    fn roll_back(&mut self, to: Savepoint) {
        self.state.roll_back(&to.state);
        if self.replaced.len() > to.replaced {
            let stack = self.replaced.swap_remove(to.replaced);
            self.adopt(stack);
            self.replaced.truncate(to.replaced);
        }
        if self.agenda.has_settled {
            self.offers.forget();
        }
        if let Some((visibility, savepoint)) = self.listener.referee().zip(to.visibility) {
            visibility.roll_back(savepoint);
        }
    }

    /// Goes on under other rules.
    fn adopt(&mut self, stack: Arc<Stack>) {
        (self.plan, self.spare_stack, self.offers) = (stack.plan, None, Offers::default());
        self.replaced.push(std::mem::replace(&mut self.stack, stack));
    }

    /// The state, to be changed from outside any action.
    pub fn state_mut(&mut self) -> &mut State {
        self.offers.forget();
        self.agenda.playable = None;
        &mut self.state
    }

    /// Runs a hook of one rule, about one board.
    #[inline]
    fn call(&mut self, layer: usize, board: usize, call: Call) -> Flow<Answer> {
        if self.coverage.is_some() {
            return coverage::watch_call(self, layer, board, call);
        }
        self.run_hook(layer, board, call)
    }

    #[inline(always)]
    fn run_hook(&mut self, layer: usize, board: usize, call: Call) -> Flow<Answer> {
        self.with_stack(|game, stack| {
            stack.hooks[layer].call(call, &mut Context::new(game, layer, board, call.hook()))
        })
    }

    /// Lends the rules beside the game that they are to change. None can change the stack meanwhile.
    #[inline(always)]
    fn with_stack<T>(&mut self, work: impl FnOnce(&mut Self, &Stack) -> T) -> T {
        let stack = self.spare_stack.take().unwrap_or_else(|| self.stack.clone());
        let result = work(self, &stack);
        self.spare_stack = Some(stack);
        result
    }

    /// Runs a hook of every rule in force that has it, in stack order.
    #[inline(always)]
    fn call_each(&mut self, board: usize, hook: Hook) -> Flow {
        if self.plan.has(hook) { self.call_all(board, hook, None) } else { Ok(()) }
    }

    /// The same for a hook that may be about a seat. Its answers are never moved, which would cost
    /// as much as a short hook does.
    fn call_all(&mut self, board: usize, hook: Hook, seat: Option<Seat>) -> Flow {
        let call = || seat.map_or(Call::Plain(hook), |seat| Call::About(hook, seat));
        let mut layers = self.plan.having(hook);
        if self.coverage.is_some() {
            return layers.try_for_each(|layer| self.call(layer, board, call()).map(drop));
        }
        let mut halted = None;
        self.with_stack(|game, stack| {
            for layer in layers {
                let context = &mut Context::new(game, layer, board, hook);
                if let Err(halt) = stack.hooks[layer].call(call(), context) {
                    halted = Some(halt);
                    break;
                }
            }
        });
        halted.map_or(Ok(()), Err)
    }

    /// Runs a rule's hook, if it has it: once if the rule spans the boards, and else for each.
    pub fn call_per_board(&mut self, layer: usize, hook: Hook) -> Flow {
        let rule = &self.stack.layers[layer];
        let boards = if rule.spans_boards() { 1 } else { self.state.boards().len() };
        let boards = if rule.rule.has(hook) { boards } else { 0 };
        (0..boards).try_for_each(|board| self.call(layer, board, Call::Plain(hook)).map(drop))
    }

    /// Tells the referee what has happened, if there is one.
    #[inline(always)]
    fn report(&mut self, report: impl FnOnce(&mut Visibility, &State)) {
        if let Listener::Referee(visibility) = &mut self.listener {
            report(visibility, &self.state);
        }
    }

    /// Reads a seat's `VERB [ARG …]`.
    pub fn parse(&self, seat: Seat, text: &str) -> Result<Action, Refusal> {
        self.stack.parse_action(text, self.state.graph(self.board_of(seat)))
    }

    /// A seat's action as one would write it.
    pub fn text(&self, seat: Seat, action: &Action) -> String {
        self.stack.action_text(action, self.state.graph(self.board_of(seat)))
    }

    #[inline(always)]
    pub fn board_of(&self, seat: Seat) -> usize {
        self.state.roster.spec(seat).board
    }

    /// Puts a halt into words.
    pub fn explain(&self, halt: Halt) -> Refusal {
        objections::explain(halt, &self.state, self.plan.ko)
    }
}

#[cfg(test)]
mod tests;
