//! Keeping a script's time and memory within bounds, by counting work and never by the clock.
//!
//! Rhai counts its steps, but one step may copy or search a value of any size. So each reading of
//! a variable is charged by the weight of its value, and so is `this` wherever a loop or a helper
//! begins. What a script allocates it has paid for, and one budget bounds both time and memory.

mod instrument;
mod meter;
mod sharing;
mod standard;
mod weight;

pub(crate) use instrument::{Insertion, instrument};
pub(crate) use meter::{Meter, has_room_for, spend, spent};
pub(crate) use weight::{charge_state, too_large};

/// Puts the sandbox's watch on an engine that has its functions.
pub(crate) fn enclose(engine: &mut rhai::Engine) {
    engine.register_global_module(rhai::exported_module!(standard::replacements).into());
    engine.register_global_module(rhai::exported_module!(instrument::charges).into());
    engine.on_progress(|_| meter::step());
    #[allow(deprecated, reason = "Rhai marks what is volatile as deprecated")]
    engine.on_var(|name, _, context| weight::read_variable(name, &context));
}
