//! A board at which nobody sits is an annex of the first. It has no turns and no moves of its own:
//! its stones belong to the first board's seats, and only rules change them.

use henka_stones::Colour;

use super::Table;
use crate::refusal::Flow;

impl Table {
    #[inline]
    pub(super) fn is_annex(&self, board: usize) -> bool {
        board > 0 && self.roster().seats.iter().all(|seat| seat.board != board)
    }

    /// The board whose seats and turns the current one goes by.
    #[inline]
    pub(super) fn seated_board(&self) -> usize {
        if self.is_annex(self.context.board) { 0 } else { self.context.board }
    }

    /// Does something on each annex of the current board.
    pub(super) fn on_annexes(&mut self, work: impl Fn(&mut Self) -> Flow) -> Flow {
        for board in 1..self.positions.len() {
            if self.context.board == 0 && self.is_annex(board) {
                self.on_board(board, &work)?;
            }
        }
        Ok(())
    }

    /// What happens on an annex from now on is part of the move that begins.
    #[cold]
    pub(super) fn begin_move_on_annexes(&mut self, colour: Colour, is_pass: bool) {
        let _ = self.on_annexes(|table| {
            table.lane_mut().last.begin(colour, is_pass);
            table.forget_last_move();
            Ok(())
        });
    }
}
