//! Writing a value where it belongs, for compiled code.
//!
//! A value is 64 bytes, of which most cases use a few. To move one that has just been made, whole,
//! stalls the processor, and to drop one is a call. These functions touch only what a case has.

use std::mem::{self, ManuallyDrop};
use std::ops::{Deref, DerefMut};

use super::Value;

impl Value {
    /// Whether dropping it would do anything.
    #[inline(always)]
    fn holds_memory(&self) -> bool {
        use Value::*;
        if let Points(points) = self {
            return points.is_on_heap();
        }
        matches!(self, Text(_) | Array(_) | Map(_) | Shape(_) | Choice(_) | Subsets(_) | Other(_))
            && !matches!(self, Text(text) if text.is_tiny())
    }

    /// Frees any memory that it holds. What it is then is not said.
    #[inline(always)]
    pub fn release(&mut self) {
        #[inline(never)]
        fn clear(value: &mut Value) {
            *value = Value::Nothing;
        }

        if self.holds_memory() {
            clear(self);
        }
    }

    /// Becomes a value whose case is known where this is called.
    #[inline(always)]
    pub fn set(&mut self, new: impl Into<Self>) {
        let new = ManuallyDrop::new(new);
        self.release();
        self.fill(ManuallyDrop::into_inner(new));
    }

    /// The same for one that holds no memory, such as a new [`Scratch`].
    #[inline(always)]
    pub fn fill(&mut self, new: impl Into<Self>) {
        debug_assert!(!self.holds_memory());
        mem::forget(mem::replace(self, new.into()));
    }

    /// Becomes a copy of another.
    #[inline(always)]
    pub fn copy_from(&mut self, other: &Self) {
        self.release();
        if !self.fill_with_common(other) {
            self.clone_from(other);
        }
    }

    /// Becomes another, which is not needed again.
    #[inline(always)]
    pub fn take_from(&mut self, other: &mut Self) {
        self.release();
        if !self.fill_with_common(other) {
            self.fill(mem::take(other));
        }
    }

    #[inline(always)]
    fn fill_with_common(&mut self, other: &Self) -> bool {
        match other {
            Self::Points(points) if !points.is_on_heap() => self.fill(points.clone()),
            Self::Nothing => self.fill(()),
            // Written in one step, these two would be optimised into a move of the whole value.
            Self::Flag(flag) => {
                self.fill(false);
                if let Self::Flag(own) = self {
                    *own = *flag;
                }
            }
            Self::Whole(whole) => {
                self.fill(0i64);
                if let Self::Whole(own) = self {
                    *own = *whole;
                }
            }
            Self::Text(text) if text.is_tiny() => self.fill(text.clone()),
            _ => return false,
        }
        true
    }
}

/// Lends some code so many empty slots. A few cost next to nothing to make and to drop.
#[inline(always)]
pub(crate) fn with_slots<T>(count: usize, work: impl FnOnce(&mut [Value]) -> T) -> T {
    let mut few = [const { Value::Nothing }; 12];
    let mut many = Vec::new();
    let slots = few.get_mut(..count).unwrap_or_else(|| {
        many.resize(count, Value::Nothing);
        &mut many
    });
    let result = work(slots);
    slots.iter_mut().for_each(Value::release);
    mem::forget(few);
    result
}

/// One slot on the stack, for a result on its way.
#[derive(Default)]
pub(crate) struct Scratch(ManuallyDrop<Value>);

impl Deref for Scratch {
    type Target = Value;

    #[inline(always)]
    fn deref(&self) -> &Value {
        &self.0
    }
}

impl DerefMut for Scratch {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Value {
        &mut self.0
    }
}

impl Drop for Scratch {
    #[inline(always)]
    fn drop(&mut self) {
        self.release();
    }
}
