//! Who knows what: events, the boards that each viewer believes in, and views.
//!
//! Nothing here changes the state.

mod belief;
mod display;
mod event;
mod json;
mod kind;
mod logged;
mod notice;
pub(crate) mod objections;
mod reports;
mod view;

use std::collections::VecDeque;
use std::sync::Arc;

use henka_board::PointSet;

pub(crate) use belief::{Belief, Beliefs, Try};
pub(crate) use display::{Display, Shown};
pub use event::Event;
pub use kind::EventKind;
pub use logged::LoggedEvent;
pub use notice::Notice;
pub(crate) use notice::Told;
pub use view::{BoardView, EventView, Panel, RuleView, View};

use crate::refusal::{Flow, misuse};
use crate::state::{BoardState, RuleId, State};
use crate::{Audience, Reason, Seat};

/// The most events that one action can raise.
const MAX_EVENTS: usize = 5000;

/// The most lines of `print` that are kept until somebody collects them.
const MAX_PRINTED: usize = 200;

/// What the referee of a game keeps about its viewers.
#[derive(Clone, Default)]
pub(crate) struct Visibility {
    /// Events whose audiences have yet to be decided.
    pending: VecDeque<Notice>,
    /// The one that the sight rule is deciding.
    before_rule: Option<Notice>,
    /// Events that the game has yet to log, and how many it has logged.
    told: Vec<Told>,
    logged: usize,
    /// What each viewer believes, while a rule hides anything.
    beliefs: Option<Arc<Beliefs>>,
    printed: Vec<String>,
}

/// Enough to take back all that has been raised and told since.
pub(crate) struct Savepoint {
    pending: usize,
    told: usize,
    beliefs: Option<Arc<Beliefs>>,
}

impl Visibility {
    /// That of a game whose rules have printed these lines so far.
    pub fn new(printed: &[String]) -> Self {
        Self { printed: printed.iter().take(MAX_PRINTED).cloned().collect(), ..Self::default() }
    }

    pub fn savepoint(&self) -> Savepoint {
        Savepoint {
            pending: self.pending.len(),
            told: self.told.len(),
            beliefs: self.beliefs.clone(),
        }
    }

    pub fn roll_back(&mut self, to: Savepoint) {
        self.pending.truncate(to.pending);
        self.told.truncate(to.told);
        (self.beliefs, self.before_rule) = (to.beliefs, None);
    }

    pub fn print(&mut self, rule: &str, line: &str) {
        if self.printed.len() < MAX_PRINTED {
            self.printed.push(format!("{rule}: {line}"));
        }
    }

    pub fn take_printed(&mut self) -> Vec<String> {
        std::mem::take(&mut self.printed)
    }

    /// The events that have been told since this was last asked, for the game's log.
    pub fn take_told(&mut self) -> Vec<Told> {
        self.logged += self.told.len();
        std::mem::take(&mut self.told)
    }

    /// How many events have been taken for the log.
    pub fn logged(&self) -> usize {
        self.logged
    }

    /// Goes on as the referee of a game whose log is empty.
    pub fn forget_log(&mut self) {
        (self.logged, self.told) = (0, Vec::new());
        self.beliefs_mut().into_iter().for_each(|beliefs| beliefs.since = 0);
    }

    pub fn pending(&self) -> usize {
        self.pending.len()
    }

    pub fn raise_for_rule(&mut self, notice: Notice) -> Flow {
        if self.pending.len() + self.told.len() >= MAX_EVENTS {
            return misuse(format!("one action can raise at most {MAX_EVENTS} events"));
        }
        self.pending.push_back(notice);
        Ok(())
    }

    pub fn next_pending(&mut self) -> Option<Notice> {
        self.pending.pop_front()
    }

    pub fn put_before_rule(&mut self, notice: Notice) {
        self.before_rule = Some(notice);
    }

    pub fn before_rule(&mut self) -> Option<&mut Notice> {
        self.before_rule.as_mut()
    }

    /// Edits the beliefs of those `among` as the sight rule has decided, and returns the notice.
    pub fn apply_decision(&mut self, among: Audience) -> Option<Notice> {
        let notice = self.before_rule.take()?;
        if notice.edit.is_some()
            && let Some(beliefs) = self.beliefs_mut()
        {
            beliefs.learn(&notice, among);
        }
        Some(notice)
    }

    /// Tells an event to the audiences that have been decided for it.
    pub fn log(&mut self, state: &State, notice: Notice) {
        if let (Some(to), Some(beliefs)) = (&notice.carries, &mut self.beliefs) {
            let board = notice.event.board.unwrap_or(0);
            Arc::make_mut(beliefs)
                .among(Audience::EVERYONE, board)
                .for_each(|belief| belief.carry(to));
        }
        self.told.push(notice.told_at(state.course.moves));
    }

