//! The mistakes for which a script is not loaded at all. The linter finds the rest.

use henka_text::clipped;
use rhai::{AST, ASTFlags, ASTNode, Expr, Stmt};

use crate::advice::{self, layout, syntax};
use crate::diagnosis::{Finding, Listing, first_token};
use crate::engine::CONSTANTS;
use crate::hooks::{HANDLER, meant_by, parameters_of};
use crate::registry::{self, Form};
use crate::tree::{self, Body, link_after_this};

/// How often a function may say `this`. The sandbox weighs it only where a loop or a call begins.
const MOST_THIS: usize = 200;

/// Functions of Rhai's that the sandbox leaves out.
const UNAVAILABLE: [&str; 2] = ["sleep", "timestamp"];

pub(crate) fn check(ast: &AST, bodies: &[Body], listing: &Listing) -> Vec<Finding> {
    let (mut findings, mut globals) = (Vec::new(), CONSTANTS.to_vec());
    for statement in ast.statements() {
        match statement {
            Stmt::Var(it, flags, _) if flags.contains(ASTFlags::CONSTANT) => {
                globals.push(it.0.as_str());
            }
            Stmt::Noop(_) => {}
            _ => findings.push(stray(statement, listing)),
        }
    }
    for body in bodies {
        findings.extend(misdeclared(body, bodies, listing));
        check_names(body, bodies, &globals, listing, &mut findings);
    }
    findings
}

fn stray(statement: &Stmt, listing: &Listing) -> Finding {
    let at = match statement {
        Stmt::Expr(expression) => expression.start_position(),
        Stmt::Assignment(assignment) => assignment.1.lhs.start_position(),
        other => other.position(),
    };
    let word = first_token(&listing.code[listing.offset(at)..]);
    let message = advice::foreign(word).unwrap_or(match statement {
        Stmt::Var(..) => {
            "no function could see this variable: write `const` for a fixed value, or keep it on \
             `this`, starting in `fn start(game)`"
        }
        _ => "this is outside any function, where nothing would run it; put it in a hook",
    });
    let cause = layout::explain(listing, listing.offset(at)).or_else(|| syntax::odd_brace(listing));
    cause.unwrap_or_else(|| listing.finding(message, at))
}

/// A hook with the wrong parameters, or an unused function that is nearly a hook.
fn misdeclared(body: &Body, all: &[Body], listing: &Listing) -> Option<Finding> {
    let name = body.name.as_str();
    let is_used = || all.iter().any(|other| other.used.contains(name));
    let may_be_handler = name.starts_with(HANDLER) && body.parameters.len() >= 2;
    let message = match parameters_of(name) {
        Some(wanted) if wanted.len() != body.parameters.len() => {
            format!("`{name}` is a hook, and is written `fn {name}({})`", wanted.join(", "))
        }
        None if !may_be_handler && !body.is_closure() && !is_used() => {
            let verb = name.strip_prefix(HANDLER).map(|verb| format!("\"{verb}\""));
            let is_verb = verb.is_some_and(|verb| listing.text.contains(&verb));
            let hook = meant_by(name).filter(|_| !is_verb)?;
            format!("no hook `{}`; did you mean `{hook}`?", clipped(name))
        }
        _ => return None,
    };
    Some(listing.finding(message, listing.find_function(name)))
}

fn check_names(
    body: &Body,
    all: &[Body],
    globals: &[&str],
    listing: &Listing,
    findings: &mut Vec<Finding>,
) {
    let function = |name: &str| all.iter().any(|other| other.name == name);
    let (mut seen, mut this, mut on_this) = (body.parameters.clone(), 0, Vec::new());
    body.walk(|path| {
        let Some(node) = path.last() else { return };
        let message = match node {
            ASTNode::Stmt(Stmt::Var(it, ..)) => return seen.push(it.0.name.to_string()),
            ASTNode::Stmt(Stmt::For(it, _)) => return seen.push(it.0.name.to_string()),
            ASTNode::Expr(chain @ Expr::Dot(..)) => {
                return on_this.extend(link_after_this(chain).map(Expr::position));
            }
            ASTNode::Expr(Expr::ThisPtr(_)) => {
                this += 1;
                (this == MOST_THIS + 1)
                    .then(|| format!("a function can say `this` {MOST_THIS} times"))
            }
            // The parser gives a number to each variable that it finds declared.
            ASTNode::Expr(Expr::Variable(it, ..)) if it.0.is_none() && !body.is_closure() => {
                let name = it.1.as_str();
                (!globals.contains(&name) && !function(name)).then(|| {
                    let known: Vec<&str> = seen.iter().map(String::as_str).collect();
                    advice::unknown_variable(name, &[&known, globals].concat())
                })
            }
            ASTNode::Expr(Expr::MethodCall(call, at)) if !on_this.contains(at) => {
                let (name, count) = (call.name.as_str(), call.args.len());
                let is_helper =
                    all.iter().any(|it| it.name == name && it.parameters.len() == count);
                let is_api =
                    || registry::named(name, Form::Call).any(|it| it.parameters.len() == count + 1);
                (is_helper && is_api()).then(|| {
                    format!("this would call your own `fn {name}`, not the method; rename yours")
                })
            }
            _ => tree::call_in(node)
                .filter(|call| UNAVAILABLE.contains(&call.name.as_str()) && !function(&call.name))
                .and_then(|call| Some(advice::foreign(&call.name)?.to_owned())),
        };
        findings.extend(message.map(|message| listing.finding(message, node.position())));
    });
}
