//! Standing between the interpreter and the API, to see what a hook does.

use std::any::TypeId;
use std::cell::Cell;

use rhai::plugin::{ModuleManifest, PluginFunc, RhaiFunc};
use rhai::{Array, Dynamic, FuncRegistration, Module, NativeCallContext, Position, Shared};

use super::Done;
use super::tree::{Native, Step, Trail};
use super::values::{self, Origin, Values};
use crate::api::Points;
use crate::sandbox::spent;
use crate::stage::Reply;

/// The most values along a trail. A longer one is likely to fork too often to be of use.
const LONGEST: usize = 400;
/// The most points in a loop along a trail.
const LONGEST_LOOP: usize = 32;

thread_local! {
    /// Taken out while the API runs, since that may call other hooks.
    static RECORDING: Cell<Option<Box<Recording>>> = const { Cell::new(None) };
}

struct Recording {
    values: Values,
    /// The place of the next answer. Those that are among the values already are given again.
    next: usize,
    trail: Trail,
    /// Whether something happened that a trail cannot hold.
    is_lost: bool,
    /// The work that was spent within the API.
    api_work: u32,
}

/// Interprets a hook whose first calls have been made, and records the rest.
pub(super) fn resume(
    values: Values,
    mut state: Dynamic,
    args: &mut [Dynamic],
    interpret: impl FnOnce(Dynamic, &mut [Dynamic]) -> Reply<Done>,
) -> (Reply<Done>, Trail) {
    let mut next = 0;
    std::iter::once(&mut state).chain(&mut *args).for_each(|input| values::tag(input, &mut next));
    let (trail, before) = (Trail::default(), spent());
    RECORDING.set(Some(Box::new(Recording { values, next, trail, is_lost: false, api_work: 0 })));
    let done = interpret(state.clone(), args);
    let Some(mut recording) = RECORDING.take() else { return (done, Trail::default()) };
    if let (Ok(done), false) = (&done, recording.is_lost) {
        let work = (spent() - before).saturating_sub(recording.api_work);
        let end = end(done, &state, work, &mut recording.trail.weight);
        recording.trail.steps.extend(end.map(|end| (end, 0)));
    }
    (done, recording.trail)
}

fn end(done: &Done, before: &Dynamic, work: u32, weight: &mut usize) -> Option<Step> {
    let state = match &done.state {
        Some(state) if !values::are_same(state, before) => Some(Origin::of(state, weight)?),
        _ => None,
    };
    Some(Step::End { value: Origin::of(&done.value, weight)?, state, work })
}

impl Recording {
    fn call(
        &mut self,
        native: Native,
        context: Option<NativeCallContext>,
        args: &mut [&mut Dynamic],
    ) -> Reply<Dynamic> {
        if self.next == self.values.0.len() {
            self.is_lost |= self.next > LONGEST;
            if self.is_lost {
                return native.call(context, args);
            }
            self.record(native, context, args)?;
        }
        let mut answer = self.values.0[self.next].take();
        self.next += usize::from(!answer.is::<Points>());
        values::tag(&mut answer, &mut self.next);
        self.next = self.next.min(self.values.0.len());
        Ok(answer)
    }

    /// Makes a call for the first time, and adds its answer to the values.
    fn record(
        &mut self,
        native: Native,
        context: Option<NativeCallContext>,
        args: &mut [&mut Dynamic],
    ) -> Reply {
        let position = context.as_ref().map_or(Position::NONE, NativeCallContext::call_position);
        let origins = args.iter().map(|arg| Origin::of(arg, &mut self.trail.weight));
        let step = origins.collect::<Option<_>>().map(|args| Step::Call { native, args, position });
        let before = spent();
        let sign = native.call(context, args).map(|answer| self.values.add(answer));
        self.api_work += spent() - before;
        self.is_lost = step.is_none() || !matches!(sign, Ok(Some(_)));
        let fork = sign.as_ref().ok().copied().flatten().unwrap_or(0);
        self.trail.steps.extend(step.map(|step| (step, fork)));
        sign.map(drop)
    }
}

/// A function of the API, as the interpreter sees it.
struct Watched(Native);

impl PluginFunc for Watched {
    fn call(
        &self,
        context: Option<NativeCallContext>,
        args: &mut [&mut Dynamic],
    ) -> Reply<Dynamic> {
        let Some(mut recording) = RECORDING.take() else { return self.0.call(context, args) };
        let answer = recording.call(self.0, context, args);
        RECORDING.set(Some(recording));
        answer
    }

    fn is_method_call(&self) -> bool {
        self.0.is_method_call()
    }

    fn has_context(&self) -> bool {
        true
    }

    fn is_pure(&self) -> bool {
        self.0.is_pure()
    }
}

/// Adds a part of the API to a module, in such a way that calls of it can be recorded.
pub(crate) fn watch(part: &'static ModuleManifest, module: &mut Module) {
    for function in part.functions() {
        function.with_param_types(&mut |types| {
            let func = Shared::new(Watched(function.func()));
            let registration = FuncRegistration::new(function.name());
            registration.set_into_module_raw(module, types, RhaiFunc::Plugin { func });
        });
    }
}

/// Splits a small set into its points. For a large one it answers with itself, which no trail holds.
#[derive(Clone)]
struct Split;

impl PluginFunc for Split {
    fn call(&self, _: Option<NativeCallContext>, args: &mut [&mut Dynamic]) -> Reply<Dynamic> {
        Ok(match args[0].read_lock::<Points>().filter(|set| set.0.len() <= LONGEST_LOOP) {
            Some(set) => set.0.iter().map(|point| Dynamic::from(Points::of(point))).collect(),
            None => Dynamic::from(Self),
        })
    }

    fn is_method_call(&self) -> bool {
        true
    }

    fn has_context(&self) -> bool {
        false
    }
}

/// Lets `for` go through a set of points, which is one more call to record.
pub(crate) fn watch_loops(module: &mut Module) {
    module.set_iter(TypeId::of::<Points>(), |mut set| {
        let split = Watched(&Split).call(None, &mut [&mut set]);
        if let Some(points) = split.ok().and_then(Dynamic::try_cast::<Array>) {
            return Box::new(points.into_iter());
        }
        let points = set.try_cast::<Points>().map_or(Vec::new(), |set| set.0.iter().collect());
        Box::new(points.into_iter().map(|point| Dynamic::from(Points::of(point))))
    });
}
