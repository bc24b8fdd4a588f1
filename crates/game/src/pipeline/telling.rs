//! The stage at which the sight rule decides who is told what. Without one, everybody is told all.

use std::sync::Arc;

use henka_stones::Colour;

use henka_board::Point;

use super::listing::Lister;
use super::{Listener, Pipeline};
use crate::lot::Lot;
use crate::refusal::Flow;
use crate::rules::Layers;
use crate::state::Stage;
use crate::visibility::{Beliefs, Display, Notice, Shown, Told, Try, Visibility, objections};
use crate::{Action, Audience, Call, Halt, Hook, Reason, Refusal, Seat, Viewer};

/// The rule that hides things, while it does.
fn sight(game: &Pipeline) -> Option<usize> {
    game.plan.owner(Hook::Tell).filter(|_| game.state.course.stage == Stage::Play)
}

/// Tells of a move, and lets the sight rule remark on it.
#[inline(always)]
pub(super) fn tell_move(game: &mut Pipeline, board: usize) -> Flow {
    if game.listener.is_referee() { remark(game, board) } else { Ok(()) }
}

fn remark(game: &mut Pipeline, board: usize) -> Flow {
    flush(game)?;
    if sight(game).is_some() {
        let mut boards = std::iter::once(board).chain(game.state.roster.annexes(board));
        boards.try_for_each(|board| game.call_each(board, Hook::Remark))?;
    }
    flush(game)
}

/// Passes every pending event through the sight rule, into the log.
#[inline]
pub(super) fn flush(game: &mut Pipeline) -> Flow {
    if game.listener.is_referee() { tell_pending(game) } else { Ok(()) }
}

fn tell_pending(game: &mut Pipeline) -> Flow {
    let sight = sight(game);
    match sight {
        Some(sight) => keep_beliefs(game, sight)?,
        None => game.report(|visibility, _| visibility.forget_beliefs()),
    }
    while let Some(notice) = game.listener.referee().and_then(Visibility::next_pending) {
        let notice = match sight {
            _ if notice.is_settled => notice,
            Some(sight) => consult(game, sight, notice, Audience::EVERYONE)?,
            None => notice.shown_to_all(),
        };
        game.report(|visibility, state| visibility.log(state, notice));
    }
    game.report(Visibility::follow_stones);
    Ok(())
}

/// Lets the sight rule decide a notice, and edits the beliefs of those `among` to match. A notice
/// about the stones of two owners is decided for each.
fn consult(game: &mut Pipeline, sight: usize, mut notice: Notice, among: Audience) -> Flow<Notice> {
    let (board, undecided) = (notice.event.board.unwrap_or(0), notice.for_former_owner());
    for (turn, asked) in std::iter::once(notice.clone()).chain(undecided).enumerate() {
        game.report(|visibility, _| visibility.put_before_rule(asked));
        game.call(sight, board, Call::Plain(Hook::Tell))?;
        if let Some(decided) = game.listener.referee().and_then(|it| it.apply_decision(among)) {
            notice = if turn == 0 { decided } else { notice.also_told_as(&decided) };
        }
    }
    Ok(notice)
}

/// Everybody looks at the boards afresh when a sight rule comes into force, and so does a seat that
/// takes up another colour.
fn keep_beliefs(game: &mut Pipeline, sight: usize) -> Flow {
    let keeper = game.stack.layers[sight].id;
    let Listener::Referee(visibility) = &mut game.listener else { return Ok(()) };
    for looker in visibility.must_look_afresh(&game.state, keeper) {
        let lookers = looker.map_or(Audience::EVERYONE, Audience::from);
        for board in 0..game.state.boards().len() {
            game.report(|visibility, _| visibility.forget_stones(lookers, board));
            for owner in Colour::ALL {
                if let Some(notice) = Notice::of_stones(&game.state, board, owner, looker) {
                    consult(game, sight, notice, lookers)?;
                }
            }
        }
    }
    Ok(())
}

