//! Closures that are given straight to a method. One cannot outlive that call, so it is compiled as
//! part of its function, and the variables that it captures are simply that function's.

use std::mem;

use henka_board::Point;
use rhai::{Dynamic, Expr, FnPtr, Position, Stmt};
use smallvec::SmallVec;

use super::chain::Given;
use super::lowering::{Lowered, Lowering, This, unsupported};
use super::machine::{Body, Frame, Operand, Source};
use super::site::Site;
use crate::registry::Kind;
use crate::sandbox::weight::within_limits;
use crate::sandbox::{pay, spend};
use crate::stage::Stage;
use crate::stop::Flow;
use crate::value::{Scratch, Value};

/// A closure as it is written.
pub(super) struct Closure<'a> {
    function: FnPtr,
    /// The variables that it captures.
    captured: &'a [Expr],
    /// The steps that Rhai takes to make it.
    steps: u64,
    at: Position,
}

impl<'a> Closure<'a> {
    pub fn of(expression: &'a Expr) -> Option<Self> {
        let (function, captured, steps) = match expression {
            Expr::Stmt(block) => {
                let (call, steps) = match block.statements() {
                    [Stmt::Share(_), Stmt::FnCall(call, _)] => (call, 3),
                    [Stmt::Share(_), Stmt::Expr(call)] => match &**call {
                        Expr::FnCall(call, _) => (call, 4),
                        _ => return None,
                    },
                    _ => return None,
                };
                (call.args.first()?, &call.args[1..], steps + call.args.len() as u64)
            }
            alone => (alone, &[][..], 1),
        };
        let Expr::DynamicConstant(function, at) = function else { return None };
        let function = function.read_lock::<FnPtr>()?.clone();
        function.is_anonymous().then_some(Self { function, captured, steps, at: *at })
    }
}

/// A compiled closure.
struct Lambda {
    parameters: Vec<usize>,
    body: Body,
    function: FnPtr,
    captured: Vec<Operand>,
}

impl Lambda {
    /// Runs it, once its arguments are in their slots.
    #[inline(always)]
    fn run(&self, stage: &mut Stage, frame: &mut Frame, answer: &mut Value) -> Flow {
        // The method is a level of calls, and the closure is another.
        let mut frame = Frame { slots: frame.slots, level: frame.level + 2, ..*frame };
        self.body.run(stage, &mut frame, answer)
    }

    /// Has Rhai call a method with it, sharing copies of the variables that it captures.
    #[cold]
    fn hand_over(
        &self,
        site: &Site,
        values: &mut [Value],
        index: usize,
        stage: &mut Stage,
        frame: &mut Frame,
    ) -> Flow<(Value, Dynamic)> {
        let share = |it: &Operand| it.peek(frame.slots).to_dynamic().into_shared();
        let (shared, mut function): (Vec<_>, _) =
            (self.captured.iter().map(share).collect(), self.function.clone());
        function.set_curry(shared.iter().cloned());
        values[index] = Value::Other(Box::new(function.into()));
        let result = site.bridge.run(stage, &values.iter().collect::<Vec<_>>(), frame.level)?;
        for (variable, value) in self.captured.iter().zip(shared) {
            if let Source::Variable(slot) = variable.source {
                frame.slots[slot] = (&value.flatten_clone()).into();
            }
        }
        Ok(result)
    }
}

/// Rhai's methods of an array that call a closure for each item, and which are compiled.
#[derive(Clone, Copy, PartialEq)]
enum Walk {
    Map,
    Filter,
    Retain,
    Some,
    All,
    Find,
    IndexOf,
    Reduce,
}

impl Walk {
    /// The closure may also take the item's index.
    fn of(name: &str, arguments: usize, parameters: usize) -> Option<Self> {
        Some(match (name, arguments, parameters) {
            ("map", 1, 1 | 2) => Self::Map,
            ("filter", 1, 1 | 2) => Self::Filter,
            ("retain", 1, 1 | 2) => Self::Retain,
            ("some", 1, 1 | 2) => Self::Some,
            ("all", 1, 1 | 2) => Self::All,
            ("find", 1, 1 | 2) => Self::Find,
            ("index_of", 1, 1 | 2) => Self::IndexOf,
            ("reduce", 1 | 2, 2) => Self::Reduce,
            _ => return None,
        })
    }

