//! From a script's text to its functions.

use henka_game::{Declaration, Hook, Refusal, Source};
use henka_text::nearest;
use rhai::{AST, ASTNode, Expr, Position, Stmt};

use crate::diagnosis::Listing;
use crate::engine::{ENGINE, constants};
use crate::hooks::{EXTENDER, HANDLER, SIGNATURES, is_for_verb};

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
    pub ast: AST,
    pub functions: Vec<Function>,
}

impl Program {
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
        Ok(Self { listing, ast, functions })
    }
}

/// Checks that each verb has its functions, and each such function its verb.
pub(crate) fn check_verbs(
    declaration: &Declaration,
    functions: &[Function],
    listing: &Listing,
) -> Result<(), Refusal> {
    let define = listing.find_function("define");
    for verb in &declaration.verbs {
        let has_path = verb.args.contains(&henka_game::ArgKind::Path);
        let wanted = [(HANDLER, 2 + verb.args.len())].into_iter();
        for (prefix, parameters) in wanted.chain(has_path.then_some((EXTENDER, 3))) {
            let found = functions.iter().find(|it| is_for_verb(&it.name, prefix, &verb.name));
            let may_be_sealed =
                prefix == HANDLER && functions.iter().any(|it| it.hook == Some(Hook::Unseal));
            if found.map_or(!may_be_sealed, |function| function.parameters != parameters) {
                let (name, rest) = (verb.name.replace('-', "_"), ", …".repeat(parameters - 2));
                let message =
                    format!("the verb `{}` needs `fn {prefix}{name}(game, seat{rest})`", verb.name);
                return Err(listing.fault(&message, found.map_or(define, |it| it.position)));
            }
        }
    }
    Ok(())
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
