//! What it costs to copy or to search a value.

use rhai::{Array, Dynamic, EvalAltResult, EvalContext, FnPtr, Map, Position};

use super::meter::{hold, spend};
use crate::api::Points;
use crate::engine::{MAX_ITEMS, MAX_TEXT};
use crate::stage::Reply;

/// How deep arrays and maps may lie within each other.
const MAX_DEPTH: usize = 32;
/// How many bytes of a value count as one step of work.
pub(super) const BYTES_A_STEP: usize = 64;

pub(crate) fn too_large() -> String {
    format!(
        "this grew past the limit of {MAX_ITEMS} items or {MAX_TEXT} bytes of text, \
         {MAX_DEPTH} deep"
    )
}

pub(super) fn overflow<T>() -> Reply<T> {
    Err(EvalAltResult::ErrorDataTooLarge(String::new(), Position::NONE).into())
}

#[derive(Default)]
struct Scales {
    items: usize,
    bytes: usize,
}

impl Scales {
    fn add(&mut self, value: &Dynamic, depth: usize) -> Reply {
        self.items += 1;
        if self.items > MAX_ITEMS + 1 || depth > MAX_DEPTH {
            return overflow();
        }
        // A captured variable is not copied with its closure.
        if value.is_shared() || value.is_int() {
            self.bytes += 8;
        } else if let Some(points) = value.read_lock::<Points>() {
            self.bytes +=
                32 + points.0.first().map_or(0, |it| it.index() / 16) + points.0.len() / 16;
        } else if let Ok(text) = value.as_immutable_string_ref() {
            self.bytes += 8 + text.len() * 4;
        } else if let Some(items) = value.read_lock::<Array>() {
            self.bytes += 64;
            items.iter().try_for_each(|item| self.add(item, depth + 1))?;
        } else if let Some(map) = value.read_lock::<Map>() {
            self.bytes += 192;
            for (key, item) in map.iter() {
                self.bytes += 24 + key.len();
                self.add(item, depth + 1)?;
            }
        } else if let Some(function) = value.read_lock::<FnPtr>() {
            self.bytes += 64;
            function.iter_curry().try_for_each(|item| self.add(item, depth + 1))?;
        } else {
            self.bytes += if value.is_variant() { 64 } else { 8 };
        }
        Ok(())
    }
}

/// Charges for some uses of a value, and returns how many items it is if that is within the limits.
#[inline]
pub(super) fn charge(value: &Dynamic, uses: usize) -> Reply<usize> {
    if value.is_variant() || value.is_int() {
        return Ok(1);
    }
    let mut scales = Scales::default();
    scales.add(value, 0)?;
    spend((scales.bytes / BYTES_A_STEP).saturating_mul(uses));
    Ok(scales.items)
}

/// Charges for copying a rule's state to a hook and checking it afterwards.
#[inline]
pub(crate) fn charge_state(state: &Dynamic) {
    // One that is too large is refused when it is kept.
    let _ = charge(state, 2);
}

/// Charges for a variable that is being read. If it is one of the script's constants, which lie
/// beside its functions, this is its value.
#[inline]
pub(super) fn read_variable(name: &str, context: &EvalContext) -> Reply<Option<Dynamic>> {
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
