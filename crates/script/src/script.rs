//! A compiled script, and the calling of its hooks.

use std::cell::RefCell;
use std::sync::Arc;

use henka_board::Builder;
use henka_game::{
    About, Answer, Call, Declaration, Halt, Hook, Known, Refusal, Rule, Source, Table,
};
use rhai::{AST, Caches, Dynamic, EvalContext, Map, Scope};
use smallvec::{SmallVec, smallvec};

use crate::advice::duties;
use crate::api::{self, Choice, Event, Game, Move, Seat};
use crate::convert;
use crate::diagnosis::Listing;
use crate::engine::ENGINE;
use crate::hooks::{EXTENDER, HANDLER, is_for_verb};
use crate::memory::Kept;
use crate::program::{Function, Program, check_verbs};
use crate::registry::Kind;
use crate::sandbox::{self, Meter};
use crate::stage::{DEFINING, DRAFTING, Defining, Drafting, PRINTED, Reply, TABLE, misuse};
use crate::trail::{Done, Trailhead};

/// A rule that is written in Rhai.
pub struct Script {
    about: About,
    listing: Listing,
    ast: Arc<AST>,
    functions: Vec<Function>,
    /// One for each function.
    trailheads: Vec<Trailhead>,
}

thread_local! {
    /// Which function each call in a script resolves to. Rhai would work that out afresh for
    /// every hook, which costs more than running most of them.
    static RESOLVED: RefCell<Vec<(Arc<AST>, Caches)>> = const { RefCell::new(Vec::new()) };
}

/// The `this` of a function that never mentions it.
static NO_STATE: Dynamic = Dynamic::UNIT;

/// How many scripts a thread keeps resolved.
const RESOLVED_KEPT: usize = 16;

impl Script {
    /// Compiles a script, and checks that its functions are hooks or are used.
    pub fn compile(source: &Source) -> Result<Self, Refusal> {
        let Program { listing, ast, functions } = Program::compile(source)?;
        let about = crate::about(&source.name, &source.text);
        let trailheads = functions.iter().map(|_| Trailhead::new()).collect();
        Ok(Self { about, listing, ast: Arc::new(ast), functions, trailheads })
    }

    fn for_hook(&self, hook: Hook) -> Option<&Function> {
        self.functions.iter().find(|function| function.hook == Some(hook))
    }

    fn for_verb(&self, prefix: &str, verb: &str) -> Option<&Function> {
        self.functions.iter().find(|function| is_for_verb(&function.name, prefix, verb))
    }

    /// Calls a function. `args` begins with `this`.
    fn run(&self, function: &Function, args: &mut [&mut Dynamic]) -> Reply<Dynamic> {
        let mut caches = RESOLVED.with_borrow_mut(|resolved| {
            let index = resolved.iter().rposition(|(ast, _)| Arc::ptr_eq(ast, &self.ast));
            index.map_or_else(|| (self.ast.clone(), Caches::new()), |index| resolved.remove(index))
        });
        let (mut global, mut scope) = (ENGINE.new_global_runtime_state(), Scope::new());
        global.lib.push(AsRef::<rhai::Shared<rhai::Module>>::as_ref(&*self.ast).clone());
        let mut context = EvalContext::new(&ENGINE, &mut global, &mut caches.1, &mut scope, None);
        let result = context.call_fn_raw(&function.name, true, true, args);
        RESOLVED.with_borrow_mut(|resolved| {
            if resolved.len() == RESOLVED_KEPT {
                resolved.remove(0);
            }
            resolved.push(caches);
        });
        result
    }

    fn interpret(
        &self,
        function: &Function,
        mut this: Dynamic,
        rest: &mut [Dynamic],
    ) -> Reply<Done> {
        let mut game = Dynamic::from(Game(None));
        let mut args: SmallVec<[_; 4]> = [&mut this, &mut game].into_iter().chain(rest).collect();
        let value = self.run(function, &mut args);
        drop(args);
        sandbox::charge_state(&this);
        Ok(Done { value: value?, state: function.uses_this.then_some(this) })
    }

    fn call_function(&self, index: usize, call: Call, table: &mut Table) -> Result<Answer, Halt> {
        let (function, meter) = (&self.functions[index], Meter::start(table.effort));
        let memory = function.uses_this.then(|| table.memory().clone());
        let state = memory.as_ref().map_or(Some(&NO_STATE), |it| Kept::state(it.as_ref()?));
        let (mut args, is_rehearsal) = (arguments(call), table.is_rehearsal());
        let interpret = |this, args: &mut [Dynamic]| self.interpret(function, this, args);
        let done = TABLE.set(table, || match state {
            Some(state) if is_rehearsal => self.trailheads[index].run(state, &mut args, interpret),
            _ => interpret(state.cloned().unwrap_or_else(|| Map::new().into()), &mut args),
        });
        table.effort = meter.stop();
        let Done { value, state } =
            done.map_err(|it| self.listing.failure(*it, function.position))?;
        if let Some(state) = state.filter(|_| !call.hook().only_asks()) {
            *table.memory() = Some(Kept::keep(state)?);
        }
        self.answer(function, call.hook(), &value, table)
    }