/// Words a refusal for the seat, and says whether the sight rule was asked to tell of it.
pub(crate) fn refuse(
    game: &mut Pipeline,
    seat: Seat,
    action: &Action,
    halt: Halt,
) -> (Refusal, bool) {
    let obstacle = if let Halt::Occupied(point) = halt { Some(point) } else { None };
    let refusal = game.explain(halt);
    let is_about_stones = !matches!(
        refusal.reason,
        Reason::BadInput | Reason::NotYourTurn | Reason::ScriptError | Reason::Conflict
    );
    let Some(sight) = sight(game).filter(|_| is_about_stones && game.state.may_be_stuck(seat))
    else {
        return (refusal, false);
    };
    // What the seat's own board would refuse is no secret.
    if let Err(Halt::Refused(known)) = Lister::new(game, seat, Viewer::Seat(seat)).admit(action) {
        return (*known, false);
    }
    let mut reason = Reason::Forbidden;
    let told = game.transact(|game| {
        game.agenda.actor = Some(seat);
        let notice = Notice::of_try(&game.state, seat, action, &refusal.reason, obstacle);
        let mut notice = consult(game, sight, notice, Audience::EVERYONE)?;
        reason = Reason::named(notice.reply.take().as_deref().unwrap_or("illegal"));
        let attempt = Try { seat, action: action.clone(), struck: notice.shown.has(seat) };
        game.report(|visibility, state| visibility.log_try(state, notice, attempt, &reason));
        flush(game)
    });
    match told {
        Ok(()) => (objections::refused_try(&game.text(seat, action), reason), true),
        Err(halt) => (game.explain(halt), false),
    }
}

impl Pipeline {
    /// The events that have been told since this was last asked.
    pub fn take_told(&mut self) -> Vec<Told> {
        self.listener.referee().map(Visibility::take_told).unwrap_or_default()
    }

    /// What the rules have printed since this was last asked.
    pub fn take_printed(&mut self) -> Vec<String> {
        self.listener.referee().map(Visibility::take_printed).unwrap_or_default()
    }

    /// What each viewer believes, while a rule hides anything.
    pub fn beliefs(&self) -> Option<&Arc<Beliefs>> {
        match &self.listener {
            Listener::Referee(visibility) => visibility.beliefs(),
            Listener::Viewer(display) => display.beliefs.as_ref(),
            Listener::Nobody | Listener::Prober(_) => None,
        }
    }

    /// A copy on which rules can be asked questions, with the stones that a viewer believes in.
    pub fn as_known_to(&self, viewer: Viewer, listener: Listener) -> Self {
        let mut game = self.heard_by(listener);
        game.state.course.lot = Lot::new(0);
        if let Some(beliefs) = self.beliefs().and_then(|all| all.of(viewer)) {
            game.state.history = Default::default();
            let boards = beliefs
                .iter()
                .zip(self.state.boards())
                .map(|(belief, truth)| belief.in_place_of(truth));
            game.state.set_boards(boards.collect());
            // The word of a rule that keeps notes on moves could give away what they did unseen.
            game.plan
                .skip(Hook::Permit, Layers::of(&self.stack.layers, |it| it.rule.remembers_moves()));
        }
        game
    }

    /// The same, once the rules have put up all that they show while some point of a board is chosen.
    pub fn displayed_to(&self, viewer: Viewer, chosen: Option<(usize, Point)>) -> (Self, Display) {
        let mut game = self.as_known_to(viewer, Listener::Nobody);
        let display = game.fill(Display::new(viewer, self.beliefs().cloned(), chosen));
        (game, display)
    }

    /// What the rules show to a viewer who sees the true stones.
    pub fn show_truth_to(&mut self, viewer: Viewer) -> Shown {
        if !self.plan.has(Hook::Panels) {
            return Shown::default();
        }
        let lot = std::mem::replace(&mut self.state.course.lot, Lot::new(0));
        let display = self.fill(Display::new(viewer, None, None));
        (self.state.course.lot, self.effort) = (lot, 0);
        display.shown
    }

    /// A broken rule must not keep anybody from seeing the game, so its error becomes a panel.
    fn fill(&mut self, display: Display) -> Display {
        let viewer = Listener::Viewer(Box::new(display.clone()));
        let listener = std::mem::replace(&mut self.listener, viewer);
        for layer in self.plan.having(Hook::Panels) {
            if let Err(halt) = self.call_per_board(layer, Hook::Panels) {
                let fault = self.explain(halt);
                if let Listener::Viewer(display) = &mut self.listener {
                    display.add_fault(fault);
                }
            }
        }
        match std::mem::replace(&mut self.listener, listener) {
            Listener::Viewer(filled) => *filled,
            _ => display,
        }
    }
}
