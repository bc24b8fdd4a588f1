//! Keeping a script's time and memory within bounds, by counting work and never by the clock.
//!
//! Rhai counts its steps, but one step may copy or search a value of any size. So each reading of
//! a variable is charged by the weight of its value, and so is `this` wherever a loop or a helper
//! begins. What a script allocates it has paid for, and one budget bounds both time and memory.
//! Compiled code is charged just what Rhai would have been.

mod instrument;
pub(crate) mod maths;
mod meter;
mod sharing;
pub(crate) mod stack;
mod standard;
pub(crate) mod weight;

pub(crate) use instrument::{Insertion, instrument};
pub(crate) use meter::{Meter, pay, refund, spend, spent};
use rhai::{Engine, exported_module};
pub(crate) use weight::too_large;

/// Replaces those of Rhai's functions that could outrun the limits or differ between machines.
pub(crate) fn replace_functions(engine: &mut Engine) {
    engine.register_global_module(exported_module!(standard::replacements).into());
    engine.register_global_module(maths::functions().into());
}

/// Has an engine count its work.
pub(crate) fn watch(engine: &mut Engine) {
    engine.register_global_module(exported_module!(instrument::charges).into());
    engine.register_global_module(exported_module!(maths::powers).into());
    engine.on_progress(|_| meter::step());
    #[allow(deprecated, reason = "Rhai marks what is volatile as deprecated")]
    engine.on_var(|name, _, context| weight::read_variable(name, &context));
}
