//! Running a script's code in Rhai's own interpreter, which says what the language means.
//!
//! Rhai's values must own their data, so `game`, `rule` and `board` are only tokens. The stage is
//! lent to this thread for the length of a call, and the API finds it here.

use std::any::TypeId;
use std::cell::RefCell;
use std::sync::Arc;

use henka_board::{Point, PointSet};
use rhai::{
    Caches, Dynamic, Engine, EvalAltResult, EvalContext, FnPtr, FuncRegistration, ImmutableString,
    Module, NativeCallContext, Position, RhaiFunc, Scope,
};
use scoped_tls_hkt::{ReborrowMut, scoped_thread_local};
use smallvec::SmallVec;

use crate::api::{self, Args, Native};
use crate::engine::ENGINE;
use crate::registry::Form;
use crate::sandbox::refund;
use crate::stage::Stage;
use crate::stop::{Evaluated, Stop};
use crate::value::{self, Value};

scoped_thread_local!(static mut STAGE: for<'a> Stage<'a>);

thread_local! {
    /// Which function each call in a script resolves to. Rhai would work that out afresh for
    /// every hook, which costs more than running most of them.
    static RESOLVED: RefCell<Vec<(Arc<Module>, Caches)>> = const { RefCell::new(Vec::new()) };
}

/// How many scripts a thread keeps resolved.
const RESOLVED_KEPT: usize = 16;

/// Lends a stage to the interpreter.
pub(crate) fn on<T>(stage: &mut Stage, work: impl FnOnce() -> T) -> T {
    STAGE.set(stage.reborrow_mut(), work)
}

pub(crate) fn print(text: &str) {
    if STAGE.is_set() {
        STAGE.with(|mut stage| stage.print(text));
    }
}

/// A call of a script's function, or of one of Rhai's on a script's behalf.
pub(crate) struct Call<'a> {
    pub script: &'a Arc<Module>,
    pub name: &'a str,
    /// Whether the first argument is the function's `this`, which it can change.
    pub is_method: bool,
    /// How deep the calls that led to it are.
    pub level: usize,
}

impl Call<'_> {
    pub fn run(&self, stage: &mut Stage, args: &mut [Dynamic]) -> Evaluated<Dynamic> {
        let mut caches = RESOLVED.with_borrow_mut(|resolved| {
            let index = resolved.iter().rposition(|(script, _)| Arc::ptr_eq(script, self.script));
            index.map_or_else(|| (self.script.clone(), Caches::new()), |it| resolved.remove(it))
        });
        let (mut global, mut scope) = (ENGINE.new_global_runtime_state(), Scope::new());
        global.lib.push(self.script.clone());
        global.level = self.level;
        let mut context = EvalContext::new(&ENGINE, &mut global, &mut caches.1, &mut scope, None);
        let mut args: SmallVec<[_; 4]> = args.iter_mut().collect();
        let is_method = self.is_method;
        let result = on(stage, || context.call_fn_raw(self.name, is_method, is_method, &mut args));
        RESOLVED.with_borrow_mut(|resolved| {
            if resolved.len() == RESOLVED_KEPT {
                resolved.remove(0);
            }
            resolved.push(caches);
        });
        result
    }
}

/// Gives an engine the script API.
pub(crate) fn add_api(engine: &mut Engine) {
    let mut module = Module::new();
    for function in api::functions() {
        let types: Vec<TypeId> = function.parameters().map(|it| (it.rhai_type)()).collect();
        for (form, name) in function.names() {
            let name = match form {
                Form::Getter => format!("get${name}"),
                Form::Setter => format!("set${name}"),
                Form::Call => name.to_owned(),
            };
            let func = Arc::new(|context: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
                call_native(function, &context.expect("it is asked for"), args)
            });
            let func = RhaiFunc::Pure { func, has_context: true, is_pure: true, is_volatile: true };
            FuncRegistration::new(name).set_into_module_raw(&mut module, &types, func);
        }
    }
    module.set_iter(TypeId::of::<PointSet>(), |points| {
        let points: Vec<_> = points.cast::<PointSet>().iter().collect();
        Box::new(points.into_iter().map(|point| Dynamic::from(PointSet::of(point))))
    });
    excuse_writing_back(&mut module);
    value::name_types(engine.register_global_module(module.into()));
}

fn call_native(
    function: &'static Native,
    context: &NativeCallContext,
    args: &[&mut Dynamic],
) -> Evaluated<Dynamic> {
    let flat = |it: &&mut Dynamic| {
        if it.is_shared() { (&it.flatten_clone()).into() } else { (&**it).into() }
    };
    let values: SmallVec<[Value; 4]> = args.iter().map(flat).collect();
    let values: SmallVec<[&Value; 4]> = values.iter().collect();
    let given = args.iter().find_map(|arg| arg.read_lock::<FnPtr>().map(|it| it.clone()));
    let mut callback = |stage: &mut Stage, point: Point, slot: &mut Value| {
        let given = given.as_ref().ok_or(Stop::Mismatch)?;
        let answer =
            on(stage, || given.call_raw(context, None, [Dynamic::from(PointSet::of(point))]))?;
        *slot = (&answer.flatten()).into();
        Ok(())
    };
    let line = context.call_position().line().unwrap_or(1);
    let mut args = Args { function, values: &values, line, callback: Some(&mut callback) };
    let mut result = Value::Nothing;
    let done = STAGE.with(|mut stage| (function.body.run)(&mut stage, &mut args, &mut result));
    done.map(|()| result.to_dynamic()).map_err(Stop::into_error)
}

/// After `game.colours.len()` Rhai tries to set `game.colours`, and then `game["colours"]`, in case
/// the method changed it. Those two steps are not the script's, and compiled code takes neither.
fn excuse_writing_back(module: &mut Module) {
    let func = Arc::new(|_: Option<NativeCallContext>, args: &mut [&mut Dynamic]| {
        refund(2);
        let [owner, value] = [0, 2].map(|index| ENGINE.map_type_name(args[index].type_name()));
        let attempt = format!("{owner} [string] = {value}");
        Err(EvalAltResult::ErrorIndexingType(attempt, Position::NONE).into())
    });
    let types = [TypeId::of::<Dynamic>(), TypeId::of::<ImmutableString>(), TypeId::of::<Dynamic>()];
    let func = RhaiFunc::Method { func, has_context: false, is_pure: true, is_volatile: true };
    FuncRegistration::new("index$set$").set_into_module_raw(module, types, func);
}