    /// `values` are the array, the closure's place and any other argument.
    fn run(
        self,
        values: &mut [Value],
        lambda: &Lambda,
        stage: &mut Stage,
        frame: &mut Frame,
    ) -> Flow<Value> {
        let (mut sum, mut chosen, mut others) =
            (values.get(2).cloned().unwrap_or_default(), vec![], vec![]);
        // Rhai tries the closure with fewer arguments first, and takes a step for each try.
        let tries = if self == Self::Reduce { 1 } else { lambda.parameters.len() as u64 };
        for (index, item) in values[0].items().unwrap_or_default().iter().enumerate() {
            pay(tries)?;
            let (first, second) = (lambda.parameters[0], lambda.parameters.get(1));
            if let (Self::Reduce, Some(&second)) = (self, second) {
                frame.slots[first].take_from(&mut sum);
                frame.slots[second].copy_from(item);
                lambda.run(stage, frame, &mut sum)?;
                continue;
            }
            frame.slots[first].copy_from(item);
            second.inspect(|second| frame.slots[**second].set(index));
            let mut answer = Scratch::default();
            lambda.run(stage, frame, &mut answer)?;
            match (self, matches!(*answer, Value::Flag(true))) {
                (Self::Map, _) => chosen.push(mem::take(&mut *answer)),
                (Self::Filter | Self::Retain, true) => chosen.push(item.clone()),
                (Self::Retain, false) => others.push(item.clone()),
                (Self::Some, true) => return Ok(true.into()),
                (Self::All, false) => return Ok(false.into()),
                (Self::Find, true) => return Ok(item.clone()),
                (Self::IndexOf, true) => return Ok(index.into()),
                _ => {}
            }
        }
        Ok(match self {
            Self::Map | Self::Filter => chosen.into(),
            Self::Retain => {
                if !others.is_empty() {
                    values[0] = chosen.into();
                }
                others.into()
            }
            Self::Some | Self::All => (self == Self::All).into(),
            Self::IndexOf => Value::Whole(-1),
            Self::Find | Self::Reduce => sum,
        })
    }
}

impl Lowering<'_, '_> {
    /// Pays for making a closure in a chain that begins with `root`, and returns its stand-in.
    pub fn capture(&mut self, closure: &Closure, root: &Expr) -> Lowered {
        self.steps += closure.steps;
        for variable in closure.captured {
            let Expr::Variable(name, _, at) = variable else { continue };
            if matches!(root, Expr::Variable(root, ..) if root.1 == name.1) {
                return unsupported("a closure that uses the value on which it is called", *at);
            }
            // Rhai reads it once to share it, and once to give it to the closure.
            for _ in 0..2 {
                let value = self.variable(&name.1, *at)?;
                self.discard(value);
            }
        }
        Ok(Operand { kind: Kind::Function, is_fixed: false, ..Operand::constant(()) })
    }

    fn lambda(&mut self, closure: Closure) -> Lowered<Lambda> {
        let (bodies, Closure { function, captured, at, .. }) = (self.unit.bodies.clone(), closure);
        let Some(body) = bodies.iter().find(|body| body.name == function.fn_name()) else {
            return unsupported("a function that is used as a value", at);
        };
        let (names, own) = body.parameters.split_at(captured.len());
        let outer = (self.variables.len(), self.top, mem::replace(&mut self.this, This::Unbound));
        let (_, lambda) = self.nested(|it| {
            let captured =
                names.iter().map(|name| it.variable(name, at)).collect::<Lowered<_>>()?;
            it.steps = 0;
            let parameters = own.iter().map(|name| it.declare(name, at)).collect::<Lowered<_>>()?;
            Ok(Lambda { parameters, body: it.body(body, 1)?, function, captured })
        })?;
        self.variables.truncate(outer.0);
        (self.top, self.this) = (outer.1, outer.2);
        Ok(lambda)
    }

    /// Calls a method that may be given a closure, or may change the value in the `receiver` slot.
    pub fn apply(&mut self, site: Site, name: &str, receiver: usize, given: Given) -> Lowered {
        let Given { values: args, closure } = given;
        let lambda = closure.map(|closure| self.lambda(closure)).transpose()?;
        let index = args.iter().position(|arg| arg.kind == Kind::Function).map_or(0, |it| it + 1);
        let parameters = lambda.as_ref().map_or(0, |lambda| lambda.parameters.len());
        let walk = Walk::of(name, args.len(), parameters).filter(|_| index == 1);
        let (kind, slot) = (site.kind, self.slot());
        self.emit(move |stage, frame| {
            let mut values = SmallVec::<[Value; 3]>::new();
            values.push(mem::take(&mut frame.slots[receiver]));
            for arg in &args {
                values.push(arg.take(frame.slots)?);
            }
            let mut result = Scratch::default();
            let is_done = match (&lambda, walk, &values[0]) {
                (Some(lambda), Some(walk), Value::Array(_)) => {
                    spend(1);
                    result.fill(walk.run(&mut values, lambda, stage, frame)?);
                    within_limits(&result).map(|()| true)?
                }
                (Some(lambda), ..) if parameters == 1 => {
                    let mut callback = |stage: &mut Stage, point: Point, answer: &mut Value| {
                        frame.slots[lambda.parameters[0]].set(point);
                        lambda.run(stage, frame, answer)
                    };
                    let values: SmallVec<[&Value; 3]> = values.iter().collect();
                    site.call_native(stage, &values, Some(&mut callback), &mut result)?
                }
                (Some(_), ..) => false,
                (None, ..) => {
                    site.call_native(stage, &Vec::from_iter(&values), None, &mut result)?
                }
            };
            if !is_done {
                let (answer, changed) = match &lambda {
                    Some(lambda) => lambda.hand_over(&site, &mut values, index, stage, frame)?,
                    None => site.bridge.run(stage, &Vec::from_iter(&values), frame.level)?,
                };
                (*result, values[0]) = (answer, (&changed).into());
            }
            frame.slots[slot].take_from(&mut result);
            frame.slots[receiver].take_from(&mut values[0]);
            Ok(())
        });
        Ok(self.result(slot, kind, false, &[]))
    }
}
