//! The state of the compiler: the script that it is working on, and the function.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::mem;

use rhai::{AST, ASTNode, Expr, Position, Stmt};

use super::Fallback;
use super::machine::{self, Block, Folds, Frame, Function, Op, Operand, Source};
use crate::engine::MAX_VARIABLES;
use crate::program::Program;
use crate::registry::Kind;
use crate::stage::Stage;
use crate::stop::Flow;
use crate::tree::Body;
use crate::value::{Value, token};

/// The most values that a function can hold at once. Making room for them is not charged for.
const MAX_SLOTS: usize = 128;

pub(super) type Lowered<T = Operand> = Result<T, Fallback>;

pub(super) fn unsupported<T>(why: impl ToString, at: Position) -> Lowered<T> {
    Err(Fallback { why: why.to_string(), at })
}

/// What `this` is in a function.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum This {
    State,
    /// A value on which it was called, which it has in its first slot.
    Receiver,
    Unbound,
}

/// A function as it is called. It is compiled once for each such way.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Signature {
    pub body: usize,
    pub this: This,
    /// Whether its first argument is the `game` that the hook was given, which takes no slot.
    pub takes_game: bool,
}

/// A script that is being compiled.
pub(super) struct Unit<'a> {
    pub program: &'a Program,
    pub bodies: std::rc::Rc<[Body]>,
    /// The functions that have been asked for, and those of them that are done.
    wanted: Vec<Signature>,
    pub functions: Vec<Function>,
    pub folds: usize,
    /// The literals that can be cases of a `switch`, by their hashes.
    pub cases: OnceCell<BTreeMap<u64, Value>>,
}

impl<'a> Unit<'a> {
    pub fn new(program: &'a Program) -> Self {
        let bodies = Body::all(&AST::new_from_module(program.module.clone())).into();
        let (wanted, functions) = (Vec::new(), Vec::new());
        Self { program, bodies, wanted, functions, folds: 0, cases: OnceCell::new() }
    }

    pub fn body(&self, name: &str, parameters: usize) -> Option<usize> {
        self.bodies.iter().position(|it| it.name == name && it.parameters.len() == parameters)
    }

    /// The place that a function will have among the compiled ones.
    pub fn want(&mut self, signature: Signature) -> usize {
        self.wanted.iter().position(|known| *known == signature).unwrap_or_else(|| {
            self.wanted.push(signature);
            self.wanted.len() - 1
        })
    }

    /// Compiles a function and all that it calls, or else none of them.
    pub fn lower(&mut self, signature: Signature) -> Lowered<usize> {
        if let Some(typed) = self.bodies.iter().find(|body| body.is_typed) {
            return unsupported("a function for one type of `this`", typed.start);
        }
        let (done, index) = (self.functions.len(), self.want(signature));
        while let Some(&next) = self.wanted.get(self.functions.len()) {
            match Lowering::function(self, next) {
                Ok(function) => self.functions.push(function),
                Err(fallback) => {
                    self.wanted.truncate(done);
                    self.functions.truncate(done);
                    return Err(fallback);
                }
            }
        }
        Ok(index)
    }

    /// Whether anything in the script gives a variable of this name another value.
    fn assigns(&self, name: &str) -> bool {
        let mut is_found = false;
        for body in self.bodies.iter() {
            body.walk(|path| {
                if let Some(ASTNode::Stmt(Stmt::Assignment(assignment))) = path.last() {
                    is_found |= matches!(&assignment.1.lhs, Expr::Variable(it, ..) if it.1 == name);
                }
            });
        }
        is_found
    }
}

pub(super) struct Variable {
    pub name: String,
    pub operand: Operand,
    pub is_constant: bool,
}

/// A function that is being compiled. Its code is lowered in the order in which Rhai runs it.
pub(super) struct Lowering<'a, 'b> {
    pub unit: &'a mut Unit<'b>,
    pub this: This,
    pub variables: Vec<Variable>,
    /// The slots in which `return` and the `break` of the innermost loop leave their values.
    pub returned: usize,
    pub broken: Option<usize>,
    /// The first slot that is not in use, and the most that have been.
    pub top: usize,
    slots: usize,
    ops: Vec<Op>,
    /// The steps that Rhai has taken since the last op.
    pub steps: u64,
}

impl<'a, 'b> Lowering<'a, 'b> {
    fn function(unit: &'a mut Unit<'b>, signature: Signature) -> Lowered<Function> {
        let (bodies, Signature { body, this, takes_game }) = (unit.bodies.clone(), signature);
        let (body, top) = (&bodies[body], usize::from(this == This::Receiver));
        let (variables, ops) = (Vec::new(), Vec::new());
        let mut lowering = Self {
            unit,
            this,
            variables,
            returned: 0,
            broken: None,
            top,
            slots: top,
            ops,
            steps: 0,
        };
        for name in &body.parameters[usize::from(takes_game)..] {
            lowering.declare(name, body.start)?;
        }
        if takes_game {
            let (name, game) = (&body.parameters[0], Operand::constant(token::Game(None)));
            let operand = match lowering.unit.assigns(name) {
                true => Operand::unknown(Source::Variable(lowering.spill(game))),
                false => game,
            };
            lowering.variables.push(Variable { name: name.clone(), operand, is_constant: false });
        }
        let code = lowering.body(body, (!body.statements.is_empty()).into())?;
        if lowering.slots > MAX_SLOTS {
            return unsupported("a function with very many values", body.start);
        }
        Ok(Function { body: code, slots: lowering.slots })
    }

