//! What one seat sees at one moment.

use henka_board::PointSet;
use henka_stones::{ByColour, Colour};

use crate::pipeline::Pipeline;
use crate::visibility::{Belief, Shown, Told};
use crate::{Audience, EventView, Hook, Seat, Viewer};

/// The parts of a seat's view that a determinization is held to.
#[derive(Debug, Clone)]
pub(super) struct Observation {
    pub boards: Vec<Belief>,
    pub course: Course,
    /// The panels and labels, unless stones are hidden or none is shown to this seat in private.
    shown: Option<Shown>,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Course {
    /// Each board's colour to move, and its komi.
    pub boards: Vec<(Colour, f64)>,
    pub holders: ByColour<Audience>,
    to_act: Audience,
    pub moves: u32,
}

impl Observation {
    pub fn of(game: &Pipeline, seat: Seat) -> Self {
        let state = &game.state;
        let course = Course {
            boards: state
                .boards()
                .iter()
                .map(|it| (it.progress.turn.to_move, it.ledger.komi))
                .collect(),
            holders: state.course.holders,
            to_act: state.awaited(),
            moves: state.course.moves,
        };
        let has_panels = game.beliefs().is_none() && game.plan.has(Hook::Panels);
        let shown = has_panels.then(|| shown_to(game, Viewer::Seat(seat)));
        let shown = shown.filter(|own| *own != shown_to(game, Viewer::Spectator));
        Self { boards: believed_by(game, seat), course, shown }
    }

    /// How much of it another contradicts. A game that has taken another course is far off.
    pub fn distance(&self, other: &Self) -> usize {
        let between = |(a, b): (&Belief, &Belief)| {
            let stones = if a.stones == b.stones { 0 } else { differences(a, b).len() };
            stones + usize::from(a.prisoners != b.prisoners)
        };
        let boards: usize = self.boards.iter().zip(&other.boards).map(between).sum();
        let course = if self.course == other.course { 0 } else { 10 };
        boards + course + usize::from(!self.shows_the_panels_of(other))
    }

    pub fn shows_the_panels_of(&self, other: &Self) -> bool {
        self.shown == other.shown
    }

    /// Whether it agrees with another in all but the panels and labels.
    pub fn shows_the_board_of(&self, other: &Self) -> bool {
        self.distance(other) == usize::from(!self.shows_the_panels_of(other))
    }
}

/// The points on which two beliefs differ.
pub(super) fn differences(a: &Belief, b: &Belief) -> PointSet {
    let points = a.stones.keys().chain(b.stones.keys()).copied();
    points.filter(|point| a.stones.get(point) != b.stones.get(point)).collect()
}

pub(super) fn shown_to(game: &Pipeline, viewer: Viewer) -> Shown {
    game.displayed_to(viewer, None).1.shown
}

pub(super) fn believed_by(game: &Pipeline, seat: Seat) -> Vec<Belief> {
    match game.beliefs() {
        Some(beliefs) => beliefs.viewers[seat.index()].clone(),
        None => game.state.boards().iter().map(Belief::of_truth).collect(),
    }
}

/// Whether a seat sees every stone as it is.
pub(super) fn sees_all(game: &Pipeline, seat: Seat) -> bool {
    believed_by(game, seat).iter().zip(game.state.boards()).all(|(belief, truth)| {
        truth.position.iter().eq(belief.stones.iter().map(|(at, stone)| (*at, stone.0)))
    })
}

/// What a seat hears of the events that have just been told.
pub(super) fn heard_by(game: &Pipeline, seat: Seat, told: &[Told]) -> Vec<EventView> {
    let hiding_at = game.beliefs().map(|_| game.state.course.moves);
    told.iter()
        .filter_map(|told| told.word_for(Viewer::Seat(seat), hiding_at, &game.state))
        .collect()
}
