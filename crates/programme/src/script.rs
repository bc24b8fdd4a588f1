//! A programme's script: its sandbox, its hooks, and the cues on which they run.

use std::collections::BTreeMap;
use std::sync::{Arc, LazyLock};

use henka_game::{EventView, Origin, Reason, Refusal, Source, Value};
use henka_text::{clipped, listed, nearest};
use rhai::packages::{self, Package};
use rhai::{AST, ASTNode, CallFnOptions, Dynamic, Engine, EvalAltResult, Map, Position, Scope};

use crate::caller::{Caller, Word};

/// The most steps of one call of a hook.
const MAX_OPERATIONS: u64 = 100_000;

const HOOKS: [(&str, &[&str]); 5] = [
    ("start", &["caller"]),
    ("after_move", &["caller"]),
    ("on_event", &["caller", "event"]),
    ("each_minute", &["caller"]),
    ("each_second", &["caller"]),
];

/// Built up from nothing, so that it reaches no file, clock or environment.
static ENGINE: LazyLock<Engine> = LazyLock::new(|| {
    let mut engine = Engine::new_raw();
    packages::ArithmeticPackage::new().register_into_engine(&mut engine);
    packages::LogicPackage::new().register_into_engine(&mut engine);
    packages::BasicMathPackage::new().register_into_engine(&mut engine);
    packages::BasicIteratorPackage::new().register_into_engine(&mut engine);
    packages::BasicArrayPackage::new().register_into_engine(&mut engine);
    packages::BasicMapPackage::new().register_into_engine(&mut engine);
    packages::BasicStringPackage::new().register_into_engine(&mut engine);
    packages::MoreStringPackage::new().register_into_engine(&mut engine);
    Caller::register(&mut engine);
    engine
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(16)
        .set_max_expr_depths(64, 64)
        .set_max_array_size(1000)
        .set_max_map_size(1000)
        .set_max_string_size(20_000)
        .set_strict_variables(true)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval");
    engine
});

/// A moment at which a programme may have something to say.
pub(crate) enum Cue {
    Start,
    Move(u32),
    Second(u64),
    Event { index: usize, fields: Map },
}

impl Cue {
    /// The cues of the events that follow the first `known` ones.
    pub fn of_events(events: &[EventView], known: usize) -> Vec<Self> {
        let (mut counts, mut cues) = (BTreeMap::<&str, i64>::new(), Vec::new());
        for (index, event) in events.iter().enumerate() {
            let nth = *counts.entry(event.kind.name()).and_modify(|count| *count += 1).or_insert(1);
            if index >= known {
                cues.push(Self::Event { index, fields: fields(event, nth) });
            }
        }
        cues
    }

    fn hooks(&self) -> &'static [&'static str] {
        match self {
            Self::Start => &["start"],
            Self::Move(_) => &["after_move"],
            Self::Second(second) if second % 60 == 0 => &["each_minute", "each_second"],
            Self::Second(_) => &["each_second"],
            Self::Event { .. } => &["on_event"],
        }
    }
}

fn fields(event: &EventView, nth: i64) -> Map {
    let plain = |value: &Value| match *value {
        Value::Nothing => Dynamic::UNIT,
        Value::Flag(flag) => flag.into(),
        Value::Whole(whole) => whole.into(),
        Value::Number(number) => number.into(),
        _ => value.to_string().into(),
    };
    let own = event.fields.iter().map(|(name, value)| (name.as_str(), plain(value)));
    let common = [
        ("kind", event.kind.name().into()),
        ("text", event.text.as_str().into()),
        ("colour", event.colour.map_or(Dynamic::UNIT, |colour| colour.name().into())),
        ("nth", nth.into()),
    ];
    own.chain(common).map(|(name, value)| (name.into(), value)).collect()
}

#[derive(Clone)]
pub(crate) struct Script {
    source: Source,
    ast: Arc<AST>,
}

impl Script {
    pub fn compile(source: &Source) -> Result<Self, Refusal> {
        let ast = ENGINE.compile(&*source.text);
        let ast = ast.map_err(|error| fault(source, error.position(), error.err_type()))?;
        if let Some(stray) = ast.statements().first() {
            let message = "this is outside any function, where nothing would run or see it";
            return Err(fault(source, stray.position(), message));
        }
        let script = Self { source: source.clone(), ast: Arc::new(ast) };
        script.check_functions()?;
        Ok(script)
    }

