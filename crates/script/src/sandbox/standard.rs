//! Stand-ins for those of Rhai's own functions that could outrun the limits or lose an error.

use rhai::plugin::*;
use rhai::{Array, FnPtr};

use super::spend;
use super::weight::{charge, overflow};
use crate::convert::expected;
use crate::engine::{MAX_ITEMS, MAX_TEXT};
use crate::stop::{Evaluated, Stop};

/// A stable merge sort, which ends whatever the script's function answers.
fn sorted(context: &NativeCallContext, mut items: Array, order: &FnPtr) -> Evaluated<Array> {
    if items.len() < 2 {
        return Ok(items);
    }
    let (right, mut merged) = (items.split_off(items.len() / 2), Array::new());
    let mut left = sorted(context, items, order)?.into_iter().peekable();
    let mut right = sorted(context, right, order)?.into_iter().peekable();
    while let (Some(a), Some(b)) = (left.peek(), right.peek()) {
        let answer = order.call_raw(context, None, [a.clone(), b.clone()])?;
        let in_order = answer.as_int().map(|sign| sign <= 0).or(answer.as_bool());
        let in_order = in_order
            .map_err(|_| Stop::from(expected("a whole number", &(&answer).into())).into_error())?;
        merged.extend(if in_order { left.next() } else { right.next() });
    }
    Ok(merged.into_iter().chain(left).chain(right).collect())
}

#[export_module]
pub mod replacements {
    #[rhai_fn(name = "sort", name = "sort_by", return_raw)]
    pub fn sort(context: NativeCallContext, array: &mut Array, order: FnPtr) -> Evaluated {
        *array = sorted(&context, std::mem::take(array), &order)?;
        Ok(())
    }

    #[rhai_fn(name = "order", name = "order_by", pure, return_raw)]
    pub fn order(context: NativeCallContext, array: &mut Array, order: FnPtr) -> Evaluated<Array> {
        sorted(&context, array.clone(), &order)
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_array(array: &mut Array, length: i64, item: Dynamic) -> Evaluated {
        let added = usize::try_from(length).unwrap_or(0).saturating_sub(array.len());
        let size = charge(&item, added)?;
        if added.saturating_mul(size) > MAX_ITEMS {
            return overflow();
        }
        spend(added / 2);
        array.extend(std::iter::repeat_n(item, added));
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_text(text: &mut ImmutableString, length: i64, padding: &str) -> Evaluated {
        let added = usize::try_from(length).unwrap_or(0).saturating_sub(text.chars().count());
        if added > MAX_TEXT {
            return overflow();
        }
        spend(added / 8);
        text.make_mut().extend(padding.chars().cycle().take(added));
        Ok(())
    }

    #[rhai_fn(name = "pad", return_raw)]
    pub fn pad_with_letter(text: &mut ImmutableString, length: i64, letter: char) -> Evaluated {
        pad_text(text, length, &letter.to_string())
    }

    #[rhai_fn(return_raw)]
    pub fn replace(text: &mut ImmutableString, old: &str, new: &str) -> Evaluated {
        let count = text.matches(old).count();
        spend(count);
        if count.saturating_mul(new.len()) > MAX_TEXT {
            return overflow();
        }
        *text = text.replace(old, new).into();
        Ok(())
    }

    #[rhai_fn(name = "replace", return_raw)]
    pub fn replace_letter(text: &mut ImmutableString, old: char, new: &str) -> Evaluated {
        replace(text, &old.to_string(), new)
    }
}
