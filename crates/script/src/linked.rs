//! A script in its place on a stack, and the calling of its hooks.

use std::sync::Arc;

use henka_board::Board;
use henka_game::{Answer, Call, Context, Halt, Hook, Hooks, Verb};
use rhai::Dynamic;

use crate::advice::duties;
use crate::compiler::Folds;
use crate::hooks::{VERB_PREFIXES, is_for_verb};
use crate::program::{Function, Program};
use crate::sandbox::{Meter, stack};
use crate::stage::Stage;
use crate::stop::{Flow, Reply, Stop, misuse};
use crate::value::{Scratch, Value, token};
use crate::{Script, api, convert, interpreter, memory};

/// Each function here is an index into the script's.
pub(crate) struct Linked {
    script: Arc<Script>,
    /// The function for each [`Hook`].
    hooks: [Option<u16>; 32],
    /// The functions that carry out, extend and narrow each of the game's verbs.
    verbs: Vec<[Option<u16>; 3]>,
    folds: Folds,
}

impl Linked {
    pub fn new(script: Arc<Script>, board: &Arc<Board>, verbs: &[Verb]) -> Self {
        let functions = || script.program.functions.iter().zip(0..);
        let mut hooks = [None; 32];
        for (hook, index) in functions().filter_map(|(it, index)| Some((it.hook?, index))) {
            hooks[hook as usize] = Some(index);
        }
        let for_verb = |verb: &Verb| {
            VERB_PREFIXES.map(|prefix| {
                Some(functions().find(|(it, _)| is_for_verb(&it.name, prefix, &verb.name))?.1)
            })
        };
        let verbs = verbs.iter().map(for_verb).collect();
        Self { script, hooks, verbs, folds: Folds::new(board.clone()) }
    }

    #[inline]
    fn run(&self, index: usize, call: Call, table: &mut Context, result: &mut Value) -> Flow {
        let Script { program, code, .. } = &*self.script;
        // A verb of the same name may be another rule's, with other arguments. Rhai says so.
        let fits =
            parameters(call).is_none_or(|count| count == program.functions[index].parameters);
        let Some(hook) = code.hook(index).filter(|_| fits) else {
            let run = || interpret(program, &program.functions[index], call, table);
            return stack::with_room(program.room.interpreted, run).map(|value| *result = value);
        };
        let fill = |slots: &mut [Value]| arguments(&call, slots);
        code.run(hook, &mut Stage::Playing(table.reborrow()), &self.folds, fill, result)
    }

    #[cold]
    fn explain(&self, stop: Stop, function: &Function) -> Halt {
        let listing = &self.script.program.listing;
        match stop {
            Stop::Halted(halt) => match *halt {
                Halt::Misuse(message) => listing.fault(&message, function.position).into(),
                other => other,
            },
            other => listing.failure(*other.into_error(), function.position),
        }
    }
}

impl Hooks for Linked {
    fn call(&self, call: Call, table: &mut Context) -> Result<Answer, Halt> {
        let hook = call.hook();
        let index = match call {
            Call::Handle(_, verb, _) => self.verbs[verb.index()][0],
            Call::Extend(_, verb, _) | Call::ExtendSet(_, verb, _) => self.verbs[verb.index()][1],
            Call::Narrow(_, verb, _) => self.verbs[verb.index()][2],
            _ => self.hooks[hook as usize],
        };
        let Some(index) = index.map(usize::from) else { return Ok(Answer::Nothing) };
        let (function, meter) =
            (&self.script.program.functions[index], Meter::start(table.effort()));
        let is_nested = function.uses_this && !meter.is_outermost;
        let suspended = if is_nested { memory::suspend(table) } else { None };
        let mut value = Scratch::default();
        let done = self.run(index, call, table, &mut value);
        let is_wanted = done.is_ok() && !hook.only_asks();
        let settled = if function.uses_this { memory::settle(table, is_wanted) } else { Ok(()) };
        if let Some(kept) = suspended.filter(|_| hook.only_asks()) {
            memory::resume(table, kept);
        }
        table.set_effort(meter.stop());
        done.map_err(|stop| self.explain(stop, function))?;
        settled.map_err(|halt| self.explain(halt.into(), function))?;
        // Most hooks return nothing, and are not asked for more.
        let owes_answer = matches!(hook, Hook::Ready | Hook::NextColour | Hook::Extend);
        if !owes_answer && matches!(*value, Value::Nothing) {
            return Ok(Answer::Nothing);
        }
        answer(function, call, &value, table).map_err(|halt| self.explain(halt.into(), function))
    }
}

