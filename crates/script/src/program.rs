//! From a script's text to its functions.

use std::sync::Arc;

use henka_game::{ArgKind, Declaration, Hook, Refusal, Source};
use rhai::{AST, Module, OptimizationLevel, Position, Scope};

use crate::advice::syntax;
use crate::diagnosis::{Finding, Listing};
use crate::engine::ENGINE;
use crate::hooks::{EXTENDER, HANDLER, NARROWER, VERB_PREFIXES, is_for_verb, signature};
use crate::sandbox::stack::{self, Room};
use crate::sandbox::{self, Meter};
use crate::stage::Stage;
use crate::tree::Body;
use crate::{interpreter, soundness};

/// The most lines of a script, and characters of a line. Rhai counts both in 16 bits.
const LONGEST: usize = 30_000;

/// One of a script's functions.
pub(crate) struct Function {
    pub name: String,
    pub parameters: usize,
    pub hook: Option<Hook>,
    pub position: Position,
    /// Whether it needs the rule's state at all.
    pub uses_this: bool,
    /// Whether it can leave a trace that a later hook could read.
    pub leaves_trace: bool,
}

/// A script that is fit to run.
pub(crate) struct Program {
    pub listing: Listing,
    /// Its functions and its constants.
    pub module: Arc<Module>,
    pub functions: Vec<Function>,
    pub room: Room,
}

/// Parses a text, which is the listing's with its insertions, and leaves nothing out.
pub(crate) fn parse(text: &str, listing: &Listing) -> Result<AST, Finding> {
    let mut offset = 0;
    for (number, line) in listing.text.split_inclusive('\n').enumerate() {
        if number == LONGEST || line.chars().nth(LONGEST).is_some() {
            let message = format!("a script can have {LONGEST} lines of {LONGEST} characters");
            return Err(Finding { offset, message });
        }
        offset += line.len();
    }
    stack::with_room(stack::FOR_SYNTAX, || ENGINE.compile(text))
        .map_err(|error| syntax::explain(&error, listing))
}

impl Program {
    /// Compiles a script, unless it has a mistake that would keep a hook from working.
    pub fn compile(source: &Source) -> Result<Self, Refusal> {
        let mut listing = Listing::new(source);
        let mut ast = parse(&source.text, &listing).map_err(|it| listing.report(&it))?;
        let bodies = Body::all(&ast);
        if let Some(first) = soundness::check(&ast, &bodies, &listing).iter().min() {
            return Err(listing.report(first));
        }
        if let Some(text) = sandbox::instrument(ast.statements(), &bodies, &mut listing) {
            ast = parse(&text, &listing).map_err(|it| listing.report(&it))?;
        }
        let room = Room::needed_by(&bodies);
        let constants = stack::with_room(room.interpreted, || constants(&ast, &listing))?;
        let ast = ENGINE.optimize_ast(&Scope::new(), ast, OptimizationLevel::Simple);
        let mut module = Module::clone(ast.shared_lib());
        for (name, _, value) in constants.iter() {
            module.set_var(name, value);
        }
        let named = bodies.iter().filter(|body| !body.is_closure());
        let functions = named.map(|body| Function::new(body, &bodies, &listing)).collect();
        Ok(Self { listing, module: module.into(), functions, room })
    }
}

/// The values of the constants at the top of a script, which are worked out once.
fn constants(ast: &AST, listing: &Listing) -> Result<Scope<'static>, Refusal> {
    let (mut scope, meter) = (Scope::new(), Meter::start(0));
    let done = interpreter::on(&mut Stage::Loading, || ENGINE.run_ast_with_scope(&mut scope, ast));
    meter.stop();
    done.map(|()| scope).map_err(|error| match listing.failure(*error, Position::START) {
        henka_game::Halt::Refused(refusal) => *refusal,
        _ => listing.fault("a constant cannot depend on the game", Position::START),
    })
}

impl Function {
    /// Whether the host calls it with a game.
    pub fn runs_in_play(&self) -> bool {
        match signature(&self.name) {
            Some(signature) => signature.parameters[0] == "game",
            None => {
                self.parameters >= 2 && VERB_PREFIXES.iter().any(|it| self.name.starts_with(it))
            }
        }
    }

    fn new(body: &Body, all: &[Body], listing: &Listing) -> Self {
        // An award made by a helper or a closure is the hook's own.
        let awards = |it: &Body| it.used.contains("award");
        let helper_awards = all.iter().any(|it| signature(&it.name).is_none() && awards(it));
        let delegates = all.iter().any(|it| body.used.contains(&it.name));
        Self {
            name: body.name.clone(),
            parameters: body.parameters.len(),
            hook: signature(&body.name).and_then(|signature| signature.hook),
            position: listing.find_function(&body.name),
            uses_this: body.uses_this,
            leaves_trace: body.uses_this || awards(body) || delegates && helper_awards,
        }
    }
}

/// Checks that each verb has its functions.
pub(crate) fn check_verbs(
    declaration: &Declaration,
    functions: &[Function],
    listing: &Listing,
) -> Result<(), Refusal> {
    let unseals = functions.iter().any(|it| it.hook == Some(Hook::Unseal));
    for verb in &declaration.verbs {
        let arguments: Vec<&str> = verb.args.iter().map(parameter_for).collect();
        let has_path = verb.args.contains(&ArgKind::Path);
        // Each function that a verb can have, and whether this one needs it.
        let possible = [
            (HANDLER, arguments, !unseals),
            (EXTENDER, vec![if has_path { "path" } else { "chosen" }], has_path),
            (NARROWER, vec!["given"], false),
        ];
        for (prefix, arguments, is_needed) in possible {
            let found = functions.iter().find(|it| is_for_verb(&it.name, prefix, &verb.name));
            let is_called = match prefix {
                EXTENDER => has_path || verb.args.contains(&ArgKind::Points),
                NARROWER => verb.args.len() > 1,
                _ => true,
            };
            if is_called && found.map_or(is_needed, |it| it.parameters != 2 + arguments.len()) {
                let name = format!("{prefix}{}", verb.name.replace('-', "_"));
                let parameters = [&["game", "seat"], &arguments[..]].concat().join(", ");
                let message = format!("the verb `{}` needs `fn {name}({parameters})`", verb.name);
                let near = henka_text::nearest(&name, functions.iter().map(|it| &it.name));
                let at = listing.find_function(near.map_or("define", String::as_str));
                return Err(listing.fault(&message, at));
            }
        }
    }
    Ok(())
}

fn parameter_for(argument: &ArgKind) -> &'static str {
    match argument {
        ArgKind::Point | ArgKind::AnyPoint => "point",
        ArgKind::Stone => "stone",
        ArgKind::Whole | ArgKind::Number => "number",
        ArgKind::Word(_) => "word",
        ArgKind::Path => "path",
        ArgKind::Shape | ArgKind::Points => "points",
        ArgKind::Text => "text",
    }
}
