//! Handing one operation to Rhai, when compiled code meets values that it has no way of its own for.

use std::sync::Arc;

use rhai::{
    AST, ASTFlags, BinaryExpr, Dynamic, Expr, FnCallExpr, Module, OpAssignment, Position, Scope,
    Stmt,
};

use super::chain::Link;
use super::lowering::Lowering;
use crate::engine::ENGINE;
use crate::interpreter::{self, Call};
use crate::sandbox::weight::PAID;
use crate::sandbox::{refund, stack};
use crate::stage::Stage;
use crate::stop::{Flow, Stop};
use crate::value::Value;

pub(super) struct Bridge {
    way: Way,
    pub at: Position,
    script: Arc<Module>,
    room: usize,
}

enum Way {
    /// A function of Rhai's.
    Call { name: String, is_method: bool },
    /// A statement of the script's with variables for its operands, and the steps that Rhai takes
    /// to reach the operation. Compiled code has paid for those.
    Statement(Stmt, u64),
}

fn operand(number: usize, at: Position) -> Expr {
    Expr::Variable(Box::new((None, format!("{PAID}{number}").into())), None, at)
}

fn new(lowering: &Lowering, way: Way, at: Position) -> Bridge {
    let program = lowering.unit.program;
    Bridge { way, at, script: program.module.clone(), room: program.room.interpreted }
}

fn expression(lowering: &Lowering, expression: Expr, steps: u64, at: Position) -> Bridge {
    new(lowering, Way::Statement(Stmt::Expr(expression.into()), 2 + steps), at)
}

pub(super) fn call(lowering: &Lowering, name: &str, is_method: bool, at: Position) -> Bridge {
    new(lowering, Way::Call { name: name.to_owned(), is_method }, at)
}

pub(super) fn operator(lowering: &Lowering, call: &FnCallExpr, at: Position) -> Bridge {
    let args = (0..call.args.len()).map(|number| operand(number, at)).collect();
    let (steps, call) = (call.args.len() as u64, FnCallExpr { args, ..call.clone() });
    expression(lowering, Expr::FnCall(call.into(), at), steps, at)
}

pub(super) fn interpolation(lowering: &Lowering) -> Bridge {
    let (parts, at) = ([operand(0, Position::NONE)].into_iter().collect(), Position::NONE);
    expression(lowering, Expr::InterpolatedString(parts, at), 1, at)
}

/// A value followed by properties and indices, and the steps that Rhai takes before the first.
fn chain(links: &[Link]) -> (Expr, u64) {
    let own = |number: usize| match number.checked_sub(1).map(|index| &links[index]) {
        Some(link) if !link.is_index => link.expression.clone(),
        link => operand(number, link.map_or(Position::NONE, |it| it.expression.start_position())),
    };
    let join = |rest, (number, link): (usize, &Link)| {
        let parts = Box::new(BinaryExpr { lhs: own(number), rhs: rest });
        let joined = if link.is_index { Expr::Index } else { Expr::Dot };
        joined(parts, ASTFlags::empty(), link.at)
    };
    let steps = match links {
        [only] if !only.is_index => 0,
        _ => links.iter().map(|link| 1 + u64::from(link.is_index)).sum(),
    };
    (links.iter().enumerate().rev().fold(own(links.len()), join), 1 + steps)
}

/// Reading a property, or an item by its index.
pub(super) fn link(lowering: &Lowering, link: &Link) -> Bridge {
    let (chain, steps) = chain(std::slice::from_ref(link));
    expression(lowering, chain, steps, link.expression.position())
}

/// An assignment. Its operands are the root, a key for each link, and the value.
pub(super) fn assignment(lowering: &Lowering, op: &OpAssignment, links: &[Link]) -> Bridge {
    let ((lhs, steps), at) = (chain(links), op.position());
    let parts = (op.clone(), BinaryExpr { lhs, rhs: operand(links.len() + 1, at) });
    new(lowering, Way::Statement(Stmt::Assignment(parts.into()), 2 + steps), at)
}

impl Bridge {
    /// Returns the result, and what has become of the first operand.
    #[cold]
    pub fn run(&self, stage: &mut Stage, args: &[&Value], level: usize) -> Flow<(Value, Dynamic)> {
        stack::with_room(self.room, || {
            let mut args: Vec<Dynamic> = args.iter().map(|arg| arg.to_dynamic()).collect();
            let result = match &self.way {
                Way::Call { name, is_method } => {
                    // Rhai goes one level deeper for any call that is made from outside it.
                    let (script, is_method, level) = (&self.script, *is_method, level - 1);
                    Call { script, name, is_method, level }.run(stage, &mut args)
                }
                Way::Statement(statement, steps) => {
                    let mut scope = Scope::new();
                    for (number, arg) in args.drain(..).enumerate() {
                        scope.push_dynamic(format!("{PAID}{number}"), arg);
                    }
                    let ast = AST::new([statement.clone()], self.script.clone());
                    refund(*steps);
                    let result =
                        interpreter::on(stage, || ENGINE.eval_ast_with_scope(&mut scope, &ast));
                    args.extend(scope.into_iter().map(|(_, value, _)| value));
                    result
                }
            };
            let result: Dynamic = result.map_err(|error| Stop::from(error).at(self.at))?;
            Ok(((&result.flatten()).into(), args.into_iter().next().unwrap_or_default()))
        })
    }
}
