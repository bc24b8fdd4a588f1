//! Running a hook without the interpreter, along a trail that an earlier call has left.
//!
//! A script learns of the game only through the API, and can look into a set of points only through
//! the API too. So what a hook does next depends on nothing but the numbers, words and flags that it
//! has been given so far. The calls that it makes are recorded as a tree, which forks on those
//! answers, and later the same calls are made directly. Where an answer is new, the interpreter
//! starts the hook again, is fed the answers so far, and records the rest.
//!
//! Only rehearsals follow trails. Refereed games are always interpreted, and so are their check.

mod recording;
mod tree;
mod values;

use std::cell::RefCell;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

pub(crate) use recording::{watch, watch_loops};
use rhai::Dynamic;

use crate::stage::Reply;
use tree::{Reached, Tree};
use values::Values;

/// How many functions' trees a thread keeps.
const TREES_KEPT: usize = 64;
/// Recording costs more than interpreting. A function starts with so much credit, gains 1 for each
/// trail followed to its end and loses 2 for each that was not.
const CREDIT: i32 = 4000;
/// With none left, it is only interpreted for so many calls.
const REST: i32 = 200_000;

thread_local! {
    /// A tree is taken out while its function runs.
    static TREES: RefCell<Vec<(u64, Option<Box<Trails>>)>> = const { RefCell::new(Vec::new()) };
}

/// How a hook ended.
pub(crate) struct Done {
    pub value: Dynamic,
    /// Its `this`, unless that is known to be as it was.
    pub state: Option<Dynamic>,
}

/// Names one function of one script, on every thread.
pub(crate) struct Trailhead(u64);

struct Trails {
    tree: Tree,
    values: Values,
    credit: i32,
}

impl Trailhead {
    pub fn new() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Relaxed))
    }

    /// Does what `interpret` would do with a copy of the state and with these arguments.
    #[inline]
    pub fn run(
        &self,
        state: &Dynamic,
        args: &mut [Dynamic],
        interpret: impl FnOnce(Dynamic, &mut [Dynamic]) -> Reply<Done>,
    ) -> Reply<Done> {
        let Some(mut trails) = self.take() else { return interpret(state.clone(), args) };
        let done = trails.run(state, args, interpret);
        TREES.with_borrow_mut(|trees| {
            if let Some((_, place)) = trees.iter_mut().rfind(|(key, _)| *key == self.0) {
                *place = Some(trails);
            }
        });
        done
    }

    #[inline]
    fn take(&self) -> Option<Box<Trails>> {
        TREES.with_borrow_mut(|trees| {
            if let Some((_, trails)) = trees.iter_mut().rfind(|(key, _)| *key == self.0) {
                return trails.take();
            }
            if trees.len() == TREES_KEPT {
                trees.remove(0);
            }
            trees.push((self.0, None));
            Some(Box::new(Trails { tree: Tree::new(), values: Values::default(), credit: CREDIT }))
        })
    }
}

impl Trails {
    #[inline]
    fn run(
        &mut self,
        state: &Dynamic,
        args: &mut [Dynamic],
        interpret: impl FnOnce(Dynamic, &mut [Dynamic]) -> Reply<Done>,
    ) -> Reply<Done> {
        if self.credit < 0 {
            self.credit = if self.credit == -1 { CREDIT } else { self.credit + 1 };
            return interpret(state.clone(), args);
        }
        let Some(sign) = self.values.begin(std::iter::once(state).chain(&*args)) else {
            return interpret(state.clone(), args);
        };
        match self.tree.follow(sign, &mut self.values) {
            Reached::End(done) => {
                self.credit = CREDIT.min(self.credit + 1);
                done
            }
            Reached::Unknown(fork) => {
                self.credit = if self.credit < 2 { -REST } else { self.credit - 2 };
                let values = std::mem::take(&mut self.values);
                let (done, trail) = recording::resume(values, state.clone(), args, interpret);
                self.tree.extend(fork, trail);
                done
            }
        }
    }
}
