//! The undo log: what each change replaced, for as long as it may have to be put back.

use henka_board::{Edit, Point};
use henka_stones::Position;

use super::{
    Ask, BoardState, Column, Course, Ledger, Markings, Memories, Proceedings, Progress, State,
};
use crate::Value;

/// How to take one change back. The first number of each is a board.
pub(super) enum Undo {
    /// The place of its progress among the log's copies, and how many changes its position had.
    Play(usize, usize, usize),
    Position(usize, Box<Position>, Vec<Edit>),
    Ledger(usize, Ledger),
    Markings(usize, Markings),
    /// A place in the stack, and how many changes that rule's memory had if it had one.
    Memory(usize, usize, Option<usize>),
    Memories(usize, Memories),
    Asked(usize),
    Answered(usize, usize, Ask),
    Sealed(usize, usize),
    Asks(usize, Vec<Ask>),
    /// A column, and what it held for a point.
    Value(usize, usize, Point, Value),
    Columns(usize, Vec<Column>),
    Boards(Vec<BoardState>),
    Proceedings(Proceedings),
}

/// While no savepoint is open, nothing is written.
#[derive(Default)]
pub(super) struct UndoLog {
    entries: Vec<Undo>,
    /// Copies of progress, of which the first `copied` are in use. They are large, and so are reused.
    copies: Vec<Progress>,
    copied: usize,
    is_open: bool,
    /// A bit for each board whose play has not been noted since the latest savepoint.
    unnoted: u8,
}

/// A copy of a game is made between actions, and has nothing to take back.
impl Clone for UndoLog {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl UndoLog {
    /// The entry is made in its place. `push` would make it aside and move it, which stalls.
    #[inline(always)]
    pub fn note(&mut self, undo: impl FnOnce() -> Undo) {
        if self.is_open {
            self.entries.extend(std::iter::once_with(undo));
        }
    }

    #[inline(always)]
    pub fn note_board(&mut self, board: usize, progress: &Progress, position: &Position) {
        if self.unnoted >> board & 1 == 1 {
            self.note_play(board, progress, position.changes().len());
        }
    }

    #[inline(never)]
    fn note_play(&mut self, board: usize, progress: &Progress, changes: usize) {
        self.unnoted &= !(1 << board);
        match self.copies.get_mut(self.copied) {
            Some(copy) => copy.copy_from(progress),
            None => self.copies.push(progress.clone()),
        }
        let copy = self.copied;
        self.note(|| Undo::Play(board, copy, changes));
        self.copied += 1;
    }
}

/// A moment to which the state can be rolled back, until it is committed.
pub(crate) struct Savepoint {
    course: Course,
    history: usize,
    entries: usize,
    was_open: bool,
    unnoted: u8,
}

impl State {
    #[inline(always)]
    pub fn savepoint(&mut self) -> Savepoint {
        Savepoint {
            course: self.course,
            history: self.history.len(),
            entries: self.log.entries.len(),
            was_open: std::mem::replace(&mut self.log.is_open, true),
            unnoted: std::mem::replace(&mut self.log.unnoted, u8::MAX),
        }
    }

    pub fn roll_back(&mut self, to: &Savepoint) {
        while self.log.entries.len() > to.entries
            && let Some(undo) = self.log.entries.pop()
        {
            self.take_back(undo);
        }
        self.course = to.course;
        self.history.truncate(to.history);
        (self.log.is_open, self.log.unnoted) = (to.was_open, to.unnoted);
    }

    /// Makes all that has been done final.
    #[inline(always)]
    pub fn commit(&mut self) {
        self.boards.iter_mut().for_each(|board| board.position.commit());
        if self.log.is_open {
            self.close_log();
        }
    }

    #[inline]
    fn close_log(&mut self) {
        if self.log.entries.len() > self.log.copied {
            for board in &mut self.boards {
                board.memories.iter_mut().flatten().for_each(|memory| memory.commit());
            }
        }
        self.log.entries.clear();
        (self.log.is_open, self.log.unnoted, self.log.copied) = (false, 0, 0);
    }

    fn take_back(&mut self, undo: Undo) {
        let boards = &mut self.boards;
        match undo {
            Undo::Play(board, copy, changes) => {
                boards[board].progress.copy_from(&self.log.copies[copy]);
                self.log.copied = copy;
                boards[board].position.roll_back(changes);
            }
            Undo::Position(board, position, edits) => {
                (boards[board].position, boards[board].edits) = (*position, edits);
            }
            Undo::Ledger(board, ledger) => boards[board].ledger = ledger,
            Undo::Markings(board, markings) => boards[board].markings = markings,
            Undo::Memory(board, layer, kept) => match (&mut boards[board].memories[layer], kept) {
                (Some(memory), Some(kept)) => memory.roll_back(kept),
                (memory, _) => *memory = None,
            },
            Undo::Memories(board, memories) => boards[board].memories = memories,
            Undo::Asked(board) => drop(boards[board].asks.pop()),
            Undo::Answered(board, index, ask) => boards[board].asks.insert(index, ask),
            Undo::Sealed(board, ask) => drop(boards[board].asks[ask].sealed.as_mut().map(Vec::pop)),
            Undo::Asks(board, asks) => boards[board].asks = asks,
            Undo::Value(board, column, point, value) => {
                boards[board].columns[column].replace(point, value);
            }
            Undo::Columns(board, columns) => boards[board].columns = columns,
            Undo::Boards(old) => *boards = old,
            Undo::Proceedings(proceedings) => self.proceedings = proceedings,
        }
    }
}
