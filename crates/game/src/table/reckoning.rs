//! A count that nobody has agreed to, made on a copy of the table.

use henka_board::PointSet;
use henka_stones::Colour;

use super::Table;
use crate::state::Phase;
use crate::{Outcome, Refusal};

impl Table {
    pub(crate) fn dead_stones(&self, board: usize) -> PointSet {
        let marks = self.state.lanes[board].marks.iter();
        let immortal = marks.filter(|(_, mark)| mark.immortal).map(|(at, _)| *at).collect();
        henka_score::dead_stones(&self.positions[board], &immortal)
    }

    /// A stone of each chain whose mark differs from these.
    pub(crate) fn toggles(&self, board: usize, dead: &PointSet) -> PointSet {
        let (position, marked) = (&self.positions[board], &self.state.lanes[board].dead);
        let differing = &(dead - marked) | &(marked - dead);
        differing.iter().filter_map(|stone| position.chain(stone).min()).collect()
    }

    /// A copy in which play has stopped and these stones are marked, however the game stood.
    pub(crate) fn marked_for_count(&self, dead: &[PointSet], for_white: f64) -> Self {
        let mut table = self.clone();
        (table.telling, table.state.beliefs) = (false, None);
        (table.state.phase, table.state.outcome) = (Phase::Marking, None);
        for (board, lane) in table.state.lanes.iter_mut().enumerate() {
            lane.dead = dead.get(board).cloned().unwrap_or_default();
            lane.awards[Colour::White] += for_white;
        }
        table
    }

    /// The result of a count. If another leg follows, that is the scores so far.
    pub(crate) fn into_result(mut self) -> Result<Outcome, Refusal> {
        self.transact(Self::count).map_err(|halt| self.explain(halt))?;
        let so_far = || Outcome {
            winners: Vec::new(),
            scores: self.roster().sides.iter().cloned().zip(self.state.carried.to_vec()).collect(),
            reason: "unfinished".to_owned(),
        };
        Ok(self.state.outcome.as_deref().cloned().unwrap_or_else(so_far))
    }
}