    /// Calls a function that runs before there is a game, and returns what it printed.
    fn run_early(&self, function: &Function, mut token: Dynamic) -> Result<Vec<String>, Refusal> {
        let (_meter, mut printed) = (Meter::start(0), Vec::new());
        let run = || self.run(function, &mut [&mut Map::new().into(), &mut token]);
        match PRINTED
            .set(&mut printed, run)
            .map_err(|it| self.listing.failure(*it, function.position))
        {
            Ok(_) => {
                Ok(printed.iter().map(|line| format!("{}: {line}", self.about.name)).collect())
            }
            Err(Halt::Refused(refusal)) => Err(*refusal),
            Err(_) => Err(self.listing.fault("no move can be refused here", function.position)),
        }
    }

    fn answer(
        &self,
        function: &Function,
        hook: Hook,
        value: &Dynamic,
        table: &Table,
    ) -> Result<Answer, Halt> {
        // What hooks usually return is spared the search for a name.
        let kind = match value {
            _ if value.is_unit() => Kind::Nothing,
            _ if value.is_string() => Kind::Text,
            _ if value.is::<Move>() => Kind::Move,
            _ if value.is::<api::Points>() => Kind::Points,
            _ if value.is_bool() => Kind::Flag,
            _ => Kind::named(ENGINE.map_type_name(value.type_name())),
        };
        if let Some(wanted) = duties::wanted_instead(hook, kind) {
            let (name, found) = (&function.name, convert::type_of(value));
            return Err(misuse(format!("`{name}` must return {wanted}, but it returned {found}")));
        }
        match hook {
            Hook::Ready => Ok(Answer::Flag(value.as_bool() == Ok(true))),
            Hook::Extend => convert::points(value, table.board()).map(Answer::Points),
            Hook::NextColour => match value.as_immutable_string_ref() {
                Ok(name) => convert::colour(&name).map(Answer::Colour),
                Err(_) => Err(convert::expected("a colour", value)),
            },
            _ => Ok(Answer::Nothing),
        }
    }
}

impl Rule for Script {
    fn about(&self) -> &About {
        &self.about
    }

    fn define(&self, known: &Known, declaration: &mut Declaration) -> Result<(), Refusal> {
        let Some(function) = self.functions.iter().find(|it| it.name == "define") else {
            return Ok(());
        };
        let mut defining = Defining { known: known.clone(), declaration: Declaration::default() };
        let done =
            DEFINING.set(&mut defining, || self.run_early(function, Dynamic::from(api::Rule)));
        *declaration = defining.declaration;
        declaration.printed = done?;
        check_verbs(declaration, &self.functions, &self.listing)
    }

    fn build_board(&self, known: &Known, board: &mut Builder) -> Result<Vec<String>, Refusal> {
        let Some(function) = self.for_hook(Hook::Board) else { return Ok(Vec::new()) };
        let mut drafting =
            Drafting { known: known.clone(), builder: std::mem::take(board), draft: None };
        let done =
            DRAFTING.set(&mut drafting, || self.run_early(function, Dynamic::from(api::Board)));
        *board = drafting.builder;
        done
    }

    fn has(&self, hook: Hook) -> bool {
        self.for_hook(hook).is_some()
    }

    fn handles(&self, verb: &str) -> bool {
        self.for_verb(HANDLER, verb).is_some()
    }

    fn digest(&self, kept: &henka_game::Memory) -> u64 {
        Kept::digest(kept)
    }

    fn remembers_moves(&self) -> bool {
        self.functions.iter().any(|it| it.leaves_trace && it.hook.is_some_and(Hook::follows_move))
    }

    fn call(&self, call: Call, table: &mut Table) -> Result<Answer, Halt> {
        let index = self.functions.iter().position(|function| match call {
            Call::Handle(_, verb, _) => is_for_verb(&function.name, HANDLER, verb),
            Call::Extend(_, verb, _) => is_for_verb(&function.name, EXTENDER, verb),
            _ => function.hook == Some(call.hook()),
        });
        let Some(index) = index else { return Ok(Answer::Nothing) };
        self.call_function(index, call, table).map_err(|halt| match halt {
            Halt::Misuse(message) => {
                self.listing.fault(&message, self.functions[index].position).into()
            }
            other => other,
        })
    }
}

/// What a hook gets after `game`.
fn arguments(call: Call) -> SmallVec<[Dynamic; 2]> {
    let seat = |seat| Dynamic::from(Seat(seat));
    match call {
        Call::Plain(Hook::Place) => smallvec![Dynamic::from(Move(None))],
        Call::Plain(Hook::Tell) => smallvec![Dynamic::from(Event)],
        Call::Plain(_) => SmallVec::new(),
        Call::About(_, whom) => smallvec![seat(whom)],
        Call::Handle(actor, _, args) => {
            std::iter::once(seat(actor)).chain(args.iter().map(convert::from_arg)).collect()
        }
        Call::Extend(actor, _, path) => smallvec![seat(actor), convert::from_path(path)],
        Call::Unseal(choices) => smallvec![choices.iter().cloned().map(Choice).collect()],
    }
}
