//! A compiled script, and the calling of its hooks.

use std::cell::RefCell;
use std::sync::Arc;

use henka_board::Builder;
use henka_game::{
    About, Answer, Call, Declaration, Halt, Hook, Known, Refusal, Rule, Source, Table,
};
use henka_text::nearest;
use rhai::{AST, ASTNode, Caches, Dynamic, EvalContext, Expr, Map, Position, Scope, Stmt};

use crate::api::{self, Choice, Event, Game, Move, Seat};
use crate::diagnosis::Listing;
use crate::engine::{ENGINE, constants};
use crate::hooks::{EXTENDER, HANDLER, SIGNATURES, is_for_verb};
use crate::stage::{DEFINING, DRAFTING, Defining, Drafting, TABLE};
use crate::{convert, memory};

/// One of a script's functions.
struct Function {
    name: String,
    parameters: usize,
    hook: Option<Hook>,
    position: Position,
    /// Whether it needs the rule's state at all.
    uses_this: bool,
    /// Whether it can leave a trace that a later hook could read.
    leaves_trace: bool,
}

/// A rule that is written in Rhai.
pub struct Script {
    about: About,
    listing: Listing,
    ast: Arc<AST>,
    functions: Vec<Function>,
}

thread_local! {
    /// Which function each call in a script resolves to. Rhai would work that out afresh for
    /// every hook, which costs more than running most of them.
    static RESOLVED: RefCell<Vec<(Arc<AST>, Caches)>> = const { RefCell::new(Vec::new()) };
}

/// How many scripts a thread keeps resolved.
const RESOLVED_KEPT: usize = 16;

impl Script {
    /// Compiles a script, and checks that its functions are hooks or are used.
    pub fn compile(source: &Source) -> Result<Self, Refusal> {
        let name = &source.name;
        let file = if Source::is_path(name) { name.clone() } else { format!("{name}.rhai") };
        let listing = Listing { name: file, text: source.text.clone() };
        let ast = ENGINE.compile_with_scope(&constants(), &*source.text);
        let ast = ast.map_err(|error| listing.unreadable(&error))?;
        if let Some(stray) = ast.statements().first() {
            let message = "this is outside any function, where nothing would run or see it";
            return Err(listing.fault(message, stray.position()));
        }
        let functions = survey(&ast, &listing)?;
        Ok(Self { about: crate::about(name, &source.text), listing, ast: Arc::new(ast), functions })
    }

    fn for_hook(&self, hook: Hook) -> Option<&Function> {
        self.functions.iter().find(|function| function.hook == Some(hook))
    }

    fn for_verb(&self, prefix: &str, verb: &str) -> Option<&Function> {
        self.functions.iter().find(|function| is_for_verb(&function.name, prefix, verb))
    }

    /// Calls a function. `args` begins with `this`.
    fn run(&self, function: &Function, args: &mut [&mut Dynamic]) -> Result<Dynamic, Halt> {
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
        result.map_err(|error| self.listing.failure(*error, function.position))
    }

    /// Calls a function that runs before there is a game.
    fn run_early(&self, function: &Function, mut token: Dynamic) -> Result<(), Refusal> {
        match self.run(function, &mut [&mut Map::new().into(), &mut token]) {
            Ok(_) => Ok(()),
            Err(Halt::Refused(refusal)) => Err(*refusal),
            Err(_) => Err(self.listing.fault("no move can be refused here", function.position)),
        }
    }

    /// Checks that each verb has its functions, and each such function its verb.
    fn check_verbs(&self, declaration: &Declaration) -> Result<(), Refusal> {
        let define = self.listing.find_function("define");
        for verb in &declaration.verbs {
            let has_path = verb.args.contains(&henka_game::ArgKind::Path);
            let wanted = [(HANDLER, 2 + verb.args.len())].into_iter();
            for (prefix, parameters) in wanted.chain(has_path.then_some((EXTENDER, 3))) {
                let found = self.for_verb(prefix, &verb.name);
                let may_be_sealed = prefix == HANDLER && self.has(Hook::Unseal);
                if found.map_or(!may_be_sealed, |function| function.parameters != parameters) {
                    let (name, rest) = (verb.name.replace('-', "_"), ", …".repeat(parameters - 2));
                    let message = format!(
                        "the verb `{}` needs `fn {prefix}{name}(game, seat{rest})`",
                        verb.name
                    );
                    return Err(self
                        .listing
                        .fault(&message, found.map_or(define, |it| it.position)));
                }
            }
        }
        Ok(())
    }

