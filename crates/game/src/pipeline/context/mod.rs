//! All that a hook can touch. Each file is one kind of thing that a rule can ask or do.

mod course;
mod offering;
mod queries;
mod stones;
mod telling;
mod values;

use super::Pipeline;
use crate::refusal::{Flow, misuse};
use crate::rules::Layer;
use crate::state::BoardState;
use crate::{Halt, Hook, Memory, Options, Reason, Refusal};

/// A game as it is lent to one hook of one rule. Each answer is about one board: the current one.
pub struct Context<'a> {
    game: &'a mut Pipeline,
    layer: usize,
    board: usize,
    hook: Hook,
}

impl<'a> Context<'a> {
    #[inline(always)]
    pub(super) fn new(game: &'a mut Pipeline, layer: usize, board: usize, hook: Hook) -> Self {
        Self { game, layer, board, hook }
    }

    /// The same context, for a shorter time.
    #[inline]
    pub fn reborrow(&mut self) -> Context<'_> {
        Context { game: self.game, ..*self }
    }

    /// Does something with another board, counted from 0, as the current one.
    #[inline(always)]
    pub fn on_board<T>(&mut self, board: usize, work: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.board, board);
        let result = work(self);
        self.board = outer;
        result
    }

    /// Which board is the current one, from 0.
    #[inline(always)]
    pub fn board_index(&self) -> usize {
        self.board
    }

    /// The hook that is running.
    #[inline(always)]
    pub fn hook(&self) -> Hook {
        self.hook
    }

    /// The options, as the running rule sees them.
    #[inline]
    pub fn options(&self) -> &Options {
        &self.layer().options
    }

    /// The memory of the running rule.
    #[inline]
    pub fn memory(&self) -> Option<&dyn Memory> {
        self.game.state.board(self.memory_board()).memories[self.layer].as_deref()
    }

    /// The same, to be changed.
    #[inline]
    pub fn memory_mut(&mut self) -> &mut Option<Box<dyn Memory>> {
        self.game.state.memory_mut(self.memory_board(), self.layer)
    }

    #[inline(always)]
    fn memory_board(&self) -> usize {
        if self.board > 0 && self.layer().spans_boards() { 0 } else { self.board }
    }

    /// The work that rules have done for the action or question under way, as their host counts it.
    #[inline(always)]
    pub fn effort(&self) -> u32 {
        self.game.effort
    }

    /// Notes the work that has been done so far.
    #[inline(always)]
    pub fn set_effort(&mut self, effort: u32) {
        self.game.effort = effort;
    }

    /// A refusal by the running rule, at a line of its script.
    pub fn refusal(&self, reason: Reason, message: String, line: usize) -> Refusal {
        Refusal::new(reason, message).at(self.layer().place(line))
    }

    /// Puts a halt into words.
    pub fn explain(&self, halt: Halt) -> Refusal {
        self.game.explain(halt)
    }

    #[inline(always)]
    fn layer(&self) -> &Layer {
        &self.game.stack.layers[self.layer]
    }

    #[inline(always)]
    fn here(&self) -> &BoardState {
        self.game.state.board(self.board)
    }

    /// Keeps hooks that only ask or only tell from changing the game.
    #[inline]
    fn may_change(&mut self) -> Flow {
        if self.hook.only_asks() || self.hook.only_tells() {
            return misuse("this hook can look at the game, but not change it");
        }
        self.game.agenda.is_stirred = true;
        Ok(())
    }

    /// Refuses to do something in any hook but one.
    #[inline]
    fn only_in(&self, hook: Hook, complaint: &str) -> Flow {
        if self.hook == hook { Ok(()) } else { misuse(complaint) }
    }
}
