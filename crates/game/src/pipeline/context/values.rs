//! The values that a rule keeps on stones and on points.

use henka_board::{Point, PointSet};

use super::Context;
use crate::refusal::{Flow, misuse};
use crate::state::Column;
use crate::{Bearer, Hook, Value};

/// The most names under which the rules of a game can keep values on one board.
const MAX_COLUMNS: usize = 32;

impl Context<'_> {
    #[inline]
    fn column(&self, name: &str) -> Option<(usize, &Column)> {
        let rule = self.layer().id;
        self.here()
            .columns
            .iter()
            .enumerate()
            .find(|(_, column)| column.rule == rule && *column.name == *name)
    }

    /// The running rule's value of a name on a point, or on the stone there.
    #[inline]
    pub fn value(&self, name: &str, point: Point) -> &Value {
        self.column(name).map_or(&Value::Nothing, |(_, column)| column.get(point))
    }

    /// Each point that has such a value, in the board's order, with that value.
    pub fn values(&self, name: &str) -> impl Iterator<Item = (Point, &Value)> {
        let column = self.column(name).map(|(_, column)| column);
        column
            .into_iter()
            .flat_map(|column| column.filled().iter().map(|point| (point, column.get(point))))
    }

    /// Changes the values of a name on some points, or on the stones among them, each to what a
    /// function makes of it. [`Value::Nothing`] is no value.
    pub fn change_values(
        &mut self,
        bearer: Bearer,
        name: &str,
        points: &PointSet,
        mut change: impl FnMut(&Value) -> Flow<Value>,
    ) -> Flow {
        self.may_change()?;
        let index = self.column_for(bearer, name)?;
        let bearers = match bearer {
            Bearer::Stone => points & &self.position().occupied(),
            Bearer::Point => points & self.board().all(),
        };
        for point in bearers.iter() {
            let value = change(self.here().columns[index].get(point))?;
            self.game.state.set_value(self.board, index, point, value);
        }
        Ok(())
    }

    /// The place of the column that the running hook is to write to, which is made if it is new.
    fn column_for(&mut self, bearer: Bearer, name: &str) -> Flow<usize> {
        let (rule, count) = (self.layer().id, self.here().columns.len());
        let index = match self.column(name) {
            Some((index, column)) if column.bearer == bearer => index,
            Some(_) => {
                return misuse(format!("`{name}` cannot be kept both on stones and on points"));
            }
            None if count == MAX_COLUMNS => {
                return misuse(format!("values can be kept under at most {MAX_COLUMNS} names"));
            }
            None => {
                self.game.state.columns_mut(self.board).push(Column::new(rule, name, bearer));
                count
            }
        };
        let follows_move = self.hook.follows_move()
            || matches!(
                self.hook,
                Hook::Handle | Hook::Unseal | Hook::NextColour | Hook::BeforeTurn
            );
        if follows_move && !self.here().columns[index].follows_moves {
            self.game.state.columns_mut(self.board)[index].follows_moves = true;
        }
        Ok(index)
    }
}
