//! The one Rhai engine, and the sandbox that it is.

use std::sync::LazyLock;

use rhai::packages::{self, Package};
use rhai::{Engine, Module, Scope};

use crate::{api, stage};

/// The most steps of one call of a hook.
pub(crate) const MAX_OPERATIONS: u64 = 1_000_000;
/// How deep functions may call each other.
pub(crate) const MAX_CALL_DEPTH: usize = 32;
/// The most items in an array or a map, nested ones included, and in a rule's state.
pub(crate) const MAX_ITEMS: usize = 20_000;
/// The most bytes of text in a value.
pub(crate) const MAX_TEXT: usize = 200_000;

/// The types of a verb's arguments, which every function can see.
pub(crate) const CONSTANTS: [&str; 8] =
    ["POINT", "STONE", "WHOLE", "NUMBER", "WORD", "PATH", "SHAPE", "TEXT"];

pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    // Built up from nothing, so that `sleep` and the clock are never there to hide.
    let mut engine = Engine::new_raw();
    let mut standard = Module::new();
    packages::ArithmeticPackage::init(&mut standard);
    packages::BasicStringPackage::init(&mut standard);
    packages::BasicIteratorPackage::init(&mut standard);
    packages::LogicPackage::init(&mut standard);
    packages::BasicMathPackage::init(&mut standard);
    packages::BasicArrayPackage::init(&mut standard);
    packages::BasicMapPackage::init(&mut standard);
    packages::MoreStringPackage::init(&mut standard);
    for name in CONSTANTS {
        standard.set_var(name, name);
    }
    engine.register_global_module(standard.into());
    api::register(&mut engine);
    engine
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(64, 64)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(MAX_TEXT)
        .set_max_variables(256)
        .set_max_functions(256)
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        // A refusal travels as an error, and must not be caught on its way.
        .disable_symbol("try")
        .on_print(stage::print)
        .on_debug(|text, _, _| stage::print(text));
    engine
});

pub(crate) fn constants() -> Scope<'static> {
    let mut scope = Scope::new();
    for name in CONSTANTS {
        scope.push_constant(name, name);
    }
    scope
}