    /// Tells of a try that is refused for a reason, and remembers it until the game next changes.
    pub fn log_try(&mut self, state: &State, notice: Notice, attempt: Try, reason: &Reason) {
        self.beliefs_mut().into_iter().for_each(|beliefs| beliefs.tries.push(attempt.clone()));
        self.log(state, Notice { event: objections::word_try(notice.event, reason), ..notice });
    }

    pub fn beliefs(&self) -> Option<&Arc<Beliefs>> {
        self.beliefs.as_ref()
    }

    pub fn beliefs_mut(&mut self) -> Option<&mut Beliefs> {
        self.beliefs.as_mut().map(Arc::make_mut)
    }

    fn each_belief(&mut self, audience: Audience, board: usize, change: impl FnMut(&mut Belief)) {
        self.beliefs_mut()
            .into_iter()
            .flat_map(|beliefs| beliefs.among(audience, board))
            .for_each(change);
    }

    pub fn forget_beliefs(&mut self) {
        self.beliefs = None;
    }

    pub fn forget_tries(&mut self) {
        if self.beliefs.as_ref().is_some_and(|beliefs| !beliefs.tries.is_empty()) {
            self.beliefs_mut().into_iter().for_each(|beliefs| beliefs.tries.clear());
        }
    }

    pub fn forget_last_move(&mut self, board: usize) {
        self.each_belief(Audience::EVERYONE, board, Belief::forget_last_move);
    }

    pub fn forget_stones(&mut self, audience: Audience, board: usize) {
        self.each_belief(audience, board, |belief| {
            (belief.stones, belief.played) = Default::default()
        });
    }

    /// Everybody sees points go, and so that no stone is left on them.
    pub fn points_went(&mut self, board: usize, points: &PointSet) {
        self.show(Audience::EVERYONE, board, points, None);
    }

    /// Lets an audience see what a board has on some points, or with none believe them empty.
    pub fn show(
        &mut self,
        audience: Audience,
        board: usize,
        points: &PointSet,
        truth: Option<&BoardState>,
    ) {
        self.each_belief(audience, board, |belief| belief.see(points, truth));
    }

    pub fn keep_marks_of(&mut self, is_kept: impl Fn(RuleId) -> bool) {
        let beliefs =
            self.beliefs_mut().into_iter().flat_map(|beliefs| &mut beliefs.viewers).flatten();
        let stones = beliefs.flat_map(|belief| belief.stones.values_mut());
        stones.for_each(|(_, mark)| drop(mark.take_if(|mark| !is_kept(mark.rule))));
    }

    /// Whoever sees a stone sees its further colours and its values, as they change.
    pub fn follow_stones(&mut self, state: &State) {
        let has_any =
            |board: &BoardState| !board.columns.is_empty() || !board.position.mixed().is_empty();
        let had_any =
            |beliefs: &Arc<Beliefs>| beliefs.viewers.iter().flatten().any(Belief::has_details);
        if state.boards().iter().any(has_any) || self.beliefs.as_ref().is_some_and(had_any) {
            for (board, truth) in state.boards().iter().enumerate() {
                self.each_belief(Audience::EVERYONE, board, |belief| belief.follow(truth));
            }
        }
    }

    /// Those on whose boards are all the stones that the notice before the rule takes or moves.
    pub fn witnesses(&self, board: usize) -> Audience {
        let edit = self.before_rule.as_ref().and_then(|notice| notice.edit.as_ref());
        edit.zip(self.beliefs.as_ref())
            .map_or(Audience::NOBODY, |(edit, it)| it.seeing(&edit.gone, board))
    }

    /// Who must be shown the boards from nothing, under a sight rule: everybody (`None`) if it has
    /// just come into force, and otherwise each seat that has taken up another colour.
    pub fn must_look_afresh(&mut self, state: &State, keeper: RuleId) -> Vec<Option<Seat>> {
        let holding = state.holdings();
        let Some(known) = self.beliefs.as_deref().filter(|known| known.keeper == keeper) else {
            let since = self.logged + self.told.len();
            self.beliefs =
                Some(Arc::new(Beliefs::new(state, keeper, since, self.beliefs.as_deref())));
            return vec![None];
        };
        let has_changed = |seat: &Seat| {
            holding[seat.index()].is_some_and(|it| Some(it) != known.holding[seat.index()])
        };
        let newcomers: Vec<Seat> = state.roster.seats().filter(has_changed).collect();
        for seat in &newcomers {
            self.beliefs_mut()
                .into_iter()
                .for_each(|it| it.holding[seat.index()] = holding[seat.index()]);
        }
        newcomers.into_iter().map(Some).collect()
    }
}
