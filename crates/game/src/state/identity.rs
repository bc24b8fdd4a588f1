//! Hashes of the state, the same on every machine.

use henka_board::PointSet;
use henka_stones::scramble;

use super::{BoardState, Column, Stage, State};
use crate::Value;

/// A hash under construction.
struct Mixer(u64);

impl Mixer {
    fn mix(&mut self, number: u64) {
        self.0 = scramble(self.0 ^ number);
    }

    fn mix_text(&mut self, text: &str) {
        text.bytes().for_each(|byte| self.mix(byte.into()));
    }

    fn mix_points(&mut self, points: &PointSet) {
        points.words().iter().for_each(|word| self.mix(*word));
    }

    fn mix_column(&mut self, column: &Column) {
        self.mix_text(&column.name);
        self.mix_points(column.filled());
        for point in column.filled().iter() {
            match column.get(point) {
                Value::Whole(whole) => self.mix(*whole as u64),
                other => self.mix_text(&other.to_string()),
            }
        }
    }
}

impl State {
    /// A hash of the stones on all boards.
    pub fn fingerprint(&self) -> u64 {
        self.boards.iter().fold(0, |hash, board| scramble(hash ^ board.position.hash()))
    }

    /// A hash of each thing that a rule has noted for itself: its memory, or a column of values.
    pub fn notes(&self) -> Vec<u64> {
        let memories = self.boards.iter().flat_map(|board| board.memories.iter().flatten());
        let columns = self.boards.iter().flat_map(|board| &board.columns).map(|column| {
            let mut mixer = Mixer(0);
            mixer.mix_column(column);
            mixer.0
        });
        memories.map(|memory| memory.digest()).chain(columns).collect()
    }

    /// A hash of all but the ko history, the lot and what is in the sealed choices.
    ///
    /// Counts and the last move keep states apart that are the same game, so the caller says
    /// whether anything can read them.
    pub fn hash(&self, with_counts: bool, with_last_move: bool) -> u64 {
        let (course, mut mixer) = (&self.course, Mixer(self.fingerprint()));
        mixer.mix(
            course.stage as u64
                | u64::from(course.playing.bits()) << 8
                | u64::from(course.leg) << 16,
        );
        self.roster.colours().iter().for_each(|it| mixer.mix(course.holders[it].bits().into()));
        self.proceedings.carried.iter().for_each(|score| mixer.mix(score.to_bits()));
        if course.stage == Stage::Marking {
            mixer.mix(course.agreed.bits().into());
        }
        self.outcome().iter().flat_map(|it| &it.winners).for_each(|side| mixer.mix_text(side));
        for term in &self.proceedings.terms {
            mixer.mix(term.expires.map_or(u64::MAX, |at| at.saturating_sub(course.moves).into()));
        }
        for board in &self.boards {
            self.mix_board(board, &mut mixer);
            if with_counts {
                self.mix_counts(board, &mut mixer);
            }
            if with_last_move {
                let last = &board.progress.last;
                mixer.mix_points(&last.played);
                mixer.mix_points(&last.captured.iter().map(|(point, _)| *point).collect());
            }
        }
        mixer.0
    }

    fn mix_board(&self, board: &BoardState, mixer: &mut Mixer) {
        let (turn, graph) = (&board.progress.turn, board.position.board());
        mixer.mix(
            turn.to_move as u64
                | u64::from(turn.passed.bits()) << 8
                | u64::from(turn.passes) << 16
                | u64::from(board.progress.ready) << 48,
        );
        mixer.mix(board.ledger.komi.to_bits());
        self.roster.colours().iter().for_each(|it| mixer.mix(board.ledger.awards[it].to_bits()));
        mixer.mix_points(&board.markings.dead);
        if !board.edits.is_empty() {
            mixer.mix_points(graph.all());
            graph
                .edges_with_kinds()
                .for_each(|(a, b, _)| mixer.mix((a.index() << 16 | b.index()) as u64));
        }
        for (point, mark) in &board.markings.marks {
            mixer.mix(point.index() as u64);
            mixer.mix_text(&mark.name);
        }
        board.columns.iter().for_each(|column| mixer.mix_column(column));
        for ask in &board.asks {
            mixer.mix_text(ask.phase.name());
            mixer.mix(u64::from(ask.whom.seats.bits()) << 8 | u64::from(ask.whom.colours.bits()));
            mixer.mix(ask.answered().bits().into());
        }
        board
            .memories
            .iter()
            .for_each(|memory| mixer.mix(memory.as_ref().map_or(0, |it| it.digest())));
    }

    fn mix_counts(&self, board: &BoardState, mixer: &mut Mixer) {
        let pair = |high: u32, low: u32| u64::from(high) << 32 | u64::from(low);
        let turn = &board.progress.turn;
        mixer.mix(pair(turn.turns, turn.moves_this_turn));
        for colour in self.roster.colours().iter() {
            mixer.mix(pair(board.progress.prisoners[colour], board.ledger.pass_stones[colour]));
            mixer.mix(pair(turn.moves_by[colour], turn.moves_last_turn[colour]));
        }
    }
}
