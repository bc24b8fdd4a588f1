//! What the boards are worth, before any rule has had its say.

use std::borrow::Cow;

use henka_board::PointSet;
use henka_score::{Count, Method};
use henka_stones::{ByColour, Colour, Position};

use super::State;

impl State {
    /// The stones as they are counted: one that has the colours of several players is nobody's.
    fn countable(&self, board: usize) -> Cow<'_, Position> {
        let (position, players) = (self.position(board), self.roster.colours());
        let mut countable = Cow::Borrowed(position);
        for stone in position.mixed().iter() {
            if position.further_colours(stone).iter().any(|colour| players.contains(colour)) {
                countable.to_mut().set(stone, Some(Colour::Neutral));
            }
        }
        countable
    }

    /// A board counted by a method, with these stones dead.
    pub fn count(&self, board: usize, dead: &PointSet, method: Method) -> Count {
        henka_score::count(&self.countable(board), dead, &self.board(board).immortal(), method)
    }

    /// Each colour's score on a board, with the dead stones as marked, and without its awards.
    pub fn scores(&self, board: usize, method: Method) -> ByColour<f64> {
        let state = self.board(board);
        let points = match method {
            Method::Area if state.markings.dead.is_empty() => {
                henka_score::area(&self.countable(board))
            }
            _ => self.count(board, &state.markings.dead, method).points,
        };
        let mut scores = self.with_prisoners(points, state.progress.prisoners, method);
        if method == Method::Aga {
            let last = &state.progress.last;
            Colour::ALL
                .into_iter()
                .for_each(|it| scores[it] += f64::from(state.ledger.pass_stones[it]));
            scores[Colour::Black] += f64::from(last.passed && last.colour == Colour::Black);
        }
        scores[Colour::White] += state.ledger.komi * self.graph(board).parts().len().max(1) as f64;
        scores
    }

    /// The same for one part of the graph alone, with its own prisoners and its komi. A pass
    /// belongs to no part.
    pub fn scores_on_part(&self, board: usize, part: usize, method: Method) -> ByColour<f64> {
        let (state, whole) = (self.board(board), self.countable(board));
        let Some(place) = self.graph(board).parts().get(part) else {
            return self.scores(board, method);
        };
        let graph = match state.edits.is_empty() {
            true => place.board.clone(),
            false => self.graph(board).part_as_it_stands(part).into(),
        };
        let local = |points: &PointSet| points.iter().filter_map(|it| place.local(it)).collect();
        let stones = whole.iter().filter_map(|(at, colour)| Some((place.local(at)?, colour)));
        let position = Position::with_stones(graph, stones);
        let (dead, immortal) = (local(&state.markings.dead), local(&state.immortal()));
        let points = henka_score::count(&position, &dead, &immortal, method).points;
        let mut scores = self.with_prisoners(points, state.prisoners_on(part), method);
        scores[Colour::White] += state.ledger.komi;
        scores
    }

    fn with_prisoners(
        &self,
        points: ByColour<i32>,
        prisoners: ByColour<u32>,
        method: Method,
    ) -> ByColour<f64> {
        let mut scores = ByColour(points.0.map(f64::from));
        if method.counts_prisoners() {
            self.roster.colours().iter().for_each(|it| scores[it] += f64::from(prisoners[it]));
        }
        scores
    }
}
