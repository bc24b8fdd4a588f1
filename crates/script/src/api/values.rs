//! The values that a rule keeps on stones and on points.

use henka_board::PointSet;
use henka_game::{Bearer, Context, Value as Data};

use super::api;
use crate::convert::{self, expected};
use crate::sandbox::spend;
use crate::stop::{Reply, misuse};
use crate::value::Value;

/// The most characters of a text that is kept on a point.
const LONGEST_TEXT: usize = 100;

/// Every point can have a value, so each is kept small.
fn scalar(value: &Value) -> Reply<Data> {
    match value {
        Value::Array(_) => Err(expected("a number, some text, true or false", value)),
        Value::Text(text) if text.chars().nth(LONGEST_TEXT).is_some() => {
            Err(misuse(format!("a value can have at most {LONGEST_TEXT} characters")))
        }
        _ => convert::data(value),
    }
}

#[inline]
fn sum(value: &Data, amount: &Data) -> Reply<Data> {
    let sum = match (value, amount) {
        (Data::Whole(a), Data::Whole(b)) => a.checked_add(*b).map(Data::Whole),
        (Data::Nothing, Data::Whole(_) | Data::Number(_)) => Some(amount.clone()),
        (_, Data::Nothing) => Some(value.clone()),
        _ => value.number().zip(amount.number()).map(|(a, b)| Data::Number(a + b)),
    };
    sum.ok_or_else(|| misuse(format!("`{amount}` cannot be added to `{value}`")))
}

fn change(
    game: &mut Context,
    bearer: Bearer,
    at: &Value,
    name: &str,
    change: impl FnMut(&Data) -> Reply<Data>,
) -> Reply {
    let points = convert::points(at, game.board())?;
    spend(points.len());
    game.change_values(bearer, convert::name("a value", name)?, &points, change)
}

fn having(game: &Context, name: &str, test: impl Fn(&Data) -> bool) -> PointSet {
    let (mut found, mut count) = (PointSet::new(), 0);
    for (point, value) in game.values(name) {
        count += 1;
        if test(value) {
            found.insert(point);
        }
    }
    spend(count / 4);
    found
}

api!(
    /// Keeps a number, some text or a flag on stones under a name; `()` takes it off. It travels
    /// with its stone, and goes when that does.
    fn set_stone_value(game: &mut Context, stones: &Value, name: &str, value: &Value) -> Reply {
        let value = scalar(value)?;
        change(game, Bearer::Stone, stones, name, |_| Ok(value.clone()))
    }

    /// Keeps a value on points under a name, whatever stones come and go; `()` takes it off.
    fn set_point_value(game: &mut Context, at: &Value, name: &str, value: &Value) -> Reply {
        let value = scalar(value)?;
        change(game, Bearer::Point, at, name, |_| Ok(value.clone()))
    }

    /// Adds to the number that each of some stones has under a name. None counts as 0.
    fn add_stone_value(game: &mut Context, stones: &Value, name: &str, amount: &Value) -> Reply {
        let amount = scalar(amount)?;
        change(game, Bearer::Stone, stones, name, |value| sum(value, &amount))
    }

    /// Adds to the number that each of some points has under a name. None counts as 0.
    fn add_point_value(game: &mut Context, at: &Value, name: &str, amount: &Value) -> Reply {
        let amount = scalar(amount)?;
        change(game, Bearer::Point, at, name, |value| sum(value, &amount))
    }

    /// The stones or points on which this rule keeps a value under a name.
    #[call(with_value)]
    fn with_any_value(game: &Context, name: &str) -> PointSet {
        having(game, name, |_| true)
    }

    /// The stones or points that have this value under a name, or one in a range such as `1..=3`.
    fn with_value(game: &Context, name: &str, value: &Value) -> Reply<PointSet> {
        let (least, most) = match value {
            Value::Range(range) => (range.start as f64, (range.end as f64).next_down()),
            Value::RangeInclusive(range) => (*range.start() as f64, *range.end() as f64),
            Value::Whole(whole) => (*whole as f64, *whole as f64),
            Value::Number(number) => (*number, *number),
            other => return scalar(other).map(|wanted| having(game, name, |it| *it == wanted)),
        };
        Ok(having(game, name, |it| it.number().is_some_and(|it| (least..=most).contains(&it))))
    }

    /// The value that this rule keeps under a name on the first of these points or its stone, or
    /// `()`.
    fn value(table: &Context, points: &PointSet, name: &str) -> Value {
        points.first().map_or(Value::Nothing, |at| convert::from_data(table.value(name, at)))
    }

    /// The sum of the numbers that this rule keeps under a name on these points or their stones.
    fn total(table: &Context, points: &PointSet, name: &str) -> Reply<Value> {
        spend(points.len() / 2);
        let total =
            points.iter().try_fold(Data::Whole(0), |all, at| sum(&all, table.value(name, at)));
        Ok(convert::from_data(&total?))
    }
);
