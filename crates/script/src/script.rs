//! A script as a rule: what it declares, and the board that it builds.

use std::mem;
use std::sync::Arc;

use henka_board::{Board, Builder};
use henka_game::{
    About, Declaration, Halt, Hook, Hooks, Known, Options, Refusal, Rule, Source, Verb,
};
use rhai::Map;

use crate::compiler::Code;
use crate::hooks::{HANDLER, NARROWER, is_for_verb};
use crate::interpreter::Call;
use crate::linked::Linked;
use crate::program::{Function, Program, check_verbs};
use crate::sandbox::{Meter, stack};
use crate::stage::{Defining, Drafting, Stage};
use crate::value::{Value, token};

/// A rule that is written in Rhai.
pub struct Script {
    about: About,
    pub(crate) program: Program,
    pub(crate) code: Code,
}

impl Script {
    /// Compiles a script, and checks that its functions are hooks or are used.
    pub fn compile(source: &Source) -> Result<Self, Refusal> {
        stack::with_room(stack::FOR_SYNTAX, || {
            let program = Program::compile(source)?;
            let (about, code) = (
                crate::about(&source.name, &source.text),
                Code::of(&program, Function::runs_in_play),
            );
            Ok(Self { about, program, code })
        })
    }

    /// The same script with every hook left to Rhai's interpreter, to which compiled code is held.
    pub fn interpreted(self) -> Self {
        Self { code: Code::default(), ..self }
    }

    /// A sentence for each hook that could not be compiled, with the place and the cause.
    pub fn fallbacks(&self) -> Vec<String> {
        let Program { listing, functions, .. } = &self.program;
        let notes = self.code.fallbacks().map(|(index, fallback)| {
            let line = fallback.at.line().unwrap_or(1);
            let (file, hook, why) = (&listing.name, &functions[index].name, &fallback.why);
            format!("{file}:{line}: `{hook}` is interpreted, which is slower, because of {why}")
        });
        notes.collect()
    }

    fn function(&self, test: impl Fn(&Function) -> bool) -> Option<&Function> {
        self.program.functions.iter().find(|function| test(function))
    }

    /// Calls a function that runs before there is a game, and so only once.
    fn run_early(
        &self,
        function: &Function,
        mut stage: Stage,
        token: Value,
    ) -> Result<(), Refusal> {
        let Program { listing, module, room, .. } = &self.program;
        let call = Call { script: module, name: &function.name, is_method: true, level: 0 };
        let _meter = Meter::start(0);
        let run = || call.run(&mut stage, &mut [Map::new().into(), token.to_dynamic()]).map(drop);
        stack::with_room(room.interpreted, run).map_err(|error| {
            match listing.failure(*error, function.position) {
                Halt::Refused(refusal) => *refusal,
                _ => listing.fault("no move can be refused here", function.position),
            }
        })
    }

    fn signed(&self, printed: Vec<String>) -> Vec<String> {
        printed.into_iter().map(|line| format!("{}: {line}", self.about.name)).collect()
    }
}

impl Rule for Script {
    fn about(&self) -> &About {
        &self.about
    }

    fn define(&self, known: &Known, declaration: &mut Declaration) -> Result<(), Refusal> {
        let Some(function) = self.function(|it| it.name == "define") else { return Ok(()) };
        let mut defining = Defining { known: known.clone(), declaration: Declaration::default() };
        let done = self.run_early(function, Stage::Defining(&mut defining), token::Rule.into());
        *declaration = defining.declaration;
        let printed = mem::take(&mut declaration.printed);
        declaration.printed = done.map(|()| self.signed(printed))?;
        check_verbs(declaration, &self.program.functions, &self.program.listing)
    }

    fn build_board(
        &self,
        hook: Hook,
        known: &Known,
        board: &mut Builder,
    ) -> Result<Vec<String>, Refusal> {
        let Some(function) = self.function(|it| it.hook == Some(hook)) else {
            return Ok(Vec::new());
        };
        let mut drafting = Drafting::new(known.clone(), mem::take(board));
        let done = self.run_early(function, Stage::Drafting(&mut drafting), token::Board.into());
        *board = mem::take(drafting.builder());
        done.map(|()| self.signed(drafting.printed))
    }

    fn has(&self, hook: Hook) -> bool {
        self.function(|it| it.hook == Some(hook)).is_some()
    }

    fn handles(&self, verb: &str) -> bool {
        self.function(|it| is_for_verb(&it.name, HANDLER, verb)).is_some()
    }

    fn narrows(&self, verb: &str) -> bool {
        self.function(|it| it.parameters == 3 && is_for_verb(&it.name, NARROWER, verb)).is_some()
    }

    fn remembers_moves(&self) -> bool {
        self.function(|it| it.leaves_trace && it.hook.is_some_and(Hook::follows_move)).is_some()
    }

    fn link(self: Arc<Self>, _: &Options, board: &Arc<Board>, verbs: &[Verb]) -> Arc<dyn Hooks> {
        Arc::new(Linked::new(self, board, verbs))
    }
}
