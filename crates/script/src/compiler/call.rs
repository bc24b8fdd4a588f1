//! Calls of the API, of Rhai's own functions and of the script's helpers.

use std::mem;

use rhai::{Expr, FnCallExpr, Position};
use smallvec::SmallVec;

use super::lowering::{Lowered, Lowering, Signature, This, unsupported};
use super::machine::{Frame, Operand, Source};
use super::place::Root;
use super::site::Site;
use super::{bridge, standard};
use crate::memory;
use crate::registry::{Form, Kind};
use crate::sandbox::weight::weigh;
use crate::value::{Value, token};

/// Functions that look into the interpreter, or make a value that only it can call or go through.
const INTERPRETED: [&str; 14] = [
    "Fn",
    "call",
    "curry",
    "is_shared",
    "is_def_var",
    "is_def_fn",
    "range",
    "chars",
    "bits",
    "to_blob",
    "tag",
    "set_tag",
    "take",
    "exit",
];

pub(super) fn check_name(name: &str, at: Position) -> Lowered<()> {
    match name {
        "curry" => unsupported("a closure that is not given straight to a method", at),
        _ if INTERPRETED.contains(&name) => unsupported(format!("`{name}`"), at),
        _ => Ok(()),
    }
}

pub(super) fn kinds(operands: &[Operand]) -> Vec<Kind> {
    operands.iter().map(|operand| operand.kind).collect()
}

impl Lowering<'_, '_> {
    /// A call that is not written as a method, or an operator.
    pub fn call(&mut self, call: &FnCallExpr, at: Position) -> Lowered {
        let (name, helper) = (call.name.as_str(), self.unit.body(&call.name, call.args.len()));
        if call.capture_parent_scope {
            return unsupported("a call with `!`", at);
        }
        match (name, &call.op_token, &call.args[..]) {
            ("__weigh", _, [this, Expr::IntegerConstant(uses, _)]) => {
                return self.toll(this, *uses);
            }
            ("__spend", _, [Expr::IntegerConstant(steps, _)]) => {
                self.steps += 2 + steps.unsigned_abs();
                return Ok(Operand::constant(()));
            }
            ("__copy", _, [variable]) => {
                let value = self.argument(variable)?;
                self.steps += 1;
                return Ok(self.hold(value, true));
            }
            (_, Some(_), [_]) => return self.unary(call, at),
            (_, Some(token), [_, _]) if name != "contains" => return self.binary(call, token, at),
            _ => {}
        }
        // Rhai looks at a variable that comes first only when it has the other arguments.
        let is_lent = matches!(call.args.first(), Some(Expr::Variable(..) | Expr::ThisPtr(_)));
        let (lent, rest) = call.args.split_at(usize::from(is_lent && call.op_token.is_none()));
        let mut args = self.operands(rest, Self::argument)?;
        args.splice(0..0, self.operands(lent, Self::argument)?);
        if let Some(body) = helper {
            return Ok(self.helper(body, This::Unbound, None, args));
        }
        check_name(name, at)?;
        if is_lent && standard::changes_receiver(name) && !args[0].kind.is_ours() {
            return unsupported(format!("`{name}(a, …)` in place of `a.{name}(…)`"), at);
        }
        let site = Site::new(Form::Call, name, &kinds(&args), bridge::call(self, name, false, at));
        Ok(self.invoke(site, args))
    }

    /// The sandbox's charge for some uses of `this`.
    fn toll(&mut self, this: &Expr, uses: i64) -> Lowered {
        let (this, uses) = (self.root(this)?.root, uses.unsigned_abs() as usize);
        self.steps += 3;
        self.emit(move |stage, frame| match &this {
            Root::State => weigh(memory::this(stage.table()?), uses),
            Root::Value(receiver) => weigh(receiver.peek(frame.slots), uses),
        });
        Ok(Operand::constant(()))
    }

    /// Calls a function of the API or of Rhai's that changes none of its arguments.
    pub fn invoke(&mut self, site: Site, args: Vec<Operand>) -> Operand {
        let (kind, is_pure, slot) = (site.kind, site.is_pure, self.slot_for(&args));
        macro_rules! emit {
            ($($arg:ident)*) => {{
                $(let $arg = $arg.clone();)*
                self.emit(move |stage, frame| {
                    frame.compute(slot, |frame, result| {
                        site.call(stage, &[$($arg.read(frame.slots)?),*], frame.level, result)
                    })
                });
            }};
        }
        match &args[..] {
            [] => emit!(),
            [a] => emit!(a),
            [a, b] => emit!(a b),
            [a, b, c] => emit!(a b c),
            _ => {
                let args = args.clone();
                self.emit(move |stage, frame| {
                    frame.compute(slot, |frame, result| {
                        let mut values = SmallVec::<[_; 6]>::new();
                        for arg in &args {
                            values.push(arg.read(frame.slots)?);
                        }
                        site.call(stage, &values, frame.level, result)
                    })
                });
            }
        }
        self.result(slot, kind, is_pure, &args)
    }

    /// Calls one of the script's own functions. It is lent the value in the `receiver` slot.
    pub fn helper(
        &mut self,
        body: usize,
        this: This,
        receiver: Option<usize>,
        mut args: Vec<Operand>,
    ) -> Operand {
        let is_game =
            |it: &Operand| matches!(it.source, Source::Constant(Value::Game(token::Game(None))));
        let takes_game = args.first().is_some_and(is_game);
        args.drain(..usize::from(takes_game));
        let (index, slot) = (self.unit.want(Signature { body, this, takes_game }), self.slot());
        // Rhai does not count a call of a function that has no statements.
        let deeper = usize::from(!self.unit.bodies[body].statements.is_empty());
        self.emit(move |stage, caller| {
            let Frame { code, folds, level, .. } = *caller;
            let function = &code.functions[index];
            function.with_slots(code.room, |slots| {
                let (lent, parameters) = slots.split_at_mut(receiver.is_some().into());
                for (parameter, arg) in parameters.iter_mut().zip(&args) {
                    arg.give(caller.slots, parameter)?;
                }
                receiver.inspect(|receiver| mem::swap(&mut lent[0], &mut caller.slots[*receiver]));
                let mut frame = Frame { slots, code, folds, level: level + deeper };
                function.body.run(stage, &mut frame, &mut caller.slots[slot])?;
                receiver.inspect(|receiver| mem::swap(&mut slots[0], &mut caller.slots[*receiver]));
                Ok(())
            })
        });
        self.result(slot, Kind::Any, false, &[])
    }
}
