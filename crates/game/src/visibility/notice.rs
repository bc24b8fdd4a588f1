//! Events on their way to the viewers, and once they have been told.

use henka_board::Point;
use henka_stones::Colour;

use crate::state::State;
use crate::{Action, Audience, Event, EventKind, Mark, Reason, Seat, Viewer};

/// What an event does to the board of one who is shown it. All its stones have one colour.
#[derive(Debug, Clone)]
pub(crate) struct Edit {
    pub owner: Colour,
    pub gone: Vec<Point>,
    pub come: Vec<(Point, Option<Mark>)>,
    /// The points to which other stones have come at the same moment, and been told of already.
    pub refilled: Vec<Point>,
    /// Whose prisoners the stones that are gone become.
    pub taker: Option<Colour>,
    /// The colour in which the stones come, if it is not their owner's.
    pub turned_to: Option<Colour>,
    pub is_move: bool,
}

impl Edit {
    pub fn of(owner: Colour) -> Self {
        let (gone, come, refilled) = Default::default();
        Self { owner, gone, come, refilled, taker: None, turned_to: None, is_move: false }
    }

    /// The coming of the stones that a board has on some points, with their marks.
    pub fn coming(state: &State, board: usize, owner: Colour, points: &[Point]) -> Self {
        let markings = &state.board(board).markings;
        Self {
            come: points.iter().map(|at| (*at, markings.mark_at(*at).cloned())).collect(),
            ..Self::of(owner)
        }
    }
}

/// An event on its way to the viewers. While a rule hides anything, it decides the audiences.
#[derive(Debug, Clone)]
pub struct Notice {
    /// What happened.
    pub event: Event,
    /// Those who hear of it, without its points.
    pub announced: Audience,
    /// Those who hear all of it, and see what it does to the board.
    pub shown: Audience,
    /// Those who see it with the stones' colour hidden, and only until the next move.
    pub disguised: Audience,
    /// For a refused try, the reason that the seat is given.
    pub reply: Option<String>,
    /// For a refused try, the stone that it ran into.
    pub obstacle: Option<Point>,
    pub(crate) edit: Option<Edit>,
    /// Where stones change hands, what it does for their former owner.
    pub(crate) former_edit: Option<Edit>,
    /// Where it sends whatever is on each point, on everybody's board.
    pub(crate) carries: Option<Vec<Option<Point>>>,
    /// Whether its audiences stand whatever a sight rule would say.
    pub(crate) is_settled: bool,
}

impl Notice {
    /// A notice that nobody gets unless a sight rule says so, or there is none.
    pub(crate) fn secret(event: Event) -> Self {
        Self {
            event,
            announced: Audience::NOBODY,
            shown: Audience::NOBODY,
            disguised: Audience::NOBODY,
            reply: None,
            obstacle: None,
            edit: None,
            former_edit: None,
            carries: None,
            is_settled: false,
        }
    }

    /// A notice of which everybody hears, though perhaps not its points.
    pub(crate) fn announced(event: Event) -> Self {
        Self { announced: Audience::EVERYONE, ..Self::secret(event) }
    }

    /// A notice for just this audience.
    pub(crate) fn to(shown: Audience, event: Event) -> Self {
        Self { shown, is_settled: true, ..Self::secret(event) }
    }

    /// A fresh look at one colour's stones, by a seat or else by everybody, if it has any.
    pub(crate) fn of_stones(
        state: &State,
        board: usize,
        owner: Colour,
        seat: Option<Seat>,
    ) -> Option<Self> {
        let points: Vec<Point> = state.position(board).stones_of(owner).iter().collect();
        let edit = (!points.is_empty()).then(|| Edit::coming(state, board, owner, &points))?;
        let event = Event { seat, points, board: Some(board), ..Event::of(EventKind::Stones, "") };
        Some(Self { edit: Some(edit), ..Self::secret(event) })
    }

    /// A try that has been refused. It is worded once the sight rule has given its reason.
    pub(crate) fn of_try(
        state: &State,
        seat: Seat,
        action: &Action,
        reason: &Reason,
        obstacle: Option<Point>,
    ) -> Self {
        let event = Event::of(EventKind::Refused, "").by(state, seat).with("reason", reason.name());
        let event =
            Event { board: Some(state.roster.spec(seat).board), points: action.points(), ..event };
        Self { obstacle, ..Self::secret(event) }
    }

    /// The colour of the stones that it is about.
    pub fn owner(&self) -> Option<Colour> {
        self.edit.as_ref().map(|edit| edit.owner)
    }

    pub(crate) fn shown_to_all(self) -> Self {
        Self { shown: Audience::EVERYONE, ..self }
    }

    /// Where stones change hands, the notice as it concerns their former owner.
    pub(crate) fn for_former_owner(&mut self) -> Option<Self> {
        self.former_edit.take().map(|edit| Self { edit: Some(edit), ..self.clone() })
    }

    /// The same, for the audiences of another decision too.
    pub(crate) fn also_told_as(self, other: &Self) -> Self {
        Self {
            announced: self.announced | other.announced,
            shown: self.shown | other.shown,
            disguised: self.disguised | other.disguised,
            ..self
        }
    }

    pub(super) fn told_at(self, moves: u32) -> Told {
        let Self { event, announced, shown, disguised, .. } = self;
        Told { event, announced, shown, disguised, moves }
    }
}

/// An event that has been told, and to whom.
#[derive(Debug, Clone)]
pub(crate) struct Told {
    pub event: Event,
    announced: Audience,
    shown: Audience,
    disguised: Audience,
    /// How many moves had been made.
    moves: u32,
}

impl Told {
    /// Whether a viewer hears of it, and if so whether with its points. `hiding_at` is the number
    /// of moves made, while a rule hides anything.
    pub fn reaches(&self, viewer: Viewer, hiding_at: Option<u32>) -> Option<bool> {
        if self.shown.includes(viewer) {
            Some(true)
        } else if self.disguised.includes(viewer) {
            hiding_at.is_none_or(|moves| moves == self.moves).then_some(true)
        } else {
            self.announced.includes(viewer).then_some(false)
        }
    }

    /// The event as it reaches a viewer, if it does.
    pub fn word_for(
        &self,
        viewer: Viewer,
        hiding_at: Option<u32>,
        state: &State,
    ) -> Option<crate::EventView> {
        Some(self.event.word(self.reaches(viewer, hiding_at)?, state))
    }
}
