//! Operators. Those that Rhai has built in for numbers, flags and text cost it no step.

use rhai::{Expr, FnCallExpr, Position, Token};

use super::bridge;
use super::lowering::{Lowered, Lowering};
use super::site::Site;
use super::standard::equality;
use crate::engine::MAX_TEXT;
use crate::registry::{Form, Kind};
use crate::value::Value;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    And,
    Or,
    Xor,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    UpTo,
    Through,
    Other,
}

use Operator::*;

impl Operator {
    pub fn of(token: &Token) -> Self {
        match token {
            Token::Plus => Add,
            Token::Minus => Subtract,
            Token::Multiply => Multiply,
            Token::Divide => Divide,
            Token::Modulo => Remainder,
            Token::PowerOf => Power,
            Token::Ampersand => And,
            Token::Pipe => Or,
            Token::XOr => Xor,
            Token::EqualsTo => Equal,
            Token::NotEqualsTo => Unequal,
            Token::LessThan => Less,
            Token::LessThanEqualsTo => AtMost,
            Token::GreaterThan => Greater,
            Token::GreaterThanEqualsTo => AtLeast,
            Token::ExclusiveRange => UpTo,
            Token::InclusiveRange => Through,
            _ => Other,
        }
    }

    /// Writes its value to a slot that holds nothing, if Rhai has it built in and it is no error.
    #[inline(always)]
    pub fn built_in(self, a: &Value, b: &Value, result: &mut Value) -> Option<()> {
        match (a, b) {
            (Value::Whole(a), Value::Whole(b)) => self.of_wholes(*a, *b, result),
            (Value::Points(_), _) => None,
            _ if matches!(self, Equal | Unequal) && a.is_primitive() && b.is_primitive() => {
                match equality(a, b) {
                    Some(is_equal) => {
                        result.fill(is_equal == (self == Equal));
                        Some(())
                    }
                    None => self.of_others(a, b).map(|value| result.fill(value)),
                }
            }
            _ => self.of_others(a, b).map(|value| result.fill(value)),
        }
    }

    #[inline(always)]
    fn of_wholes(self, a: i64, b: i64, result: &mut Value) -> Option<()> {
        match self {
            Add => result.fill(a.checked_add(b)?),
            Subtract => result.fill(a.checked_sub(b)?),
            Multiply => result.fill(a.checked_mul(b)?),
            Divide => result.fill(a.checked_div(b)?),
            Remainder => result.fill(a.checked_rem(b)?),
            Power => result.fill(a.checked_pow(b.try_into().ok()?)?),
            And => result.fill(a & b),
            Or => result.fill(a | b),
            Xor => result.fill(a ^ b),
            Equal => result.fill(a == b),
            Unequal => result.fill(a != b),
            Less => result.fill(a < b),
            AtMost => result.fill(a <= b),
            Greater => result.fill(a > b),
            AtLeast => result.fill(a >= b),
            UpTo => result.fill(a..b),
            Through => result.fill(a..=b),
            Other => return None,
        }
        Some(())
    }

    fn of_others(self, a: &Value, b: &Value) -> Option<Value> {
        match (self, a, b) {
            (_, Value::Number(a), Value::Number(b)) => self.of_numbers(*a, *b),
            (_, Value::Number(a), Value::Whole(b)) => self.of_numbers(*a, *b as f64),
            (_, Value::Whole(a), Value::Number(b)) => self.of_numbers(*a as f64, *b),
            (And, Value::Flag(a), Value::Flag(b)) => Some((a & b).into()),
            (Or, Value::Flag(a), Value::Flag(b)) => Some((a | b).into()),
            (Xor, Value::Flag(a), Value::Flag(b)) => Some((a ^ b).into()),
            (Add, Value::Text(a), Value::Text(b)) if a.len() + b.len() <= MAX_TEXT => {
                Some([&**a, &**b].concat().as_str().into())
            }
            _ => None,
        }
    }

    fn of_numbers(self, a: f64, b: f64) -> Option<Value> {
        // Rhai compares numbers to within a rounding error.
        let excess = (a - b) / if a * b == 0.0 { 1.0 } else { a.abs().max(b.abs()) };
        Some(match self {
            Add => (a + b).into(),
            Subtract => (a - b).into(),
            Multiply => (a * b).into(),
            Divide => (a / b).into(),
            Remainder => (a % b).into(),
            Power => libm::pow(a, b).into(),
            Equal => (excess.abs() <= f64::EPSILON).into(),
            Unequal => (excess.abs() > f64::EPSILON).into(),
            Less => (-excess > f64::EPSILON).into(),
            AtMost => (-excess > -f64::EPSILON).into(),
            Greater => (excess > f64::EPSILON).into(),
            AtLeast => (excess > -f64::EPSILON).into(),
            _ => return None,
        })
    }
}

/// An exponent as the script has it, without what the sandbox wrote round it.
pub(super) fn unmarked(exponent: &Expr) -> &Expr {
    let Expr::FnCall(call, _) = exponent else { return exponent };
    match (call.name.as_str(), &call.args[..]) {
        ("**", [Expr::FnCall(mark, _), inner]) if mark.name == "__exact" => inner,
        ("__exponent", [inner]) => inner,
        _ => exponent,
    }
}

impl Lowering<'_, '_> {
    pub fn unary(&mut self, call: &FnCallExpr, at: Position) -> Lowered {
        let operand = self.argument(&call.args[0])?;
        let site =
            Site::new(Form::Call, &call.name, &[operand.kind], bridge::operator(self, call, at));
        let (inputs, slot) = ([operand.clone()], self.slot_for([&operand]));
        let (is_not, is_minus) = (call.name == "!", call.name == "-");
        self.emit(move |stage, frame| {
            match *operand.read(frame.slots)? {
                Value::Flag(flag) if is_not => frame.slots[slot].set(!flag),
                Value::Whole(whole) if is_minus && whole != i64::MIN => {
                    frame.slots[slot].set(-whole)
                }
                Value::Number(number) if is_minus => frame.slots[slot].set(-number),
                _ => frame.compute(slot, |frame, result| {
                    site.call(stage, &[operand.peek(frame.slots)], frame.level, result)
                })?,
            }
            Ok(())
        });
        Ok(self.result(slot, Kind::Any, true, &inputs))
    }

    pub fn binary(&mut self, call: &FnCallExpr, token: &Token, at: Position) -> Lowered {
        let inputs = self.operands([&call.args[0], unmarked(&call.args[1])], Self::argument)?;
        let (a, b, slot) = (inputs[0].clone(), inputs[1].clone(), self.slot_for(&inputs));
        let site =
            Site::new(Form::Call, &call.name, &[a.kind, b.kind], bridge::operator(self, call, at));
        let operator = Operator::of(token);
        // Rhai can compare anything, and can add anything to a text.
        let kind = if b.kind.is_ours() && a.kind == b.kind { site.kind } else { Kind::Any };
        self.emit(move |stage, frame| {
            frame.compute(slot, |frame, result| {
                let (a, b) = (a.read(frame.slots)?, b.read(frame.slots)?);
                match operator.built_in(a, b, result) {
                    Some(()) => Ok(()),
                    None => site.call(stage, &[a, b], frame.level, result),
                }
            })
        });
        Ok(self.result(slot, kind, true, &inputs))
    }
}