    /// Lowers the statements of a function or a closure, which it takes some steps to call.
    pub fn body(&mut self, body: &Body, steps: u64) -> Lowered<machine::Body> {
        let returned = self.slot();
        let outer = (mem::replace(&mut self.returned, returned), self.broken.take());
        self.steps += steps;
        let value = self.statements(&body.statements, true)?;
        (self.returned, self.broken) = outer;
        let block =
            Block { ops: mem::take(&mut self.ops).into(), steps: mem::take(&mut self.steps) };
        Ok(machine::Body { block, value, returned })
    }

    pub fn slot(&mut self) -> usize {
        self.top += 1;
        self.slots = self.slots.max(self.top);
        self.top - 1
    }

    /// A slot for the result of an op, which is that of one of its operands if it can be.
    pub fn slot_for<'c>(&mut self, operands: impl IntoIterator<Item = &'c Operand>) -> usize {
        operands.into_iter().find_map(Operand::temporary).unwrap_or_else(|| self.slot())
    }

    /// Makes a variable in a new slot.
    pub fn declare(&mut self, name: &str, at: Position) -> Lowered<usize> {
        let slot = self.slot();
        self.bind(name, slot, false, at).map(|()| slot)
    }

    pub fn bind(
        &mut self,
        name: &str,
        slot: usize,
        is_constant: bool,
        at: Position,
    ) -> Lowered<()> {
        if self.variables.len() >= MAX_VARIABLES / 2 {
            return unsupported("a function with very many variables", at);
        }
        let operand = Operand::unknown(Source::Variable(slot));
        self.variables.push(Variable { name: name.to_owned(), operand, is_constant });
        Ok(())
    }

    pub fn emit(
        &mut self,
        action: impl Fn(&mut Stage, &mut Frame) -> Flow + Send + Sync + 'static,
    ) {
        let steps = mem::take(&mut self.steps);
        self.ops.push(Op { steps, action: Box::new(action), folds_into: None });
    }

    /// Lowers code that does not simply follow what came before.
    pub fn nested<T>(
        &mut self,
        lower: impl FnOnce(&mut Self) -> Lowered<T>,
    ) -> Lowered<(Block, T)> {
        let outer = (mem::take(&mut self.ops), mem::take(&mut self.steps));
        let result = lower(self)?;
        let (ops, steps) =
            (mem::replace(&mut self.ops, outer.0), mem::replace(&mut self.steps, outer.1));
        Ok((Block { ops: ops.into(), steps }, result))
    }

    pub fn store(&mut self, operand: Operand, slot: usize) {
        if operand.temporary() != Some(slot) {
            self.emit(move |_, frame| operand.store(frame.slots, slot));
        }
    }

    /// Puts a value in a slot of its own, where nothing else can change it.
    pub fn spill(&mut self, operand: Operand) -> usize {
        let slot = self.slot_for([&operand]);
        self.store(operand, slot);
        slot
    }

    /// Pays for a value that is not needed.
    pub fn discard(&mut self, operand: Operand) {
        if let Source::Variable(_) = operand.source {
            self.emit(move |_, frame| operand.read(frame.slots).map(drop));
        }
    }

    /// The value that the last op has left in a slot. If that op only computes, and from nothing but
    /// fixed values, it is run once for a game, together with those that gave them.
    pub fn result(
        &mut self,
        slot: usize,
        kind: Kind,
        is_pure: bool,
        inputs: &[Operand],
    ) -> Operand {
        let is_fixed = is_pure && inputs.iter().all(|input| input.is_fixed);
        if is_fixed {
            let feeds = |op: &&Op| {
                op.folds_into.is_some() && inputs.iter().any(|it| it.temporary() == op.folds_into)
            };
            let earlier = self.ops.iter().rev().skip(1).take_while(feeds).count();
            let ops = self.ops.split_off(self.ops.len() - 1 - earlier).into();
            let (code, index) = (Block { ops, steps: 0 }, self.unit.folds);
            let action = Box::new(move |stage: &mut Stage, frame: &mut Frame| {
                Folds::fill(index, &code, slot, stage, frame)
            });
            self.unit.folds += 1;
            self.ops.push(Op { steps: 0, action, folds_into: Some(slot) });
        }
        Operand { source: Source::Temporary(slot), kind, is_fixed }
    }
}
