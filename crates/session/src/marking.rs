//! Marking: the stones that look dead, marking many at once, and what the marks come to.

use std::collections::BTreeMap;

use henka_board::{Point, PointSet};
use henka_game::{EventKind, Outcome, Phase, Reason, Refusal, Seat, View, Viewer};
use henka_stones::Colour;

use crate::Session;

/// The stones that look dead on each board. Finding them is slow, so they are kept with the
/// positions that they were found for.
#[derive(Clone)]
pub(crate) struct Proposal {
    positions: Vec<BTreeMap<Point, Colour>>,
    dead: Vec<PointSet>,
}

/// What would come of it if every seat agreed to the marks.
#[derive(Debug, Clone)]
pub enum Verdict {
    /// The game would end so.
    Over(Outcome),
    /// A leg of a match would end, as this sentence tells.
    Leg(String),
}

impl Session {
    /// Whether play has ended, and the dead stones are being marked.
    pub fn is_marking(&self) -> bool {
        self.truth().phase == Phase::Marking
    }

    fn truth(&self) -> View {
        self.game.view_without_events(Viewer::Referee)
    }

    fn check_is_marking(&self) -> Result<(), Refusal> {
        let message = "dead stones are proposed only in marking";
        self.is_marking().then_some(()).ok_or_else(|| Refusal::new(Reason::Forbidden, message))
    }

    /// The stones that look dead on each board. It binds nobody, and is refused before marking,
    /// when it would tell of hidden stones.
    pub fn proposal(&mut self) -> Result<Vec<PointSet>, Refusal> {
        self.check_is_marking()?;
        let positions: Vec<_> = self.truth().boards.into_iter().map(|it| it.stones).collect();
        self.proposal.take_if(|known| known.positions != positions);
        let find = || Proposal { positions, dead: self.game.dead_stones() };
        Ok(self.proposal.get_or_insert_with(find).dead.clone())
    }

    /// The stones that are marked as dead on each board.
    pub fn marks(&self) -> Vec<PointSet> {
        self.truth().boards.into_iter().map(|board| board.dead).collect()
    }

    /// The stones that a seat can mark or unmark.
    fn markable(&self, seat: Seat) -> PointSet {
        let choices = self.game.choices(seat).unwrap_or_default().list;
        choices.iter().filter_map(|choice| choice.action.point()).collect()
    }

    /// Has a seat make the marks on its board these, as far as it may: all at once, or not at all.
    pub fn mark(&mut self, seat: Seat, dead: &PointSet) -> Result<(), Refusal> {
        self.check_is_marking()?;
        let board = self.game.roster().spec(seat).board;
        self.transact(|session| {
            let mut marked = session.marks().swap_remove(board);
            for stone in session.markable(seat).iter() {
                if marked.contains(stone) != dead.contains(stone) {
                    session.act(seat, &format!("dead {}", session.game.board().name(stone)))?;
                    marked = session.marks().swap_remove(board);
                }
            }
            Ok(())
        })
    }

    /// Marks these stones on each board. The first of `markers` who sits there and may still mark
    /// does it, and otherwise another player.
    pub fn mark_every_board(&mut self, dead: &[PointSet], markers: &[Seat]) -> Result<(), Refusal> {
        let roster = self.game.roster().clone();
        self.transact(|session| {
            dead.iter().enumerate().try_for_each(|(board, dead)| {
                let seats = markers.iter().copied().chain(roster.players());
                let mut here = seats.filter(|seat| roster.spec(*seat).board == board);
                let marker = here.find(|seat| !session.markable(*seat).is_empty());
                marker.map_or(Ok(()), |seat| session.mark(seat, dead))
            })
        })
    }

    /// Marks and agrees for all the players, so that the game ends, or goes on to its next leg, by
    /// its own rules.
    pub fn close_marking(&mut self, dead: &[PointSet]) -> Result<(), Refusal> {
        self.transact(|session| {
            session.mark_every_board(dead, &[])?;
            session.game.to_act().seats().try_for_each(|seat| session.act(seat, "agree"))
        })
    }

    /// In marking, what the count would be with these stones dead on each board. `words_for` is as
    /// for [`henka_game::LoggedEvent::sentence`].
    pub fn verdict(
        &self,
        dead: &[PointSet],
        words_for: &dyn Fn(&str) -> Option<String>,
    ) -> Option<Verdict> {
        self.check_is_marking().ok()?;
        let mut trial = Self::without_programme(self.game.clone());
        trial.close_marking(dead).ok()?;
        let mut news = trial.game.events_since(Viewer::Spectator, self.game.events_logged());
        let leg = news.find(|event| *event.kind() == EventKind::Leg);
        let leg = || Some(Verdict::Leg(leg?.sentence(words_for)));
        trial.game.outcome().cloned().map(Verdict::Over).or_else(leg)
    }
}
