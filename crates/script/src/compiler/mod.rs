//! Compiling hooks, so that they cost about what the same lines would in Rust.
//!
//! A function is lowered once, from the syntax tree that Rhai would run, to a list of closures that
//! work on numbered slots. They do the common things themselves, and call the API directly. Whatever
//! is rare or wrong they hand to Rhai, one operation at a time, so its result or its error is Rhai's
//! own. They also count the steps that Rhai would have taken, and so meet a limit when it would.
//!
//! A hook that uses something which cannot be lowered is left to the interpreter.

mod assignment;
mod bridge;
mod call;
mod chain;
mod closure;
mod control;
mod expression;
mod lowering;
mod machine;
mod method;
mod operator;
mod place;
mod site;
mod standard;
mod switch;

use rhai::Position;

use crate::program::{self, Program};
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::Value;
use lowering::{Signature, This, Unit};
pub(crate) use machine::Folds;
use machine::{Frame, Function};

/// The level at which Rhai runs a hook, of those that its limit on calls counts.
const HOOK_LEVEL: usize = 2;

/// Why a hook is left to the interpreter.
pub(crate) struct Fallback {
    pub why: String,
    pub at: Position,
}

/// A script's compiled functions.
#[derive(Default)]
pub(crate) struct Code {
    functions: Vec<Function>,
    /// For each function of the program that the host calls in play, its place among those.
    hooks: Vec<Option<Result<usize, Fallback>>>,
    /// How many expressions are worked out only once for a game.
    folds: usize,
    /// The stack that a function can need.
    room: usize,
}

impl Code {
    /// Compiles those of a program's functions that pass a test. Each takes `game` first.
    pub fn of(program: &Program, is_wanted: impl Fn(&program::Function) -> bool) -> Self {
        let mut unit = Unit::new(program);
        let hooks = program.functions.iter().map(|function| {
            let body = unit.body(&function.name, function.parameters)?;
            let signature = Signature { body, this: This::State, takes_game: true };
            is_wanted(function).then(|| unit.lower(signature))
        });
        let hooks = hooks.collect();
        Self { hooks, folds: unit.folds, functions: unit.functions, room: program.room.compiled }
    }

    /// The compiled form of one of the program's functions.
    #[inline]
    pub fn hook(&self, index: usize) -> Option<&Function> {
        Some(&self.functions[*self.hooks.get(index)?.as_ref()?.as_ref().ok()?])
    }

    pub fn fallbacks(&self) -> impl Iterator<Item = (usize, &Fallback)> {
        let hooks = self.hooks.iter().enumerate();
        hooks.filter_map(|(index, hook)| Some((index, hook.as_ref()?.as_ref().err()?)))
    }

    /// Runs a hook. `fill` puts its arguments after `game` in the first slots.
    #[inline]
    pub fn run(
        &self,
        hook: &Function,
        stage: &mut Stage,
        folds: &Folds,
        fill: impl FnOnce(&mut [Value]),
        result: &mut Value,
    ) -> Flow {
        hook.with_slots(self.room, |slots| {
            fill(slots);
            hook.body.run(stage, &mut Frame { slots, code: self, folds, level: HOOK_LEVEL }, result)
        })
    }
}
