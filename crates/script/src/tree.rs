//! A script's syntax tree as its author wrote it, function by function.

use std::collections::BTreeSet;

use rhai::{AST, ASTNode, Expr, FnCallExpr, FnPtr, Module, Position, ScriptFuncDef, Shared, Stmt};

/// A function or a closure.
pub(crate) struct Body {
    pub name: String,
    /// A closure's begin with the variables that it captures.
    pub parameters: Vec<String>,
    pub statements: Vec<Stmt>,
    /// Where its opening brace is.
    pub start: Position,
    pub uses_this: bool,
    /// Whether it is written `fn TYPE.name()`, for one type of `this`.
    pub is_typed: bool,
    /// The functions and closures that it calls or takes as values.
    pub used: BTreeSet<String>,
}

impl Body {
    /// Every function of a script, in the order of the text.
    pub fn all(ast: &AST) -> Vec<Self> {
        let body = |function: &Shared<ScriptFuncDef>| {
            let mut module = Module::new();
            module.set_script_fn(function.clone());
            // Rhai shows a function's statements only to a walk.
            let (mut statements, mut used, mut uses_this) = (Vec::new(), BTreeSet::new(), false);
            AST::new_from_module(module).walk(&mut |path| {
                if let [ASTNode::Stmt(statement)] = path {
                    statements.push((*statement).clone());
                }
                used.extend(path.last().and_then(function_in));
                uses_this |= matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
                true
            });
            Self {
                name: function.name.to_string(),
                parameters: function.params.iter().map(ToString::to_string).collect(),
                statements,
                start: function.body.start_position(),
                uses_this,
                is_typed: function.this_type.is_some(),
                used,
            }
        };
        let mut all: Vec<Self> = ast.iter_fn_def().map(body).collect();
        all.sort_by_key(|body| (body.start, body.name.clone()));
        all
    }

    pub fn is_closure(&self) -> bool {
        self.name.starts_with("anon$")
    }

    pub fn walk(&self, visit: impl FnMut(&[ASTNode])) {
        walk(&self.statements, visit);
    }
}

/// The function that a node calls or takes as a value.
fn function_in(node: &ASTNode) -> Option<String> {
    match (node, call_in(node)) {
        (_, Some(call)) if call.name == "Fn" => call.args.first().and_then(text_in).map(Into::into),
        (_, Some(call)) => Some(call.name.to_string()),
        (ASTNode::Expr(Expr::Variable(it, ..)), _) if it.0.is_none() => Some(it.1.to_string()),
        (ASTNode::Expr(expression), _) => closure_in(expression),
        _ => None,
    }
}

/// Visits every node, which comes last after those that hold it.
pub(crate) fn walk(statements: &[Stmt], mut visit: impl FnMut(&[ASTNode])) {
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path: &[ASTNode]| {
            visit(path);
            true
        });
    }
}

pub(crate) fn call_in<'a>(node: &ASTNode<'a>) -> Option<&'a FnCallExpr> {
    match *node {
        ASTNode::Expr(Expr::FnCall(call, _) | Expr::MethodCall(call, _))
        | ASTNode::Stmt(Stmt::FnCall(call, _)) => Some(call),
        _ => None,
    }
}

pub(crate) fn text_in(expression: &Expr) -> Option<&str> {
    match expression {
        Expr::StringConstant(text, _) => Some(text),
        _ => None,
    }
}

/// The name under which a closure's body is kept.
pub(crate) fn closure_in(expression: &Expr) -> Option<String> {
    let Expr::DynamicConstant(value, _) = expression else { return None };
    Some(value.read_lock::<FnPtr>()?.fn_name().to_owned())
}

/// What comes straight after `this.` in an expression: a field or a call.
pub(crate) fn link_after_this(expression: &Expr) -> Option<&Expr> {
    let Expr::Dot(chain, ..) = expression else { return None };
    matches!(chain.lhs, Expr::ThisPtr(_)).then(|| match &chain.rhs {
        Expr::Dot(rest, ..) | Expr::Index(rest, ..) => &rest.lhs,
        only => only,
    })
}