    fn answer(
        &self,
        function: &Function,
        hook: Hook,
        value: &Dynamic,
        table: &Table,
    ) -> Result<Answer, Halt> {
        let wrong = |wanted| {
            let (name, found) = (&function.name, convert::type_of(value));
            Halt::Misuse(format!("`{name}` must return {wanted}, but it returned {found}"))
        };
        match hook {
            Hook::Ready => value.as_bool().map(Answer::Flag).map_err(|_| wrong("true or false")),
            Hook::Extend => convert::points(value, table.board()).map(Answer::Points),
            Hook::NextColour => {
                let name = value.as_immutable_string_ref().map_err(|_| wrong("a colour"))?;
                convert::colour(&name).map(Answer::Colour)
            }
            Hook::Permit if value.is::<api::Points>() => {
                Err(wrong("nothing (call `game.restrict`)"))
            }
            Hook::Veto if value.is_bool() || value.is_string() => {
                Err(wrong("nothing (call `game.refuse`)"))
            }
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
        done.and_then(|()| self.check_verbs(declaration))
    }

    fn build_board(&self, known: &Known, board: &mut Builder) -> Result<(), Refusal> {
        let Some(function) = self.for_hook(Hook::Board) else { return Ok(()) };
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

    fn remembers_moves(&self) -> bool {
        self.functions.iter().any(|it| it.leaves_trace && it.hook.is_some_and(Hook::follows_move))
    }

    fn call(&self, call: Call, table: &mut Table) -> Result<Answer, Halt> {
        let hook = call.hook();
        let function = match call {
            Call::Handle(_, verb, _) => self.for_verb(HANDLER, verb),
            Call::Extend(_, verb, _) => self.for_verb(EXTENDER, verb),
            _ => self.for_hook(hook),
        };
        let Some(function) = function else { return Ok(Answer::Nothing) };
        let mut this = Dynamic::UNIT;
        if function.uses_this {
            let kept = table.memory().as_ref().and_then(|memory| memory.downcast_ref::<Dynamic>());
            this = kept.cloned().unwrap_or_else(|| Map::new().into());
        }
        let (mut game, mut rest) = (Dynamic::from(Game(None)), arguments(call));
        let mut args = vec![&mut this, &mut game];
        args.extend(&mut rest);
        let value = TABLE.set(table, || self.run(function, &mut args))?;
        let mut finish = || {
            if function.uses_this && !hook.only_asks() {
                memory::fingerprint(&this)?;
                *table.memory() = Some(Arc::new(std::mem::take(&mut this)));
            }
            self.answer(function, hook, &value, table)
        };
        finish().map_err(|halt| match halt {
            Halt::Misuse(message) => self.listing.fault(&message, function.position).into(),
            other => other,
        })
    }
}

/// What a hook gets after `game`.
fn arguments(call: Call) -> Vec<Dynamic> {
    let seat = |seat| Dynamic::from(Seat(seat));
    match call {
        Call::Plain(Hook::Place) => vec![Dynamic::from(Move(None))],
        Call::Plain(Hook::Tell) => vec![Dynamic::from(Event)],
        Call::Plain(_) => Vec::new(),
        Call::About(_, whom) => vec![seat(whom)],
        Call::Handle(actor, _, args) => {
            std::iter::once(seat(actor)).chain(args.iter().map(convert::from_arg)).collect()
        }
        Call::Extend(actor, _, path) => vec![seat(actor), convert::from_path(path)],
        Call::Unseal(choices) => vec![choices.iter().cloned().map(Choice).collect()],
    }
}

/// Visits every expression and call in a syntax tree's functions.
fn walk(ast: &AST, mut visit: impl FnMut(&ASTNode)) {
    ast.walk(&mut |path| {
        path.last().into_iter().for_each(&mut visit);
        true
    });
}

fn called_name<'a>(node: &ASTNode<'a>) -> Option<&'a str> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
        | ASTNode::Stmt(Stmt::FnCall(call, _)) => Some(&call.name),
        _ => None,
    }
}

/// Sorts a script's functions into hooks and helpers. One that is neither is a misspelt hook.
fn survey(ast: &AST, listing: &Listing) -> Result<Vec<Function>, Refusal> {
    let mut mentioned = Vec::new();
    walk(ast, |node| match node {
        ASTNode::Expr(Expr::Variable(variable, ..)) => mentioned.push(variable.1.to_string()),
        _ => mentioned.extend(called_name(node).map(str::to_owned)),
    });
    let mut functions = Vec::new();
    for found in ast.iter_functions().filter(|found| !found.name.starts_with("anon$")) {
        let (name, parameters) = (found.name, found.params.len());
        let position = listing.find_function(name);
        let signature = SIGNATURES.iter().find(|signature| signature.name == name);
        let wanted = match name {
            "on_play" => Some(&["game", "seat", "point"][..]),
            "on_pass" => Some(&["game", "seat"][..]),
            _ => signature.map(|signature| signature.parameters),
        };
        if let Some(wanted) = wanted.filter(|wanted| wanted.len() != parameters) {
            let message = format!("this hook is written `fn {name}({})`", wanted.join(", "));
            return Err(listing.fault(&message, position));
        }
        let is_called = wanted.is_some() || mentioned.iter().any(|it| it == name);
        if let Some(near) =
            nearest(name, SIGNATURES.iter().map(|it| it.name)).filter(|_| !is_called)
        {
            return Err(
                listing.fault(&format!("no hook `{name}`; did you mean `{near}`?"), position)
            );
        }
        let (mut uses_this, mut awards) = (false, false);
        walk(&ast.clone_functions_only_filtered(|_, _, _, other, _| other == name), |node| {
            uses_this |= matches!(node, ASTNode::Expr(Expr::ThisPtr(_)));
            awards |= called_name(node) == Some("award");
        });
        let (name, hook) = (name.to_owned(), signature.and_then(|signature| signature.hook));
        functions.push(Function {
            name,
            parameters,
            hook,
            position,
            uses_this,
            leaves_trace: uses_this || awards,
        });
    }
    functions.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(functions)
}
