//! Looking back on a game: how it went, which stones are dead, and what it is worth.

use henka_board::PointSet;

use super::Game;
use crate::{Reason, Refusal, Seat, View, Viewer};

/// A first marking of one board, which the players are free to change.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Proposal {
    /// The stones that look dead.
    pub dead: PointSet,
    /// The actions, each `dead POINT`, that turn the present marks into those.
    pub actions: Vec<String>,
}

impl Game {
    /// What a viewer saw at the start and after each entry of the journal. Each view holds only
    /// the events that are new in it.
    pub fn retold(&self, viewer: Viewer) -> impl Iterator<Item = View> {
        let mut game = self.clone();
        game.rewind(0);
        let mut heard = 0;
        [None].into_iter().chain(self.journal.iter().map(Some)).map(move |entry| {
            if let Some(entry) = entry {
                // A refused try is refused again, and told again.
                let _ = game.replay(&entry.line, &entry.sources);
            }
            let mut view = game.table.view(viewer, &[], game.setup.seed);
            for told in &game.log[std::mem::replace(&mut heard, game.log.len())..] {
                let word = |with_points| told.event.word(with_points, &view.board, &view.roster);
                view.events.extend(told.reaches(viewer, None).map(word));
            }
            view
        })
    }

    /// The stones that look dead on each true board. Before marking, that is the referee's secret.
    pub fn dead_stones(&self) -> Vec<PointSet> {
        let boards = 0..self.roster().boards();
        boards.map(|board| self.table.dead_stones(board)).collect()
    }

    /// In marking, a proposal for a seat's board. It changes nothing.
    pub fn proposal(&self, seat: Seat) -> Result<Proposal, Refusal> {
        if self.table.phase() != "marking" {
            return Err(Refusal::new(
                Reason::Forbidden,
                "dead stones are proposed only in marking",
            ));
        }
        let board = self.roster().spec(seat).board;
        let dead = self.table.dead_stones(board);
        let toggles = self.table.toggles(board, &dead);
        let actions = toggles.iter().map(|stone| format!("dead {}", self.board().name(stone)));
        Ok(Proposal { actions: actions.collect(), dead })
    }

    /// The referee's view, without events, if the game were counted now with these stones dead on
    /// each board and so many points more for White. A count that has been made stands.
    pub fn counted(&self, dead: &[PointSet], for_white: f64) -> Result<View, Refusal> {
        let view = |table: &crate::Table| table.view(Viewer::Referee, &[], self.setup.seed);
        if self.outcome().is_some_and(|outcome| !outcome.scores.is_empty()) {
            return Ok(view(&self.table));
        }
        let marked = self.table.marked_for_count(dead, for_white);
        let result = marked.clone().into_result()?;
        Ok(View {
            phase: "over".to_owned(),
            to_act: Vec::new(),
            result: Some(result),
            ..view(&marked)
        })
    }
}
