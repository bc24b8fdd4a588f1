//! The values that rules keep on stones and on points.

use std::sync::Arc;

use henka_board::{Point, PointSet};

use super::{RuleId, State, Undo};
use crate::Value;

/// What a value is kept on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Bearer {
    /// A stone, with which it travels and goes.
    Stone,
    /// A point, on which it stays.
    Point,
}

/// One rule's values of one name, on one board.
#[derive(Debug, Clone, PartialEq)]
pub(crate) struct Column {
    pub rule: RuleId,
    pub name: Arc<str>,
    pub bearer: Bearer,
    /// Whether a move has ever written to it, so that it could tell where hidden stones are.
    pub follows_moves: bool,
    values: Vec<Value>,
    filled: PointSet,
}

impl Column {
    pub fn new(rule: RuleId, name: &str, bearer: Bearer) -> Self {
        let (values, filled) = Default::default();
        Self { rule, name: name.into(), bearer, follows_moves: false, values, filled }
    }

    /// The points that have a value.
    pub fn filled(&self) -> &PointSet {
        &self.filled
    }

    #[inline]
    pub fn get(&self, point: Point) -> &Value {
        self.values.get(point.index()).unwrap_or(&Value::Nothing)
    }

    /// Gives a point a value, or with [`Value::Nothing`] none, and returns what it had.
    #[inline]
    pub fn replace(&mut self, point: Point, value: Value) -> Value {
        if self.values.len() <= point.index() {
            self.values.resize(point.index() + 1, Value::Nothing);
        }
        match value {
            Value::Nothing => self.filled.remove(point),
            _ => drop(self.filled.insert(point)),
        }
        std::mem::replace(&mut self.values[point.index()], value)
    }
}

/// Values that have been taken from a stone, each with its column.
pub(crate) type Baggage = Vec<(usize, Value)>;

impl State {
    #[inline]
    pub fn set_value(&mut self, board: usize, column: usize, point: Point, value: Value) {
        let old = self.boards[board].columns[column].replace(point, value);
        self.log.note(|| Undo::Value(board, column, point, old));
    }

    pub fn columns_mut(&mut self, board: usize) -> &mut Vec<Column> {
        self.log.note(|| Undo::Columns(board, self.boards[board].columns.clone()));
        &mut self.boards[board].columns
    }

    /// Takes its values from a stone that is leaving a point.
    pub fn take_values(&mut self, board: usize, stone: Point) -> Baggage {
        let mut baggage = Baggage::new();
        for index in 0..self.boards[board].columns.len() {
            let column = &self.boards[board].columns[index];
            if column.bearer == Bearer::Stone && column.filled.contains(stone) {
                baggage.push((index, column.get(stone).clone()));
                self.set_value(board, index, stone, Value::Nothing);
            }
        }
        baggage
    }

    pub fn put_values(&mut self, board: usize, stone: Point, baggage: Baggage) {
        baggage.into_iter().for_each(|(column, value)| self.set_value(board, column, stone, value));
    }

    /// Forgets the marks and values of stones that have left the board.
    #[inline]
    pub fn forget_stones(&mut self, board: usize, stones: &PointSet) {
        let is_gone = |mark: &(Point, _)| stones.contains(mark.0);
        if self.boards[board].markings.marks.iter().any(is_gone) {
            self.markings_mut(board).marks.retain(|mark| !is_gone(mark));
        }
        if !self.boards[board].columns.is_empty() {
            stones.iter().for_each(|stone| drop(self.take_values(board, stone)));
        }
    }
}
