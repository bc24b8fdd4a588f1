//! Whose view is on the screen, and passing the terminal from seat to seat.

use std::io;

use henka_game::{Phase, Refusal, Seat, View, Viewer};

use crate::news;
use crate::terminal::Terminal;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Secrecy {
    /// Those at the terminal have nothing to hide.
    Open,
    /// They all see the same, but something is hidden or sealed, so no old screen may stay.
    Shared,
    /// A seat sees what the public does not.
    Private,
}

/// Whether two views show the same, apart from their events.
pub fn look_alike(one: &View, other: &View) -> bool {
    let mut boards = one.boards.iter().zip(&other.boards);
    one.panels == other.panels
        && boards.all(|(a, b)| {
            (&a.stones, &a.last, &a.signs(), &a.prisoners)
                == (&b.stones, &b.last, &b.signs(), &b.prisoners)
        })
}

fn play_has_ended(view: &View) -> bool {
    view.result.is_some() || view.phase == Phase::Marking
}

impl Terminal {
    /// Whether whoever is at the terminal may know everything.
    pub fn sees_all(&self) -> bool {
        self.for_referee || self.people().is_empty()
    }

    /// Whether several people take turns at the terminal.
    pub fn is_passed_round(&self) -> bool {
        !self.for_referee && self.people().len() > 1
    }

    /// Whose view belongs on the screen.
    pub fn viewer(&self) -> Viewer {
        match (self.secrecy, self.holder) {
            _ if self.sees_all() => Viewer::Referee,
            (Secrecy::Private, Some(seat)) => Viewer::Seat(seat),
            _ => Viewer::Spectator,
        }
    }

    /// Whether the person at the terminal may be shown what a viewer knows.
    pub fn may_see(&self, viewer: Viewer) -> bool {
        let is_own = viewer == Viewer::Spectator || self.holder.map(Viewer::Seat) == Some(viewer);
        if is_own || self.sees_all() || play_has_ended(&self.public) {
            return true;
        }
        match viewer {
            Viewer::Referee if self.secrecy != Secrecy::Open => false,
            Viewer::Seat(seat) if self.secrecy != Secrecy::Open => {
                self.game().roster().spec(seat).official && !self.knows_more(viewer)
            }
            _ => !self.knows_more(viewer),
        }
    }

    pub fn check_may_see(&self, viewer: Viewer, what: &str) -> Result<(), Refusal> {
        let refusal = || Refusal::bad_input(format!("{what} is secret until play ends"));
        self.may_see(viewer).then_some(()).ok_or_else(refusal)
    }

    fn knows_more(&self, viewer: Viewer) -> bool {
        let view = self.game().view(viewer);
        !look_alike(&view, &self.public) || view.events.len() != self.public.events.len()
    }

    /// Whether a seat's screen would show something that the public's does not.
    fn has_secrets(&self, seat: Seat) -> bool {
        let view = self.game().view(Viewer::Seat(seat));
        let (public, unheard) = (news::events(&self.public), self.news.unheard(&view));
        let is_public = |text| public.iter().rev().any(|event| event.text == text);
        !look_alike(&view, &self.public) || !unheard.into_iter().all(|event| is_public(event.text))
    }

    /// Settles how secret the game is now, and clears the screen if it holds too much.
    pub fn review_secrecy(&mut self) {
        let (before, public) = (self.secrecy, &self.public);
        // Were the terminal passed only now and then in a hidden game, that would be a signal.
        let stays_private = public.hidden && before == Secrecy::Private;
        self.secrecy = if self.sees_all() || play_has_ended(public) {
            Secrecy::Open
        } else if stays_private || self.people().into_iter().any(|seat| self.has_secrets(seat)) {
            Secrecy::Private
        } else if public.hidden || public.sealed {
            Secrecy::Shared
        } else {
            Secrecy::Open
        };
        self.must_clear |= match (before, self.secrecy) {
            (Secrecy::Open, _) => public.hidden && !self.sees_all() && self.game().moves() > 0,
            (Secrecy::Private, Secrecy::Private) => false,
            (_, after) => self.is_passed_round() || public.hidden && after == Secrecy::Shared,
        };
    }

    /// The seat to which the terminal must go before the game can go on.
    pub fn handover(&self) -> Option<Seat> {
        let next = self.next_person().filter(|next| Some(*next) != self.holder);
        next.filter(|_| self.secrecy == Secrecy::Private && self.is_passed_round())
    }

    /// Hides the screen of the seat that is leaving, or shows that of the one that has come.
    pub fn pass_on(&mut self, next: Seat) -> io::Result<()> {
        if self.holder.take().is_some() {
            self.console.clear()?;
            let name = self.game().roster().name(next);
            self.console.say(&format!("\n-- Pass the terminal to {name}. --"))
        } else {
            (self.holder, self.is_stale) = (Some(next), true);
            Ok(())
        }
    }
}
