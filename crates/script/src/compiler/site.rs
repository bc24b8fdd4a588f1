//! A place in a script that calls a function by name, and the functions that it can mean.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::bridge::Bridge;
use super::standard;
use crate::api::{self, Args, Callback, Native};
use crate::registry::{Form, Kind};
use crate::sandbox::weight::within_limits;
use crate::sandbox::{refund, spend};
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::Value;

/// The functions of each name, in the order in which Rhai prefers them: any value comes last.
static NAMED: LazyLock<HashMap<(Form, &str), Vec<&Native>>> = LazyLock::new(|| {
    let mut all: Vec<&Native> = api::functions().chain(standard::FUNCTIONS).collect();
    all.sort_by_key(|it| {
        it.parameters().fold(0, |any, it| any * 2 + u32::from(it.kind == Kind::Any))
    });
    let mut named = HashMap::<_, Vec<_>>::new();
    for function in all {
        function.names().for_each(|name| named.entry(name).or_default().push(function));
    }
    named
});

pub(super) struct Site {
    natives: Box<[&'static Native]>,
    line: usize,
    /// What runs when none of those takes the arguments.
    pub bridge: Bridge,
    /// The kind of its result, if that is sure.
    pub kind: Kind,
    /// Whether it only computes, from no more than the options, the seats and the graph.
    pub is_pure: bool,
}

impl Site {
    /// `given` is what is known of the arguments.
    pub fn new(form: Form, name: &str, given: &[Kind], bridge: Bridge) -> Self {
        let may_take = |native: &&Native| {
            native.parameters().count() == given.len()
                && native.takes_function() == given.contains(&Kind::Function)
                && native.parameters().zip(given).all(|(own, kind)| own.kind.may_be(*kind))
        };
        let named: &HashMap<(Form, &str), Vec<&'static Native>> = &NAMED;
        let natives = named.get(&(form, name)).into_iter().flatten().copied().filter(may_take);
        let natives: Vec<&'static Native> = natives.collect();
        // Rhai has nothing of its own for a value of the API's.
        let is_ours = given.first().is_none_or(|kind| kind.is_ours());
        let kind = natives.first().map_or(Kind::Any, |native| native.result);
        let is_sure = is_ours && natives.iter().all(|native| native.result == kind);
        Self {
            line: bridge.at.line().unwrap_or(1),
            bridge,
            kind: if is_sure { kind } else { Kind::Any },
            is_pure: natives.iter().all(|native| native.is_fixed())
                && !matches!(name, "print" | "debug"),
            natives: natives.into(),
        }
    }

    /// Calls the function that takes the arguments. It writes to a `result` that holds nothing.
    #[inline(always)]
    pub fn call(
        &self,
        stage: &mut Stage,
        values: &[&Value],
        level: usize,
        result: &mut Value,
    ) -> Flow {
        if !self.call_native(stage, values, None, result)? {
            *result = self.bridge.run(stage, values, level)?.0;
        }
        Ok(())
    }

    /// Calls the first function in Rust that takes the arguments, and says whether any does.
    #[inline(always)]
    pub fn call_native<'a>(
        &self,
        stage: &mut Stage,
        values: &'a [&'a Value],
        mut callback: Option<Callback<'a>>,
        result: &mut Value,
    ) -> Flow<bool> {
        spend(1);
        for function in &self.natives {
            let mut args = Args { function, values, line: self.line, callback };
            match (function.body.run)(stage, &mut args, result) {
                Ok(()) => return within_limits(result).map(|()| true),
                Err(Stop::Mismatch) => callback = args.callback,
                Err(stop) => return Err(stop.at(self.bridge.at)),
            }
        }
        refund(1);
        Ok(false)
    }
}