    /// A function that is no hook and is never called is a misspelt hook.
    fn check_functions(&self) -> Result<(), Refusal> {
        let names = HOOKS.map(|(name, _)| name);
        let hooks = listed(names.map(|name| format!("`{name}`")), "or");
        let code = self.source.text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let words: Vec<&str> = code.flat_map(identifiers).collect();
        let mut functions: Vec<_> = self.ast.iter_functions().collect();
        functions.sort_by_key(|function| function.name);
        for function in functions {
            let name = function.name;
            let message = match HOOKS.iter().find(|hook| hook.0 == name) {
                Some((_, wanted)) if wanted.len() != function.params.len() => {
                    format!("this hook is written `fn {name}({})`", wanted.join(", "))
                }
                None if words.iter().filter(|word| **word == name).count() == 1 => {
                    match nearest(name, names) {
                        Some(near) => format!("no hook `{name}`; did you mean `{near}`?"),
                        None => format!("no hook `{}`; use {hooks}", clipped(name)),
                    }
                }
                _ => continue,
            };
            return Err(fault(&self.source, self.place_of(name), message));
        }
        if names.iter().any(|name| self.has(name)) {
            return Ok(());
        }
        Err(fault(&self.source, Position::START, format!("a programme needs a hook: {hooks}")))
    }

    fn place_of(&self, function: &str) -> Position {
        let defines = |line: &str| {
            identifiers(line).collect::<Vec<_>>().windows(2).any(|it| it == ["fn", function])
        };
        let line = self.source.text.lines().position(defines);
        let line = line.and_then(|index| u16::try_from(index + 1).ok());
        line.map_or(Position::START, |line| Position::new(line, 1))
    }

    fn has(&self, hook: &str) -> bool {
        self.ast.iter_functions().any(|function| function.name == hook)
    }

    /// Visits every node of its syntax tree.
    pub fn walk(&self, mut visit: impl FnMut(&ASTNode)) {
        self.ast.walk(&mut |path| {
            path.last().into_iter().for_each(&mut visit);
            true
        });
    }

    pub fn hears_events(&self) -> bool {
        self.has("on_event")
    }

    pub fn hears_clock(&self) -> bool {
        self.answers(&Cue::Second(0))
    }

    pub fn answers(&self, cue: &Cue) -> bool {
        cue.hooks().iter().any(|hook| self.has(hook))
    }

    /// What the script says on a cue. If it fails half-way, it has said nothing.
    pub fn run(&self, cue: &Cue, caller: Caller) -> Result<Vec<Word>, Refusal> {
        for hook in cue.hooks().iter().filter(|hook| self.has(hook)) {
            let mut args = vec![Dynamic::from(caller.clone())];
            if let Cue::Event { fields, .. } = cue {
                args.push(fields.clone().into());
            }
            let options = CallFnOptions::new().eval_ast(false);
            ENGINE
                .call_fn_with_options::<Dynamic>(options, &mut Scope::new(), &self.ast, hook, args)
                .map(drop)
                .map_err(|error| self.failure(*error, self.place_of(hook)))?;
        }
        Ok(caller.take_words())
    }

    fn failure(&self, mut error: EvalAltResult, outer: Position) -> Refusal {
        let at = Some(error.take_position()).filter(|at| !at.is_none()).unwrap_or(outer);
        let message = match error {
            EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => return self.failure(*inner, at),
            EvalAltResult::ErrorRuntime(value, _) => value.to_string(),
            EvalAltResult::ErrorUnboundThis(_) => {
                "a programme keeps no state, so it has no `this`".to_owned()
            }
            EvalAltResult::ErrorTooManyOperations(_) => {
                format!("this ran for over {MAX_OPERATIONS} steps; is there an endless loop?")
            }
            other => other.to_string(),
        };
        fault(&self.source, at, message)
    }
}

fn identifiers(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .filter(|it| !it.is_empty())
}

pub(crate) fn fault(source: &Source, at: Position, message: impl std::fmt::Display) -> Refusal {
    let (line, column) = (at.line().unwrap_or(1), at.position().unwrap_or(1));
    let message = format!("{}:{line}:{column}: {message}", source.name);
    let origin = Origin { file: source.name.clone(), line, column: Some(column) };
    Refusal::new(Reason::ScriptError, message.replace(char::is_control, " ")).at(origin)
}
