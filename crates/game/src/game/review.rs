//! Looking back on a game: how it went, which stones are dead, and what it is worth.

use henka_board::PointSet;
use henka_stones::Colour;

use super::Game;
use crate::pipeline::{Listener, Pipeline, ending};
use crate::state::Stage;
use crate::{Outcome, Phase, Reason, Refusal, Seat, View, Viewer};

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
    /// What a viewer saw at the start and after each entry of the journal. Each view holds only the
    /// events that are new in it.
    pub fn retold(&self, viewer: Viewer) -> impl Iterator<Item = View> {
        let (mut game, mut heard) = (self.beginning(), 0);
        [None].into_iter().chain(self.journal.iter().map(Some)).map(move |entry| {
            if let Some(entry) = entry {
                // A refused try is refused again, and told again.
                let _ = game.replay(&entry.line, &entry.sources);
            }
            let news = &game.log[std::mem::replace(&mut heard, game.log.len())..];
            let events =
                news.iter().filter_map(|told| told.word_for(viewer, None, &game.pipeline.state));
            View { events: events.collect(), ..game.view_without_events(viewer) }
        })
    }

    /// The stones that look dead on each true board. Before marking, that is the referee's secret.
    pub fn dead_stones(&self) -> Vec<PointSet> {
        (0..self.roster().boards()).map(|board| self.dead_stones_on(board)).collect()
    }

    fn dead_stones_on(&self, board: usize) -> PointSet {
        let state = self.pipeline.state.board(board);
        henka_score::dead_stones(&state.position, &state.immortal())
    }

    /// In marking, a proposal for a seat's board. It changes nothing.
    pub fn proposal(&self, seat: Seat) -> Result<Proposal, Refusal> {
        if self.pipeline.state.course.stage != Stage::Marking {
            return Err(Refusal::new(
                Reason::Forbidden,
                "dead stones are proposed only in marking",
            ));
        }
        let board = self.pipeline.board_of(seat);
        let (dead, state) = (self.dead_stones_on(board), self.pipeline.state.board(board));
        let differing = &(&dead - &state.markings.dead) | &(&state.markings.dead - &dead);
        let toggles: PointSet =
            differing.iter().filter_map(|stone| state.position.chain(stone).min()).collect();
        let actions =
            toggles.iter().map(|stone| format!("dead {}", state.position.board().name(stone)));
        Ok(Proposal { actions: actions.collect(), dead })
    }

    /// The referee's view, without events, if the game were counted now with these stones dead on
    /// each board and so many points more for White. A count that has been made stands.
    pub fn counted(&self, dead: &[PointSet], for_white: f64) -> Result<View, Refusal> {
        if self.outcome().is_some_and(|outcome| !outcome.scores.is_empty()) {
            return Ok(self.view_without_events(Viewer::Referee));
        }
        let mut marked = self.pipeline.heard_by(Listener::Nobody);
        let state = marked.state_mut();
        (state.course.stage, state.proceedings_mut().outcome) = (Stage::Marking, None);
        for board in 0..state.boards().len() {
            state.markings_mut(board).dead = dead.get(board).cloned().unwrap_or_default();
            state.ledger_mut(board).awards[Colour::White] += for_white;
        }
        let view = super::viewing::view_of(&marked, Viewer::Referee, self.setup.seed);
        Ok(View {
            phase: Phase::Over,
            to_act: Vec::new(),
            result: Some(result_of(marked)?),
            ..view
        })
    }
}

/// The result of a count. If another leg follows, that is the scores so far.
fn result_of(mut game: Pipeline) -> Result<Outcome, Refusal> {
    game.transact(ending::count).map_err(|halt| game.explain(halt))?;
    let so_far = || Outcome {
        winners: Vec::new(),
        scores: game
            .state
            .roster
            .sides()
            .iter()
            .cloned()
            .zip(game.state.proceedings().carried.clone())
            .collect(),
        reason: "unfinished".to_owned(),
    };
    Ok(game.state.outcome().cloned().unwrap_or_else(so_far))
}
