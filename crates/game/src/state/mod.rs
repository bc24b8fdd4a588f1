//! All that is true of a game at one moment, and the one undo log through which it changes.
//!
//! Nothing here calls a rule, or knows what any viewer has been told.

mod asks;
mod board;
mod course;
mod history;
mod identity;
mod progress;
mod scores;
mod seating;
mod undo;
mod values;

use std::sync::Arc;

use henka_board::{Board, Edit};
use henka_stones::Position;

use crate::Roster;
pub(crate) use asks::Ask;
pub(crate) use board::{BoardState, Ledger, Markings, Memories};
pub use board::{Mark, Memory};
pub(crate) use course::{Course, Ending, Proceedings, Since, Stage, Term};
pub use course::{Outcome, Phase};
pub(crate) use history::History;
pub use history::Lookups;
pub(crate) use progress::Progress;
pub use progress::Turn;
pub(crate) use undo::Savepoint;
use undo::{Undo, UndoLog};
pub use values::Bearer;
pub(crate) use values::Column;

/// A rule's number in one game, which it keeps while others come and go.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct RuleId(pub u32);

#[derive(Clone)]
pub(crate) struct State {
    pub roster: Arc<Roster>,
    /// This and the history are small enough for a [`Savepoint`] to restore by itself.
    pub course: Course,
    pub history: History,
    proceedings: Proceedings,
    boards: Vec<BoardState>,
    log: UndoLog,
}

impl State {
    /// A game before its first leg, which has no boards yet.
    pub fn new(roster: Arc<Roster>, seed: u64) -> Self {
        Self {
            course: Course::new(&roster, seed),
            history: History::default(),
            proceedings: Proceedings::new(&roster),
            boards: Vec::new(),
            log: UndoLog::default(),
            roster,
        }
    }

    #[inline(always)]
    pub fn boards(&self) -> &[BoardState] {
        &self.boards
    }

    #[inline(always)]
    pub fn board(&self, board: usize) -> &BoardState {
        &self.boards[board]
    }

    #[inline(always)]
    pub fn position(&self, board: usize) -> &Position {
        &self.boards[board].position
    }

    #[inline(always)]
    pub fn graph(&self, board: usize) -> &Arc<Board> {
        self.position(board).board()
    }

    #[inline(always)]
    pub fn progress(&self, board: usize) -> &Progress {
        &self.boards[board].progress
    }

    #[inline(always)]
    pub fn proceedings(&self) -> &Proceedings {
        &self.proceedings
    }

    #[inline]
    pub fn outcome(&self) -> Option<&Outcome> {
        self.proceedings.outcome.as_deref()
    }

    /// The two things that every move changes.
    #[inline(always)]
    pub fn play_mut(&mut self, board: usize) -> (&mut Position, &mut Progress) {
        let BoardState { position, progress, .. } = &mut self.boards[board];
        self.log.note_board(board, progress, position);
        (position, progress)
    }

    #[inline(always)]
    pub fn position_mut(&mut self, board: usize) -> &mut Position {
        self.play_mut(board).0
    }

    #[inline(always)]
    pub fn progress_mut(&mut self, board: usize) -> &mut Progress {
        self.play_mut(board).1
    }

    #[inline]
    pub fn ledger_mut(&mut self, board: usize) -> &mut Ledger {
        self.log.note(|| Undo::Ledger(board, self.boards[board].ledger));
        &mut self.boards[board].ledger
    }

    pub fn markings_mut(&mut self, board: usize) -> &mut Markings {
        self.log.note(|| Undo::Markings(board, self.boards[board].markings.clone()));
        &mut self.boards[board].markings
    }

    pub fn proceedings_mut(&mut self) -> &mut Proceedings {
        self.log.note(|| Undo::Proceedings(self.proceedings.clone()));
        &mut self.proceedings
    }

    /// The memory of the rule in a place of the stack.
    #[inline]
    pub fn memory_mut(&mut self, board: usize, layer: usize) -> &mut Option<Box<dyn Memory>> {
        let memory = &mut self.boards[board].memories[layer];
        self.log.note(|| Undo::Memory(board, layer, memory.as_ref().map(|it| it.changes())));
        memory
    }

    pub fn set_memories(&mut self, board: usize, memories: Memories) {
        let old = std::mem::replace(&mut self.boards[board].memories, memories);
        self.log.note(|| Undo::Memories(board, old));
    }

    /// Puts a board's stones on another graph, which these edits have made of the rules' own.
    pub fn rewire(&mut self, board: usize, graph: Arc<Board>, edits: Vec<Edit>) {
        let position = self.position(board).rewired(graph);
        self.set_position(board, position, edits);
    }

    pub fn set_position(&mut self, board: usize, position: Position, edits: Vec<Edit>) {
        let state = &mut self.boards[board];
        let position = std::mem::replace(&mut state.position, position);
        let edits = std::mem::replace(&mut state.edits, edits);
        self.log.note(|| Undo::Position(board, Box::new(position), edits));
    }

    pub fn set_boards(&mut self, boards: Vec<BoardState>) {
        let old = std::mem::replace(&mut self.boards, boards);
        self.log.note(|| Undo::Boards(old));
    }

    /// Begins a board's ko history again, from the position that it has.
    pub fn start_ko_afresh(&mut self, board: usize) {
        self.course.epochs += 1;
        let epoch = henka_stones::scramble(henka_stones::scramble(self.course.epochs));
        let progress = self.progress_mut(board);
        (progress.epoch, progress.previous) = (epoch, None);
    }
}

#[cfg(test)]
mod tests;
