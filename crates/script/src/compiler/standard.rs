//! Those of Rhai's own functions that hooks use most, written again for compiled code.
//!
//! Each does just what Rhai's does, or else declines with a mismatch, and Rhai's is called.

use std::ops::{Range, RangeInclusive};

use crate::api::api;
use crate::registry::Kind;
use crate::sandbox::spend;
use crate::stop::{Flow, Stop};
use crate::value::{Collection, Edit, Text, Value};

/// Rhai's methods that can change the value on which they are called.
const CHANGERS: &str = "append chop clear crop dedup drain fill_with for_each insert make_lower \
    make_upper mixin pad pop push remove replace retain reverse set shift sort sort_by sort_desc \
    splice split trim truncate";

pub(super) fn changes_receiver(name: &str) -> bool {
    CHANGERS.split(' ').any(|changer| changer == name)
}

/// Whether it is a method that changes nothing, but which Rhai will not call on a constant array.
pub(super) fn refuses_constants(name: &str, receiver: Kind) -> bool {
    matches!(name, "get" | "extract" | "order" | "order_by" | "order_desc")
        && receiver.may_be(Kind::Array)
}

/// A method as a change to its receiver and a result, given its argument if it has one.
pub(super) type Changer = fn(&Value, &Value) -> Option<(Edit, Value)>;

pub(super) fn changer(name: &str, arguments: usize) -> Option<Changer> {
    fn remove(from: &Value, key: &Value) -> Option<(Edit, Value)> {
        let (index, item) = from.child(key)?;
        Some((Edit::Remove(index), item.clone()))
    }

    Some(match (name, arguments) {
        ("push", 1) => |array, item| {
            Some((Edit::Insert(array.items()?.len(), None, item.clone()), Value::Nothing))
        },
        ("remove", 1) => remove,
        ("pop", 0) => |array, _| remove(array, &Value::Whole(-1)),
        ("shift", 0) => |array, _| remove(array, &Value::Whole(0)),
        ("clear", 0) => |array, _| {
            Some((Edit::Replace(Value::array(array.items()?[..0].to_vec())), Value::Nothing))
        },
        ("reverse", 0) => |array, _| {
            Some((
                Edit::Replace(Value::array(array.items()?.iter().rev().cloned())),
                Value::Nothing,
            ))
        },
        _ => return None,
    })
}

/// Whether two values are equal, unless only Rhai can say.
#[inline(always)]
pub(super) fn equality(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Value::Text(a), Value::Text(b)) => Some(a == b),
        (Value::Text(_), Value::Nothing) | (Value::Nothing, Value::Text(_)) => Some(false),
        _ => equality_of_others(a, b),
    }
}

fn equality_of_others(a: &Value, b: &Value) -> Option<bool> {
    use Value::*;
    match (a, b) {
        (Whole(a), Whole(b)) => Some(a == b),
        (Flag(a), Flag(b)) => Some(a == b),
        (Nothing, Nothing) => Some(true),
        (Points(a), Points(b)) => Some(a == b),
        (Seat(a), Seat(b)) => Some(a == b),
        (Other(_), _) | (_, Other(_)) | (Whole(_) | Number(_), Whole(_) | Number(_)) => None,
        _ => (a.kind() != b.kind()).then_some(false),
    }
}

api!(
    #[call("==")]
    fn equal(a: &Value, b: &Value) -> Flow<bool> {
        equality(a, b).ok_or(Stop::Mismatch)
    }

    #[call("!=")]
    fn unequal(a: &Value, b: &Value) -> Flow<bool> {
        Ok(!equal(a, b)?)
    }

    #[get]
    #[call]
    fn len(items: &[Value]) -> usize {
        items.len()
    }

    #[get]
    #[call]
    fn is_empty(items: &[Value]) -> bool {
        items.is_empty()
    }

    fn index_of(items: &[Value], wanted: &Value) -> Flow<i64> {
        let tries = match wanted {
            // Rhai first takes a text for the name of a function, which it tries in three ways.
            Value::Text(text) if !items.is_empty() => text.colour().map(|_| 3),
            _ => Some(0),
        };
        let tries = tries.ok_or(Stop::Mismatch)?;
        let index = position(items, wanted)?;
        spend(tries);
        Ok(index.map_or(-1, |index| index as i64))
    }

    fn contains(items: &[Value], wanted: &Value) -> Flow<bool> {
        Ok(position(items, wanted)?.is_some())
    }

    fn get(items: &[Value], index: i64) -> Flow<Option<Value>> {
        Ok(items.get(usize::try_from(index).or(Err(Stop::Mismatch))?).cloned())
    }

    #[call(len)]
    fn map_len(map: &Collection) -> usize {
        map.items().len()
    }

    #[call(is_empty)]
    fn map_is_empty(map: &Collection) -> bool {
        map.items().is_empty()
    }

    #[call(contains)]
    fn map_contains(map: &Collection, key: &Text) -> bool {
        map.find(key).is_some()
    }

    #[call(get)]
    fn map_get(map: &Collection, key: &Text) -> Option<Value> {
        map.find(key).map(|index| map.items()[index].clone())
    }

    fn keys(map: &Collection) -> Vec<Text> {
        map.keys().to_vec()
    }

    fn values(map: &Collection) -> Vec<Value> {
        map.items().to_vec()
    }

    #[call(contains)]
    fn range_contains(range: &Range<i64>, whole: i64) -> bool {
        range.contains(&whole)
    }

    #[call(contains)]
    fn inclusive_contains(range: &RangeInclusive<i64>, whole: i64) -> bool {
        range.contains(&whole)
    }

    #[get(len)]
    #[call(len)]
    fn text_len(text: &str) -> usize {
        text.chars().count()
    }

    fn starts_with(text: &str, start: &str) -> bool {
        text.starts_with(start)
    }

    fn ends_with(text: &str, end: &str) -> bool {
        text.ends_with(end)
    }

    #[call(to_string)]
    fn text_to_string(text: Text) -> Text {
        text
    }

    fn to_string(whole: i64) -> Text {
        smol_str::format_smolstr!("{whole}").as_str().into()
    }

    fn min(a: i64, b: i64) -> i64 {
        a.min(b)
    }

    fn max(a: i64, b: i64) -> i64 {
        a.max(b)
    }

    fn abs(whole: i64) -> Flow<i64> {
        whole.checked_abs().ok_or(Stop::Mismatch)
    }

    #[call(abs)]
    fn number_abs(number: f64) -> f64 {
        number.abs()
    }

    fn sign(whole: i64) -> i64 {
        whole.signum()
    }

    #[get]
    #[call]
    fn is_even(whole: i64) -> bool {
        whole % 2 == 0
    }

    #[get]
    #[call]
    fn is_odd(whole: i64) -> bool {
        whole % 2 != 0
    }

    fn to_float(whole: i64) -> f64 {
        whole as f64
    }
);

/// Rhai takes a step for each item that it compares.
fn position(items: &[Value], wanted: &Value) -> Flow<Option<usize>> {
    for (index, item) in items.iter().enumerate() {
        if equality(item, wanted).ok_or(Stop::Mismatch)? {
            spend(index + 1);
            return Ok(Some(index));
        }
    }
    spend(items.len());
    Ok(None)
}
