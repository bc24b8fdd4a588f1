//! Whose a token is, and what it lets them see and do.

use henka_game::{Phase, Seat, View, Viewer};
use henka_tournament::How;
use serde_json::json;

use super::Play;
use crate::error::{Fault, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Seat(Seat),
    Spectator,
    /// It sees the true board, but neither the seed nor anything that holds it.
    Gallery,
    Referee,
}

/// A round of sealed choices is told in fewer events than this.
const LATEST_EVENTS: usize = 100;

impl Role {
    pub(super) fn viewer(self) -> Viewer {
        match self {
            Self::Seat(seat) => Viewer::Seat(seat),
            Self::Spectator => Viewer::Spectator,
            Self::Gallery | Self::Referee => Viewer::Referee,
        }
    }
}

impl Play {
    pub fn role(&self, token: Option<&str>) -> Result<Role> {
        let Some(token) = token else { return Ok(Role::Spectator) };
        if self.card.referee.is(token) || self.house.organiser.is(token) {
            return Ok(Role::Referee);
        }
        if self.card.gallery.as_ref().is_some_and(|gallery| gallery.is(token)) {
            return Ok(Role::Gallery);
        }
        let seat = self.game().roster().seats().find(|seat| self.chair(*seat).is_opened_by(token));
        let wrong = || Fault::unauthorised("that token is not good for any seat of this game");
        seat.map(Role::Seat).ok_or_else(wrong)
    }

    pub fn seat(&self, token: Option<&str>) -> Result<Seat> {
        match self.role(token)? {
            Role::Seat(seat) => Ok(seat),
            Role::Spectator => Err(Fault::unauthorised("that needs a seat's token")),
            Role::Gallery | Role::Referee => Err(Fault::forbidden("that needs a seat's token")),
        }
    }

    pub fn check_is_referee(&self, token: Option<&str>) -> Result<()> {
        match self.role(token)? {
            Role::Referee => Ok(()),
            Role::Spectator => Err(Fault::unauthorised("that needs the referee's token")),
            Role::Gallery | Role::Seat(_) => {
                Err(Fault::forbidden("that needs the referee's token"))
            }
        }
    }

    /// The token's own seat, or the one that the referee names, to enter what its player does at a
    /// real board.
    pub fn seat_for(&self, token: Option<&str>, named: &str) -> Result<Seat> {
        if named.is_empty() {
            return self.seat(token);
        }
        self.check_is_referee(token)?;
        Ok(self.game().roster().seat(named)?)
    }

    /// A role's view. Of its events it has only those that may tell of choices that are sealed.
    pub(super) fn view(&self, role: Role) -> View {
        let mut view = self.game().view_without_events(role.viewer());
        if view.sealed {
            let latest = self.game().events_since(role.viewer(), 0).rev().take(LATEST_EVENTS);
            view.events.extend(latest.map(|event| event.view()));
            view.events.reverse();
        }
        view.seed = view.seed.filter(|_| role == Role::Referee);
        if let Some(counted) = self.counted_boards() {
            (view.boards, view.hidden) = (counted, false);
        }
        if self.card.is_ruled() {
            (view.phase, view.to_act) = (Phase::Over, Vec::new());
        }
        view
    }

    /// The referee protocol's view, in which the organiser's word is the result.
    pub fn protocol_view(&self, role: Role) -> serde_json::Value {
        let mut view = self.view(role);
        view.events = self.game().events_since(role.viewer(), 0).map(|it| it.view()).collect();
        let mut view = json!(view);
        if let Some(decision) = self.card.decision.as_ref().filter(|it| it.how != How::Played) {
            view["result"] = json!({ "winners": decision.winners, "reason": decision.how });
        }
        view
    }
}
