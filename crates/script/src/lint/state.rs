//! Mistakes with `this`.

use std::collections::BTreeSet;

use henka_game::Hook;
use rhai::{ASTNode, Expr, Stmt};

use crate::advice::{UNBOUND_THIS, unset_field};
use crate::diagnosis::{Finding, Listing};
use crate::hooks::{EXTENDER, NARROWER, signature};
use crate::tree::{Body, link_after_this};

fn field_of(expression: &Expr) -> Option<&str> {
    match link_after_this(expression)? {
        Expr::Property(property, _) => Some(&property.2),
        _ => None,
    }
}

/// Whether what a function does to `this` is thrown away when it returns.
fn forgets(body: &Body) -> bool {
    let forgetful = |hook: Hook| hook.only_asks() || hook.builds_board();
    [EXTENDER, NARROWER].iter().any(|prefix| body.name.starts_with(prefix))
        || signature(&body.name).is_some_and(|it| it.hook.is_none_or(forgetful))
}

pub(super) fn check(bodies: &[Body], listing: &Listing) -> Vec<Finding> {
    let (mut findings, mut set, mut read) = (Vec::new(), BTreeSet::new(), Vec::new());
    // Fields can also come about in ways that do not spell their names.
    let mut is_open = false;
    for body in bodies.iter().filter(|body| !body.is_closure()) {
        body.walk(|path| match path {
            [.., ASTNode::Stmt(Stmt::Assignment(assignment))] => {
                let (operator, target) = (&assignment.0, &assignment.1.lhs);
                let Some(field) = field_of(target) else { return };
                if forgets(body) {
                    let message = format!(
                        "`{}` cannot change `this`: the change is forgotten when it returns",
                        body.name
                    );
                    findings.push(listing.finding(message, target.start_position()));
                }
                let is_whole =
                    matches!(target, Expr::Dot(it, ..) if matches!(it.rhs, Expr::Property(..)));
                if is_whole && !operator.is_op_assignment() {
                    set.insert(field.to_owned());
                }
            }
            [.., ASTNode::Expr(holder), ASTNode::Expr(Expr::ThisPtr(_))] => {
                match link_after_this(holder) {
                    Some(Expr::Property(it, at)) => read.push((it.2.to_string(), *at)),
                    Some(Expr::MethodCall(call, _)) => {
                        is_open |= matches!(call.name.as_str(), "set" | "mixin" | "fill_with");
                    }
                    _ => is_open = true,
                }
            }
            [.., ASTNode::Expr(Expr::ThisPtr(_))] => is_open = true,
            _ => {}
        });
        // A helper that is called on another value has that value for its `this`.
        body.walk(|path| {
            if let [.., ASTNode::Expr(chain), ASTNode::Expr(Expr::MethodCall(call, at))] = path {
                let on_this = link_after_this(chain).is_some_and(|link| link.position() == *at);
                is_open |= !on_this && bodies.iter().any(|it| it.name == call.name && it.uses_this);
            }
        });
    }
    let names: Vec<&str> = set.iter().map(String::as_str).collect();
    let unset = read.iter().filter(|(name, _)| !is_open && !set.contains(name));
    findings.extend(unset.map(|(name, at)| listing.finding(unset_field(name, &names), *at)));
    findings
}

/// A closure that takes its item as a parameter has no `this`.
pub(super) fn check_closure(closure: &Body, listing: &Listing) -> Option<Finding> {
    let mut first = None;
    closure.walk(|path| {
        if let Some(ASTNode::Expr(Expr::ThisPtr(at))) = path.last() {
            first = first.or(Some(*at));
        }
    });
    first.map(|at| listing.finding(UNBOUND_THIS, at))
}