fn interpret(
    program: &Program,
    function: &Function,
    call: Call,
    table: &mut Context,
) -> Flow<Value> {
    let mut rest = vec![Value::Nothing; parameters(call).unwrap_or(function.parameters) - 1];
    arguments(&call, &mut rest);
    let this = if function.uses_this { memory::this(table).to_dynamic() } else { Dynamic::UNIT };
    let mut args = vec![this, Dynamic::from(token::Game(None))];
    args.extend(rest.iter().map(Value::to_dynamic));
    let (script, name) = (&program.module, &function.name);
    let call = interpreter::Call { script, name, is_method: true, level: 0 };
    let result = call.run(&mut Stage::Playing(table.reborrow()), &mut args);
    if function.uses_this {
        memory::replace(table, (&args[0]).into());
    }
    Ok((&result?.flatten()).into())
}

/// How many parameters the function for a verb must have.
#[inline]
fn parameters(call: Call) -> Option<usize> {
    match call {
        Call::Handle(_, _, args) => Some(2 + args.len()),
        Call::Extend(..) => Some(3),
        _ => None,
    }
}

/// Fills in what a hook gets after `game`.
#[inline(always)]
fn arguments(call: &Call, slots: &mut [Value]) {
    match *call {
        Call::Plain(Hook::Place) => slots[0].fill(token::Move(None)),
        Call::Plain(Hook::Tell) => slots[0].fill(token::Event),
        Call::Plain(_) => {}
        Call::About(_, seat) => slots[0].fill(seat),
        Call::ExtendSet(seat, _, chosen) => {
            (slots[0], slots[1]) = (seat.into(), chosen.clone().into())
        }
        Call::Narrow(seat, _, given) => {
            (slots[0], slots[1]) = (seat.into(), Value::array(given.iter().map(convert::from_arg)));
        }
        Call::Handle(seat, _, args) => {
            slots[0] = seat.into();
            slots[1..].iter_mut().zip(args).for_each(|(slot, arg)| *slot = convert::from_arg(arg));
        }
        Call::Extend(seat, _, path) => {
            (slots[0], slots[1]) = (seat.into(), Value::array(path.iter().copied()));
        }
        Call::Unseal(choices) => {
            slots[0] = Value::array(choices.iter().map(|it| token::Choice(Arc::new(it.clone()))));
        }
    }
}

/// What a hook's value means.
fn answer(function: &Function, call: Call, value: &Value, table: &mut Context) -> Reply<Answer> {
    if let Call::Narrow(_, verb, given) = call {
        let values = Some(value).filter(|it| !matches!(it, Value::Nothing));
        return Ok(Answer::Values(api::domain(table, verb, given.len(), values)?.into()));
    }
    let hook = call.hook();
    if let Some(wanted) = duties::wanted_instead(hook, value.kind()) {
        let (name, found) = (&function.name, convert::type_of(value));
        return Err(misuse(format!("`{name}` must return {wanted}, but it returned {found}")));
    }
    match (hook, value) {
        (Hook::Ready, _) => Ok(Answer::Flag(matches!(value, Value::Flag(true)))),
        (Hook::Extend, _) => Ok(Answer::Points(convert::points(value, table.board())?.into())),
        (Hook::NextColour, Value::Text(name)) => convert::colour(name).map(Answer::Colour),
        (Hook::NextColour, _) => Err(convert::expected("a colour", value)),
        _ => Ok(Answer::Nothing),
    }
}
