//! The state of one board.

use std::any::Any;
use std::sync::Arc;

use henka_board::{Board, Edit, Point, PointSet};
use henka_stones::{ByColour, Colour, Position};

use super::{Ask, Column, Progress, RuleId};

/// A rule's own state. It keeps a journal of its changes, so that the undo log can roll it back.
pub trait Memory: Any + Send + Sync {
    /// A copy, for a copy of the game.
    fn copy(&self) -> Box<dyn Memory>;
    /// A hash of what it holds, the same on every machine.
    fn digest(&self) -> u64;
    /// How long its journal is.
    fn changes(&self) -> usize;
    /// Undoes all but the first so many changes.
    fn roll_back(&mut self, kept: usize);
    /// Empties its journal.
    fn commit(&mut self);
}

impl Clone for Box<dyn Memory> {
    fn clone(&self) -> Self {
        self.copy()
    }
}

/// Each rule's memory, in the order of the stack.
pub(crate) type Memories = Vec<Option<Box<dyn Memory>>>;

/// A label that travels with a stone.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Mark {
    /// What it is called.
    pub name: Arc<str>,
    /// Whether the stone has two eyes of its own, so that its chain cannot die.
    pub immortal: bool,
    /// The rule that made it, and with which it goes.
    pub(crate) rule: RuleId,
}

/// What counts at the end besides stones and prisoners.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Ledger {
    pub komi: f64,
    pub awards: ByColour<f64>,
    pub pass_stones: ByColour<u32>,
}

/// What rules and players have noted about the stones.
#[derive(Debug, Clone, Default)]
pub(crate) struct Markings {
    pub marks: Vec<(Point, Mark)>,
    pub dead: PointSet,
    /// Where the graph has parts, the prisoners that were taken on each after the first.
    pub prisoners_by_part: Vec<ByColour<u32>>,
}

impl Markings {
    pub fn mark_at(&self, point: Point) -> Option<&Mark> {
        self.marks.iter().find(|(at, _)| *at == point).map(|(_, mark)| mark)
    }

    pub fn take_mark(&mut self, point: Point) -> Option<Mark> {
        let index = self.marks.iter().position(|(at, _)| *at == point)?;
        Some(self.marks.remove(index).1)
    }
}

#[derive(Clone)]
pub(crate) struct BoardState {
    /// The stones, and the graph that they are on.
    pub position: Position,
    /// How play has changed that graph from the one that the rules describe.
    pub edits: Vec<Edit>,
    pub progress: Progress,
    pub ledger: Ledger,
    pub markings: Markings,
    pub columns: Vec<Column>,
    pub asks: Vec<Ask>,
    pub memories: Memories,
}

impl BoardState {
    /// An empty board under so many rules.
    pub fn new(graph: Arc<Board>, first: Colour, komi: f64, rules: usize) -> Self {
        let prisoners_by_part = vec![ByColour::default(); graph.parts().len().saturating_sub(1)];
        Self {
            position: Position::new(graph),
            edits: Vec::new(),
            progress: Progress::new(first),
            ledger: Ledger { komi, ..Ledger::default() },
            markings: Markings { prisoners_by_part, ..Markings::default() },
            columns: Vec::new(),
            asks: Vec::new(),
            memories: vec![None; rules],
        }
    }

    /// The stones that have two eyes of their own.
    pub fn immortal(&self) -> PointSet {
        self.markings.marks.iter().filter(|it| it.1.immortal).map(|it| it.0).collect()
    }

    #[inline(always)]
    pub fn has_immortal(&self) -> bool {
        self.markings.marks.iter().any(|(_, mark)| mark.immortal)
    }

    /// Some points without the stones whose chains cannot die.
    #[inline]
    pub fn spare_immortal(&self, mut points: PointSet) -> PointSet {
        if self.has_immortal() {
            points -= &self.position.chains_at(&self.immortal());
        }
        points
    }

    /// The stones whose chains have no liberty and can die.
    pub fn without_liberty(&self) -> PointSet {
        self.spare_immortal(self.position.smothered())
    }

    /// The prisoners that were taken on one part of the graph.
    pub fn prisoners_on(&self, part: usize) -> ByColour<u32> {
        let later = &self.markings.prisoners_by_part;
        let on_first = |colour| {
            let elsewhere = later.iter().map(|prisoners| prisoners[colour]).sum();
            self.progress.prisoners[colour].saturating_sub(elsewhere)
        };
        part.checked_sub(1).map_or_else(|| ByColour(Colour::ALL.map(on_first)), |part| later[part])
    }
}
