//! What it costs to copy or to search a value.

use henka_board::PointSet;
use rhai::{Array, Dynamic, EvalAltResult, EvalContext, FnPtr, Map, Position};

use super::meter::{hold, spend};
use crate::engine::{ENGINE, MAX_DEPTH, MAX_ITEMS, MAX_TEXT};
use crate::stop::{Evaluated, Flow};
use crate::value::Value;

/// How many bytes of a value count as one step of work.
pub(crate) const BYTES_A_STEP: usize = 64;

// What each thing is taken to weigh, in bytes, without what it holds.
pub(crate) const ITEM: usize = 8;
pub(crate) const ARRAY: usize = 64;
pub(crate) const MAP: usize = 192;
pub(crate) const KEY: usize = 24;
pub(crate) const OTHER: usize = 64;

/// The first letter of a variable that stands for a value which has been paid for.
pub(crate) const PAID: char = '$';

#[inline]
pub(crate) fn text(length: usize) -> usize {
    ITEM + length * 4
}

pub(crate) fn key(key: &str) -> usize {
    KEY + key.len()
}

/// Sets weigh alike until they reach past the points of a 19x19 board.
#[inline]
pub(crate) fn points(points: &PointSet) -> usize {
    #[cold]
    fn beyond(points: &PointSet) -> usize {
        let is_wide = points.words().len() > 6;
        points.first().filter(|_| is_wide).map_or(0, |it| it.index() / 16 + points.len() / 16)
    }

    32 + if points.is_on_heap() { beyond(points) } else { 0 }
}

pub(crate) fn too_large() -> String {
    format!(
        "this grew past the limit of {MAX_ITEMS} items or {MAX_TEXT} bytes of text, \
         {MAX_DEPTH} deep"
    )
}

pub(crate) fn overflow<T>() -> Evaluated<T> {
    Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

#[derive(Default)]
struct Scales {
    items: usize,
    bytes: usize,
}

impl Scales {
    fn add(&mut self, value: &Dynamic, depth: usize) -> Evaluated {
        self.items += 1;
        if self.items > MAX_ITEMS + 1 || depth > MAX_DEPTH {
            return overflow();
        }
        // A captured variable is not copied with its closure.
        if value.is_shared() || value.is_int() {
            self.bytes += ITEM;
        } else if let Some(points) = value.read_lock::<PointSet>() {
            self.bytes += self::points(&points);
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.bytes += self::text(text.len());
        } else if let Some(items) = value.read_lock::<Array>() {
            self.bytes += ARRAY;
            items.iter().try_for_each(|item| self.add(item, depth + 1))?;
        } else if let Some(map) = value.read_lock::<Map>() {
            self.bytes += MAP;
            for (key, item) in map.iter() {
                self.bytes += self::key(key);
                self.add(item, depth + 1)?;
            }
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.bytes += OTHER;
            function.iter_curry().try_for_each(|item| self.add(item, depth + 1))?;
        } else {
            self.bytes += if value.is_variant() { OTHER } else { ITEM };
        }
        Ok(())
    }
}

/// Charges for some uses of a value, and returns how many items it is if that is within the limits.
#[inline]
pub(super) fn charge(value: &Dynamic, uses: usize) -> Evaluated<usize> {
    if value.is_variant() || value.is_int() {
        return Ok(1);
    }
    let mut scales = Scales::default();
    scales.add(value, 0)?;
    spend((scales.bytes / BYTES_A_STEP).saturating_mul(uses));
    Ok(scales.items)
}

/// Charges for some uses of a value in compiled code, just as [`charge`] would.
#[inline(always)]
pub(crate) fn weigh(value: &Value, uses: usize) -> Flow {
    match value {
        Value::Text(text) if text.is_tiny() => Ok(()),
        Value::Text(_) | Value::Array(_) | Value::Map(_) => match value.size() {
            size if size.is_small() => {
                spend((size.bytes / BYTES_A_STEP).saturating_mul(uses));
                Ok(())
            }
            _ => weigh_large(value, uses),
        },
        _ => Ok(()),
    }
}

#[cold]
fn weigh_large(value: &Value, uses: usize) -> Flow {
    charge(&value.to_dynamic(), uses)?;
    Ok(())
}

/// Holds a value that compiled code has just made to the limits that Rhai sets on its own.
#[inline(always)]
pub(crate) fn within_limits(value: &Value) -> Flow {
    #[cold]
    fn count(value: &Value) -> Flow {
        Ok(ENGINE.ensure_data_size_within_limits(&value.to_dynamic())?)
    }

    match value {
        Value::Text(_) | Value::Array(_) | Value::Map(_) if !value.size().is_small() => {
            count(value)
        }
        _ => Ok(()),
    }
}

/// Charges for a variable that is being read. If it is one of the script's constants, which lie
/// beside its functions, this is its value.
#[inline]
pub(super) fn read_variable(name: &str, context: &EvalContext) -> Evaluated<Option<Dynamic>> {
    if name.starts_with(PAID) {
        return Ok(None);
    }
    let Some(value) = context.scope().get(name) else {
        let constant = context.iter_namespaces().find_map(|script| script.get_var(name));
        return constant.map(|value| charge(&value, 1).map(|_| value)).transpose();
    };
    if value.is_shared() {
        hold(value);
        value.read_lock::<Dynamic>().map_or(Ok(1), |value| charge(&value, 1))?;
    } else {
        charge(value, 1)?;
    }
    Ok(None)
}
