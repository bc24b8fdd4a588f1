//! All that one seat has lived through.
//!
//! This is the only code that reads the true game for a bot. What it keeps must be the same for
//! any two games that the seat cannot tell apart.

use henka_board::Point;
use henka_stones::Colour;

use super::observation::{Observation, heard_by, sees_all};
use super::secrets::{begins_in_secret, keeps_secret, leaves_secret};
use crate::pipeline::Pipeline;
use crate::{Entry, EventKind, EventView, Game, Seat};

/// One change that the seat noticed.
pub(super) struct Moment {
    /// What the seat itself said, or an official said aloud.
    pub said: Option<(Seat, Entry)>,
    pub heard: Vec<EventView>,
    pub seen: Observation,
}

/// A sign that an unseen stone was on a point at some moment.
pub(super) struct Clue {
    pub board: usize,
    pub point: Point,
    pub colour: Option<Colour>,
    /// The first moment at which it can have come, and the last.
    pub from: usize,
    pub by: usize,
}

pub(super) struct ObservationHistory {
    pub seat: Seat,
    /// The last game of which the seat knew everything, but for the lot and sealed choices.
    /// There is none if the game began with a secret draw.
    pub start: Option<Pipeline>,
    pub seen_first: Observation,
    pub moments: Vec<Moment>,
    /// In the order of their last moments.
    pub clues: Vec<Clue>,
    /// For each board and point, the last moment at which a stone was seen to be put there.
    pub filled_at: Vec<Vec<usize>>,
}

impl ObservationHistory {
    pub fn of(truth: &Game, seat: Seat) -> Self {
        let mut game = truth.beginning();
        let mut has_secret = keeps_secret(&game.log, seat) && game.pipeline.beliefs().is_none()
            || begins_in_secret(&game, seat);
        let drew_in_secret = game.pipeline.state.course.lot.was_drawn()
            && (has_secret || !sees_all(&game.pipeline, seat));
        let mut start = (!drew_in_secret).then(|| game.pipeline.clone());
        let (mut seen_first, mut moments) =
            (Observation::of(&game.pipeline, seat), Vec::<Moment>::new());
        for entry in truth.journal() {
            let (logged, was_hidden) = (game.log.len(), game.pipeline.beliefs().is_some());
            let _ = game.replay(&entry.line, &entry.sources);
            let (told, is_hidden) = (&game.log[logged..], game.pipeline.beliefs().is_some());
            has_secret |= !was_hidden && !is_hidden && keeps_secret(told, seat);
            let (heard, seen) =
                (heard_by(&game.pipeline, seat, told), Observation::of(&game.pipeline, seat));
            let before = start.as_ref().filter(|_| !has_secret && !was_hidden);
            has_secret |=
                before.is_some_and(|it| leaves_secret([it, &game.pipeline], entry, seat, &heard));
            if !(has_secret || was_hidden && is_hidden) {
                (start, seen_first) = (Some(game.pipeline.clone()), seen);
                moments.clear();
                continue;
            }
            let speaker = entry.seat();
            let speaks_aloud = |other| game.roster().spec(other).official && !heard.is_empty();
            let said = speaker.filter(|speaker| *speaker == seat || speaks_aloud(*speaker));
            let seen_before = moments.last().map_or(&seen_first, |moment| &moment.seen);
            if said.is_some() || !heard.is_empty() || seen.distance(seen_before) > 0 {
                moments.push(Moment { said: said.map(|it| (it, entry.clone())), heard, seen });
            }
        }
        let filled_at = vec![vec![0; game.board().len()]; game.roster().boards()];
        let mut all = Self { seat, start, seen_first, moments, clues: Vec::new(), filled_at };
        (0..game.roster().boards()).for_each(|board| all.gather_clues(&game, board));
        all.clues.sort_by_key(|clue| clue.by);
        all
    }

    /// Reads the moments with hindsight. Of the game it uses only the graph.
    fn gather_clues(&mut self, game: &Game, board: usize) {
        let graph = game.pipeline.state.graph(board);
        let mut unknown_from = vec![0; graph.len()];
        let mut before = &self.seen_first.boards[board].stones;
        for (by, moment) in self.moments.iter().enumerate() {
            let after = &moment.seen.boards[board].stones;
            let (mut signs, mut mentioned) = (Vec::new(), Vec::new());
            for event in moment.heard.iter().filter(|it| it.board.unwrap_or(1) == board + 1) {
                let points = event.points.as_deref().unwrap_or_default();
                match event.kind {
                    EventKind::Moved => {
                        points.iter().for_each(|it| self.filled_at[board][it.index()] = by)
                    }
                    EventKind::Refused => signs.extend(points.iter().map(|point| (*point, None))),
                    EventKind::Captured => {
                        let around = graph.around(&points.iter().copied().collect());
                        let captors = around.iter().filter(|point| !points.contains(point));
                        signs.extend(captors.map(|point| (point, event.colour)));
                        signs.extend(points.iter().map(|point| (*point, None)));
                    }
                    _ => continue,
                }
                mentioned.extend(points.iter().filter(|_| event.kind != EventKind::Refused));
            }
            let is_new = |point: &Point| !before.contains_key(point);
            let come = after.iter().filter(|it| is_new(it.0));
            signs.extend(come.map(|(at, it)| (*at, Some(it.0).filter(|it| it.plays()))));
            for (point, colour) in signs {
                if is_new(&point) && (by == 0 || self.filled_at[board][point.index()] != by) {
                    let from = unknown_from[point.index()];
                    self.clues.push(Clue { board, point, colour, from, by });
                }
            }
            for point in mentioned.iter().chain(before.keys()).chain(after.keys()) {
                unknown_from[point.index()] = by + 1;
            }
            before = after;
        }
    }
}
