//! Questions that rules have asked, and that come before the next move on their board.

use super::{Phase, RuleId, State, Undo};
use crate::{Action, Audience, Party, Seat};

#[derive(Debug, Clone)]
pub(crate) struct Ask {
    pub rule: RuleId,
    /// Whether it waits until that rule is in force again.
    pub is_suspended: bool,
    pub whom: Party,
    /// In [`Phase::Play`] the answer is an ordinary move, with all that the rules offer for one.
    pub phase: Phase,
    /// The answers so far, if they are kept secret until all are in.
    pub sealed: Option<Vec<(Seat, Action)>>,
}

impl Ask {
    pub fn wants_move(&self) -> bool {
        matches!(self.phase, Phase::Play)
    }

    /// The seats that have sealed an answer.
    pub fn answered(&self) -> Audience {
        self.sealed.iter().flatten().map(|(seat, _)| *seat).collect()
    }
}

impl State {
    /// The first question on a board whose rule is in force and that somebody can answer, with its
    /// place among them.
    #[inline]
    pub fn current_ask(&self, board: usize) -> Option<(usize, &Ask)> {
        let mut asks = self.board(board).asks.iter().enumerate();
        asks.find(|(_, ask)| !ask.is_suspended && !self.speakers(board, ask.whom).is_empty())
    }

    /// Whether what is said at a board now is kept secret until others have chosen too.
    pub fn is_sealing(&self, board: usize) -> bool {
        self.course.stage == super::Stage::Play
            && self.current_ask(board).is_some_and(|(_, ask)| ask.sealed.is_some())
    }

    /// Every choice that is sealed.
    pub fn sealed_choices(&self) -> impl Iterator<Item = &(Seat, Action)> {
        self.boards.iter().flat_map(|board| &board.asks).flat_map(|ask| ask.sealed.iter().flatten())
    }

    pub fn ask(&mut self, board: usize, ask: Ask) {
        self.log.note(|| Undo::Asked(board));
        self.boards[board].asks.push(ask);
    }

    pub fn close_ask(&mut self, board: usize, index: usize) {
        let ask = self.boards[board].asks.remove(index);
        self.log.note(|| Undo::Answered(board, index, ask));
    }

    pub fn seal(&mut self, board: usize, ask: usize, seat: Seat, action: Action) {
        self.log.note(|| Undo::Sealed(board, ask));
        self.boards[board].asks[ask].sealed.get_or_insert_default().push((seat, action));
    }

    pub fn asks_mut(&mut self, board: usize) -> &mut Vec<Ask> {
        self.log.note(|| Undo::Asks(board, self.boards[board].asks.clone()));
        &mut self.boards[board].asks
    }

    /// Takes back the sealed choices of all seats but one, and says whose they were.
    pub fn reopen(&mut self, keeper: Seat) -> Audience {
        let others = self.sealed_choices().map(|it| it.0).filter(|seat| *seat != keeper).collect();
        for board in 0..self.boards.len() {
            let sealed = self.asks_mut(board).iter_mut().filter_map(|ask| ask.sealed.as_mut());
            sealed.for_each(|choices| choices.retain(|(seat, _)| *seat == keeper));
        }
        others
    }
}
