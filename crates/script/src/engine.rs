//! The one Rhai engine, and the sandbox that it is.

use std::sync::LazyLock;

use rhai::packages::{self, Package};
use rhai::{Engine, Module, OptimizationLevel};

use crate::{interpreter, sandbox};

/// The most steps of work for one call of a hook, with all that it causes to run.
pub(crate) const MAX_HOOK_WORK: u32 = 2_000_000;
/// The most steps of work for all the hooks of one action, one view or one list of actions.
pub(crate) const MAX_ACTION_WORK: u32 = 12_000_000;
/// The most variables that a function can have at once.
pub(crate) const MAX_VARIABLES: usize = 100;
/// How deep functions may call each other.
pub(crate) const MAX_CALL_DEPTH: usize = 32;
/// The most items in an array or a map, nested ones included, and in a rule's state.
pub(crate) const MAX_ITEMS: usize = 20_000;
/// How deep arrays and maps may lie within each other.
pub(crate) const MAX_DEPTH: usize = 32;
/// The most bytes of text in a value.
pub(crate) const MAX_TEXT: usize = 200_000;

/// The types of a verb's arguments, which every function can see.
pub(crate) const CONSTANTS: [&str; 11] = [
    "POINT",
    "STONE",
    "ANY_POINT",
    "WHOLE",
    "NUMBER",
    "DIRECTION",
    "WORD",
    "POINTS",
    "PATH",
    "SHAPE",
    "TEXT",
];

pub(crate) static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = standard();
    interpreter::add_api(&mut engine);
    sandbox::watch(&mut engine);
    engine
});

/// An engine with Rhai's own functions, and nothing of the game's.
pub(crate) fn standard() -> Engine {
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
    // Looked up lazily, each function would be searched for on every call within a closure.
    standard.register_lazy_functions();
    engine.register_global_module(standard.into());
    sandbox::replace_functions(&mut engine);
    engine
        // The linter and the checks on loading must see every branch.
        .set_optimization_level(OptimizationLevel::None)
        .set_max_call_levels(MAX_CALL_DEPTH)
        .set_max_expr_depths(64, 64)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_max_string_size(MAX_TEXT)
        .set_max_variables(MAX_VARIABLES)
        .set_max_functions(256)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        // A refusal travels as an error, and must not be caught on its way.
        .disable_symbol("try")
        .on_print(interpreter::print)
        .on_debug(|text, _, _| interpreter::print(text));
    engine
}
